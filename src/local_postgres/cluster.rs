//! Makes the database the first time, and runs Postgres on it.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::Path;
use std::thread::sleep;

use anyhow::{Context, bail, ensure};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use super::account::Account;
use super::folder::{DataFolder, POLL_INTERVAL};
use super::installation;
use super::socket::SocketFolder;
use super::supervised::Supervised;

const INITDB_OPTIONS: [&str; 6] =
    ["--pgdata=.", "--username=bubbl", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-instructions"];

const SETTINGS: [&str; 13] = [
    "--listen_addresses=",
    "--port=5432",
    "--fsync=on",
    "--synchronous_commit=on",
    "--max_connections=300",
    "--shared_buffers=256MB",
    "--max_wal_size=2GB",
    "--jit=off",
    "--log_checkpoints=off",
    // Start-up reads the log, so an edited postgresql.conf must not move, translate or silence it.
    "--logging_collector=off",
    "--log_destination=stderr",
    "--lc_messages=C",
    "--log_min_messages=warning",
];

const READY: &str = "database system is ready to accept connections";

pub struct Cluster {
    // Postgres stops before its socket's folder goes.
    _postgres: Supervised,
    socket: SocketFolder,
}

impl Cluster {
    /// Returns once Postgres accepts connections. The caller holds the start-up lock.
    pub fn start(folder: &DataFolder) -> anyhow::Result<Self> {
        let cluster = folder.cluster();
        let account = Account::for_cluster(&cluster)?;
        account.ensure_can_enter(folder.path())?;
        let log = folder.take_log()?;
        let made_by = major_version_of(&cluster)?;
        let bin = installation::find(made_by, account)?;
        if made_by.is_none() {
            initialise(folder, &bin, account, &log)?;
        }

        let socket = SocketFolder::for_cluster(&cluster, account)?;
        let arguments = [["-D", ".", "-k", &socket.path].as_slice(), &SETTINGS].concat();
        let mut postgres = Supervised::spawn(account, &bin.join("postgres"), &arguments, &cluster, &log)
            .with_context(|| format!("cannot start Postgres in {}", cluster.display()))?;
        // No deadline: recovery after a power cut takes as long as it takes.
        while !folder.read_log()?.contains(READY) {
            if let Some(status) = postgres.exit_status()? {
                bail!("Postgres did not start in {} ({status}):\n{}", cluster.display(), folder.read_log()?);
            }
            sleep(POLL_INTERVAL);
        }
        Ok(Self { _postgres: postgres, socket })
    }

    pub fn url(&self) -> String {
        let host = utf8_percent_encode(&self.socket.path, NON_ALPHANUMERIC);
        format!("postgres://bubbl@{host}:5432/postgres?sslmode=disable")
    }
}

/// `None` when there is no database yet.
fn major_version_of(cluster: &Path) -> anyhow::Result<Option<u32>> {
    let file = cluster.join("PG_VERSION");
    let damaged = || format!("cannot read {}: restore it, or use another BUBBL_DATA_DIR", file.display());
    match fs::read_to_string(&file) {
        Err(error) if error.kind() == ErrorKind::NotFound && !cluster.exists() => Ok(None),
        text => text.with_context(damaged)?.trim().parse().map(Some).with_context(damaged),
    }
}

/// Works in another folder and renames it, so that an interruption never leaves half a database.
fn initialise(folder: &DataFolder, bin: &Path, account: Account, log: &File) -> anyhow::Result<()> {
    let unfinished = folder.unfinished_cluster();
    if unfinished.exists() {
        fs::remove_dir_all(&unfinished)?;
    }
    fs::create_dir(&unfinished)?;
    account.take_ownership(&unfinished)?;
    let status =
        Supervised::spawn(account, &bin.join("initdb"), &INITDB_OPTIONS, &unfinished, log)?.finish()?;
    ensure!(
        status.success(),
        "initdb failed in {} ({status}):\n{}",
        unfinished.display(),
        folder.read_log()?
    );
    fs::rename(&unfinished, folder.cluster())?;
    Ok(File::open(folder.path())?.sync_all()?)
}
