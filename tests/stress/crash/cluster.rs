//! Two server processes on one Postgres, and what can befall them.

use std::io::Write;
use std::net::TcpStream;
use std::sync::{Mutex, RwLock};

use crate::harness::*;

pub struct Cluster {
    /// None while a process is being replaced.
    servers: [RwLock<Option<Server>>; 2],
    postgres: Mutex<OwnPostgres>,
}

#[derive(Debug, Clone, Copy)]
pub enum Fault {
    KillServer(usize),
    KillBothServers,
    StopPostgres,
    EndSessions,
}

impl Fault {
    pub const ALL: [Self; 8] = [
        Self::KillServer(0),
        Self::KillServer(1),
        Self::KillBothServers,
        Self::KillBothServers,
        Self::StopPostgres,
        Self::StopPostgres,
        Self::EndSessions,
        Self::EndSessions,
    ];
}

impl Cluster {
    pub fn start() -> Self {
        let postgres = OwnPostgres::new();
        let servers = [(); 2].map(|()| Some(Server::start(&postgres.database, &[])).into());
        Self { servers, postgres: postgres.into() }
    }

    pub fn database(&self) -> Database {
        self.postgres.lock().unwrap().database.clone()
    }

    /// With no limit of any kind.
    pub fn add_workspace(&self) -> Workspace {
        let workspace = Workspace::on(self.servers[0].read().unwrap().as_ref().unwrap());
        let limits = workspace.created["limits"].as_object().unwrap().keys().map(|name| (name, Value::Null));
        workspace.control.patch("", json!({"limits": Value::from_iter(limits)})).send().expect(200);
        workspace
    }

    pub fn reach(&self, workspace: &Workspace) -> Workspace {
        workspace.through(self.servers[0].read().unwrap().as_ref().unwrap())
    }

    /// Writes `bytes` to a new connection. None if that process is down.
    pub fn send(&self, server: usize, bytes: &[u8]) -> Option<TcpStream> {
        let mut socket = TcpStream::connect(&self.servers[server].read().unwrap().as_ref()?.address).ok()?;
        socket.write_all(bytes).ok().map(|()| socket)
    }

    /// Returns once what it stopped has been started again.
    pub fn suffer(&self, fault: Fault) {
        match fault {
            Fault::KillServer(server) => self.replace(&[server]),
            Fault::KillBothServers => self.replace(&[0, 1]),
            Fault::StopPostgres => {
                let mut postgres = self.postgres.lock().unwrap();
                postgres.stop_at_once();
                postgres.start();
            }
            Fault::EndSessions => {
                self.database().session().run(
                    "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE application_name = 'bubbl-server'",
                );
            }
        }
    }

    fn replace(&self, servers: &[usize]) {
        for server in servers {
            // Under the read lock, so that the clients are still sending.
            self.servers[*server].read().unwrap().as_ref().unwrap().kill();
            *self.servers[*server].write().unwrap() = None;
        }
        for server in servers {
            let started = Server::start(&self.database(), &[]);
            *self.servers[*server].write().unwrap() = Some(started);
        }
    }
}
