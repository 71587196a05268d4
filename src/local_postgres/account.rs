//! The system user that Postgres runs as. It refuses to run as root.

use std::ffi::OsStr;
use std::os::unix::fs::{MetadataExt, chown};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;
use std::{env, io};

use anyhow::Context;
use nix::unistd::{User, geteuid};

#[derive(Clone, Copy)]
pub enum Account {
    Current,
    Unprivileged { uid: u32, gid: u32 },
}

pub fn is_root() -> bool {
    geteuid().is_root()
}

impl Account {
    /// For root: the owner of an existing cluster, or else the user `postgres` or `nobody`.
    pub fn for_cluster(cluster: &Path) -> anyhow::Result<Self> {
        if !is_root() {
            return Ok(Self::Current);
        }
        if let Ok(existing) = cluster.metadata() {
            anyhow::ensure!(
                existing.uid() != 0,
                "Postgres cannot run as root, who owns {}: give it to another user with chown -R",
                cluster.display()
            );
            return Ok(Self::Unprivileged { uid: existing.uid(), gid: existing.gid() });
        }
        let user = ["postgres", "nobody"]
            .into_iter()
            .find_map(|name| User::from_name(name).ok().flatten())
            .context(
            "Postgres cannot run as root: add a user named postgres, or run as an ordinary user",
        )?;
        Ok(Self::Unprivileged { uid: user.uid.as_raw(), gid: user.gid.as_raw() })
    }

    /// A command run as this user, which sees none of our secrets and nobody's `PG*` settings.
    pub fn command(self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command.current_dir("/").env_clear().envs([("LC_ALL", "C"), ("TZ", "UTC")]);
        command.envs(env::vars_os().filter(|(name, _)| name == "PATH" || name == "LD_LIBRARY_PATH"));
        if let Self::Unprivileged { uid, gid } = self {
            command.uid(uid).gid(gid);
        }
        command
    }

    pub fn take_ownership(self, path: &Path) -> io::Result<()> {
        match self {
            Self::Current => Ok(()),
            Self::Unprivileged { uid, gid } => chown(path, Some(uid), Some(gid)),
        }
    }

    pub fn ensure_can_enter(self, folder: &Path) -> anyhow::Result<()> {
        if let Self::Unprivileged { uid, .. } = self {
            self.command("/bin/sh").args(["-c", ":"]).current_dir(folder).status().with_context(|| {
                format!(
                    "Postgres cannot run as root, and its user (uid {uid}) cannot enter {}: set BUBBL_DATA_DIR \
                     to a folder that other users can reach, such as /var/lib/bubbl-server",
                    folder.display()
                )
            })?;
        }
        Ok(())
    }
}
