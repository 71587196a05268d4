use std::path::PathBuf;

use bubbl_server::local_postgres::LocalPostgres;
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use tempfile::TempDir;

use super::Database;

/// A Postgres for one test, which may stop or freeze it.
pub struct OwnPostgres {
    pub database: Database,
    running: Option<LocalPostgres>,
    folder: TempDir,
}

/// Dropping it lets the processes go on.
pub struct Frozen(Vec<Pid>);

impl OwnPostgres {
    pub fn new() -> Self {
        // A short path holds the socket itself, so the URL is the same after a restart.
        let folder = tempfile::tempdir_in("/tmp").unwrap();
        let mut postgres = Self { database: Database { url: String::new() }, running: None, folder };
        postgres.start();
        postgres
    }

    pub fn start(&mut self) {
        let running = LocalPostgres::for_server(self.folder.path()).unwrap();
        self.database.url = running.url().into();
        self.running = Some(running);
    }

    /// With no checkpoint and no flush, so the next start has to recover from the write-ahead log.
    pub fn stop_at_once(&mut self) {
        kill(self.postmaster(), Signal::SIGQUIT).unwrap();
        self.running = None;
    }

    /// Every connection stays open, and none is answered.
    pub fn freeze(&self) -> Frozen {
        let mut session = self.database.session();
        let mut frozen = Frozen(Vec::new());
        frozen.add(self.postmaster());
        for backend in session.run("SELECT pid FROM pg_stat_activity") {
            frozen.add(Pid::from_raw(backend.parse().unwrap()));
        }
        frozen
    }

    pub fn log(&self) -> String {
        std::fs::read_to_string(self.folder.path().join("postgres.log")).unwrap()
    }

    /// What Postgres calls its data directory.
    pub fn cluster(&self) -> PathBuf {
        self.folder.path().join("postgres")
    }

    fn postmaster(&self) -> Pid {
        let file = std::fs::read_to_string(self.cluster().join("postmaster.pid")).unwrap();
        Pid::from_raw(file.lines().next().unwrap().parse().unwrap())
    }
}

impl Frozen {
    fn add(&mut self, process: Pid) {
        self.0.extend(kill(process, Signal::SIGSTOP).ok().map(|()| process));
    }
}

impl Drop for Frozen {
    fn drop(&mut self) {
        for process in &self.0 {
            kill(*process, Signal::SIGCONT).ok();
        }
    }
}
