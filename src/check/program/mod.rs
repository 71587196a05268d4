//! A child process, with its last output, that takes its own children along when it is dropped.

mod family;

use std::collections::VecDeque;
use std::io::{self, PipeReader, Read};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::signal::{Signal, killpg};
use nix::sys::time::TimeValLike;
use nix::unistd::Pid;
use parking_lot::Mutex;

pub use self::family::Strays;
use super::interrupt;

const OUTPUT_BYTES_KEPT: usize = 8192;

/// A daemon that the program has started may keep its output open for good.
const LAST_OUTPUT: Duration = Duration::from_secs(1);

pub struct Program {
    child: Child,
    /// Leads the process group, which Ctrl-C does not reach, and kills it if we are killed outright.
    guard: Child,
    output: Arc<Mutex<VecDeque<u8>>>,
    listener: JoinHandle<()>,
    is_killed: bool,
}

impl Program {
    pub fn start(mut command: Command) -> io::Result<Self> {
        let (reader, writer) = io::pipe()?;
        command.stdin(Stdio::null()).stdout(writer.try_clone()?).stderr(writer);
        let mut guard = Command::new("/bin/sh")
            .args(["-c", "read -r _; kill -KILL 0"])
            .process_group(0)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()?;
        let child = command.process_group(guard.id() as i32).spawn().inspect_err(|_| drop(guard.wait()))?;

        let output = Arc::<Mutex<VecDeque<u8>>>::default();
        let tail = output.clone();
        let listener = thread::spawn(move || keep_tail(reader, &tail));
        Ok(Self { child, guard, output, listener, is_killed: false })
    }

    pub fn exit_status(&mut self) -> io::Result<Option<ExitStatus>> {
        self.child.try_wait()
    }

    /// The end of what it has written so far, to either stream.
    pub fn output(&self) -> String {
        String::from_utf8_lossy(self.output.lock().make_contiguous()).into_owned()
    }

    /// Kills whatever is left of it, and gives the end of its output.
    pub fn end(mut self) -> String {
        self.kill();
        interrupt::poll(LAST_OUTPUT, || Ok(self.listener.is_finished())).ok();
        self.output()
    }

    fn kill(&mut self) {
        if std::mem::replace(&mut self.is_killed, true) {
            return;
        }
        let leaders = [&self.guard, &self.child].map(|leader| Pid::from_raw(leader.id() as i32));
        // Frozen, they can start no more while they are looked for.
        killpg(leaders[0], Signal::SIGSTOP).ok();
        let relatives = family::of(&leaders);
        family::kill(&relatives);
        killpg(leaders[0], Signal::SIGKILL).ok();
        self.child.kill().ok();
        self.child.wait().ok();
        self.guard.wait().ok();
        family::reap(relatives.into_iter().filter(|relative| !leaders.contains(relative)));
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        self.kill();
    }
}

/// That of all the programs that have ended so far.
pub fn processor_time() -> Duration {
    let spent = getrusage(UsageWho::RUSAGE_CHILDREN).map(|usage| usage.user_time() + usage.system_time());
    Duration::from_micros(spent.map_or(0, |spent| spent.num_microseconds() as u64))
}

fn keep_tail(mut reader: PipeReader, tail: &Mutex<VecDeque<u8>>) {
    let mut buffer = [0; OUTPUT_BYTES_KEPT];
    while let Ok(count @ 1..) = reader.read(&mut buffer) {
        let mut tail = tail.lock();
        tail.extend(&buffer[..count]);
        let excess = tail.len().saturating_sub(OUTPUT_BYTES_KEPT);
        tail.drain(..excess);
    }
}
