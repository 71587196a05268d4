//! Finds the processes that have left a program's process group, as `timeout` and daemons do.
//!
//! It reads `/proc`, so elsewhere than on Linux it finds none, and only the group is killed.

use std::fs;

use nix::sys::signal::{self, Signal};
use nix::sys::wait::waitpid;
use nix::unistd::{Pid, getpid};

struct Process {
    id: Pid,
    parent: Pid,
    group: Pid,
}

/// The `leaders`, the members of their groups, and all their descendants. Parents come first.
pub fn of(leaders: &[Pid]) -> Vec<Pid> {
    with_descendants(|process| leaders.contains(&process.id) || leaders.contains(&process.group))
}

/// All are frozen first, so that none sees another die and tidies up, as a crash would not let it.
pub fn kill(family: &[Pid]) {
    for signal in [Signal::SIGSTOP, Signal::SIGKILL] {
        for &process in family {
            signal::kill(process, signal).ok();
        }
    }
}

/// Until then a killed process keeps its ports and locks, and seems alive to whoever finds its id in a file.
pub fn reap(family: impl IntoIterator<Item = Pid>) {
    for process in family {
        waitpid(process, None).ok();
    }
}

/// While this lives, orphans become our children. Dropping it kills those that are left.
pub struct Strays {
    /// A shell that became this program may have handed children down to it.
    inherited: Vec<Pid>,
}

impl Strays {
    pub fn adopt() -> Self {
        #[cfg(target_os = "linux")]
        nix::sys::prctl::set_child_subreaper(true).ok();
        Self { inherited: with_descendants(|process| process.parent == getpid()) }
    }
}

impl Drop for Strays {
    fn drop(&mut self) {
        let strays =
            with_descendants(|process| process.parent == getpid() && !self.inherited.contains(&process.id));
        kill(&strays);
        reap(strays);
    }
}

fn with_descendants(is_chosen: impl Fn(&Process) -> bool) -> Vec<Pid> {
    let (mut family, mut others): (Vec<_>, Vec<_>) = processes().partition(is_chosen);
    let mut next = 0;
    while let Some(parent) = family.get(next).map(|process| process.id) {
        family.extend(others.extract_if(.., |process| process.parent == parent));
        next += 1;
    }
    family.into_iter().map(|process| process.id).collect()
}

fn processes() -> impl Iterator<Item = Process> {
    let pid = |text: &str| text.parse().ok().map(Pid::from_raw);
    fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(move |entry| {
        let id = pid(entry.file_name().to_str()?)?;
        let stat = fs::read(entry.path().join("stat")).ok()?;
        let stat = String::from_utf8_lossy(&stat);
        // The name, in brackets, may hold anything. The state, the parent and the group follow it.
        let mut fields = stat.rsplit_once(')')?.1.split_whitespace().skip(1);
        Some(Process { id, parent: pid(fields.next()?)?, group: pid(fields.next()?)? })
    })
}
