//! Where Postgres listens. It trusts whoever connects, so the socket's folder must be private.

use std::fs::Permissions;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use anyhow::Context;
use tempfile::TempDir;

use super::account::Account;

/// macOS allows a socket's path 103 bytes, and Linux four more.
const LONGEST_FOLDER: usize = 103 - "/.s.PGSQL.5432".len();

pub struct SocketFolder {
    pub path: String,
    _temporary: Option<TempDir>,
}

impl SocketFolder {
    /// The cluster's own folder where its path will do, or else a temporary one.
    pub fn for_cluster(cluster: &Path, account: Account) -> anyhow::Result<Self> {
        // Postgres and libpq both read a comma as the start of another folder.
        if let Some(path) =
            cluster.to_str().filter(|path| path.len() <= LONGEST_FOLDER && !path.contains(','))
        {
            return Ok(Self { path: path.to_owned(), _temporary: None });
        }
        // Not TMPDIR, which may be just as long, or closed to Postgres's user.
        let temporary = tempfile::Builder::new()
            .prefix("bubbl-server-")
            .permissions(Permissions::from_mode(0o700))
            .tempdir_in("/tmp")
            .context("cannot make a folder in /tmp for Postgres's socket: use a shorter BUBBL_DATA_DIR")?;
        account.take_ownership(temporary.path())?;
        Ok(Self { path: temporary.path().display().to_string(), _temporary: Some(temporary) })
    }
}
