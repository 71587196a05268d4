//! A child process that cannot outlive us.
//!
//! The child has a process group of its own, so Ctrl-C reaches only us and we choose when it stops. Beside it
//! a shell waits on a pipe from us. The pipe closes however we end, `kill -9` included, and the shell then
//! signals the group. (Linux's parent-death signal would fire as soon as the spawning thread ended.)

use std::fs::File;
use std::io;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, ExitStatus, Stdio};

use super::account::Account;

/// INT is Postgres's fast shutdown. TERM goes first for a program so young that it still ignores INT, as
/// it does when we were started in the background.
const SUPERVISOR: &str = r#"
exec 3<&0 </dev/null
(trap '' TERM INT; read -r _ <&3; kill -TERM 0; kill -INT 0) >/dev/null 2>&1 &
exec "$@" 3<&-
"#;

pub struct Supervised(Child);

impl Supervised {
    /// Runs `program` in `folder`, writing to `log`.
    pub fn spawn(
        account: Account,
        program: &Path,
        arguments: &[&str],
        folder: &Path,
        log: &File,
    ) -> io::Result<Self> {
        let mut command = account.command("/bin/sh");
        command.args(["-c", SUPERVISOR, "bubbl-supervisor"]).arg(program).args(arguments);
        command.current_dir(folder).process_group(0);
        command.stdin(Stdio::piped()).stdout(log.try_clone()?).stderr(log.try_clone()?);
        command.spawn().map(Self)
    }

    pub fn exit_status(&mut self) -> Option<ExitStatus> {
        self.0.try_wait().ok().flatten()
    }

    /// Lets the program run to its own end.
    pub fn finish(mut self) -> io::Result<ExitStatus> {
        let _open_until_done = self.0.stdin.take();
        self.0.wait()
    }
}

impl Drop for Supervised {
    fn drop(&mut self) {
        // Waiting closes the pipe first.
        self.0.wait().ok();
    }
}
