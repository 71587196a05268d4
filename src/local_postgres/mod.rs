//! The Postgres that the program runs as its child when no `DATABASE_URL` is given.
//!
//! Processes that share a data folder agree through three file locks, always taken in this order. The
//! kernel lets go of a lock when its holder dies, so none can go stale.
//!
//! | File | Held by | Means |
//! |---|---|---|
//! | `startup.lock` | Whoever is starting Postgres, and a command for as long as it runs its own | Wait |
//! | `server.lock` | The server, for life | Postgres is up: a command attaches, a server is refused |
//! | `postgres.log` | Every Postgres process, as its standard error | The last Postgres is still stopping |

mod account;
mod cluster;
mod download;
mod folder;
mod installation;
mod keeper;
mod missing;
mod socket;
mod supervised;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Context;

use self::cluster::{Cluster, Durability};
use self::folder::{DataFolder, Lock};
use self::keeper::Keeper;

/// A server that has just been killed keeps its lock until the kernel has finished with it.
const DYING_SERVER: Duration = Duration::from_millis(500);

/// A running Postgres. Dropping the value that started it stops it, and waits until it has stopped.
pub struct LocalPostgres {
    url: String,
    // Dropped in this order, so that no command attaches to a Postgres that is stopping.
    _claim: Option<Lock>,
    cluster: Option<Cluster>,
    _keeper: Option<Keeper>,
}

/// The user's data folder. Root gets a system one, because Postgres runs as a user who cannot enter root's.
pub fn default_data_dir() -> anyhow::Result<PathBuf> {
    let parent = if account::is_root() {
        PathBuf::from("/var/lib")
    } else {
        dirs::data_local_dir().context("this user has no home folder: set BUBBL_DATA_DIR or DATABASE_URL")?
    };
    Ok(parent.join("bubbl-server"))
}

impl LocalPostgres {
    /// Starts Postgres for the one server that may use this folder, and makes the database the first time.
    pub fn for_server(data_dir: &Path) -> anyhow::Result<Self> {
        let folder = DataFolder::open(data_dir)?;
        let _startup = folder.lock_startup()?;
        let claim = folder.lock_server(DYING_SERVER)?.with_context(|| {
            format!(
                "another bubbl-server is already using {}: stop it, or give this one its own BUBBL_DATA_DIR",
                folder.path().display()
            )
        })?;
        Self::start(&folder, claim, Durability::OnDisk)
    }

    /// Attaches to the running server's Postgres, or else starts one. Anybody else who needs the folder
    /// then waits until this value is dropped, so keep it only briefly.
    pub fn for_command(data_dir: &Path) -> anyhow::Result<Self> {
        let folder = DataFolder::open(data_dir)?;
        let startup = folder.lock_startup()?;
        let server_is_running = folder.lock_server(Duration::ZERO)?.is_none();
        if !server_is_running {
            return Self::start(&folder, startup, Durability::OnDisk);
        }
        let url = fs::read_to_string(folder.url_file())
            .with_context(|| format!("cannot read {}: restart the server", folder.url_file().display()))?;
        Ok(Self { url, _claim: None, cluster: None, _keeper: None })
    }

    /// Starts one in a new folder that nobody else knows, and that will be deleted.
    pub fn throwaway(data_dir: &Path) -> anyhow::Result<Self> {
        let folder = DataFolder::open(data_dir)?;
        Self::start(&folder, folder.lock_startup()?, Durability::Throwaway)
    }

    /// Starts it again whenever it dies, and logs why it did.
    pub fn kept_running(self) -> Self {
        Self { cluster: None, _keeper: self.cluster.map(Keeper::of), ..self }
    }

    /// A superuser's connection URL, in a form that both sqlx and libpq read.
    pub fn url(&self) -> &str {
        &self.url
    }

    fn start(folder: &DataFolder, claim: Lock, durability: Durability) -> anyhow::Result<Self> {
        let cluster = Cluster::start(folder, durability)?;
        let url = cluster.url();
        fs::write(folder.url_file(), &url)
            .with_context(|| format!("cannot write {}", folder.url_file().display()))?;
        Ok(Self { url, _claim: Some(claim), cluster: Some(cluster), _keeper: None })
    }
}
