//! Ctrl-C becomes an error in whatever is waiting, so that everything is cleared away as it unwinds.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};
use std::{process, thread};

use anyhow::ensure;
use tokio::signal::unix::{SignalKind, signal};

const POLL_INTERVAL: Duration = Duration::from_millis(10);

/// `timeout` and npm send one Ctrl-C twice. A later signal is from a user who will not wait.
const ECHO: Duration = Duration::from_secs(2);

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub fn listen() -> anyhow::Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_io().build()?;
    let listen_for = |kind| runtime.block_on(async { signal(kind) });
    let mut interrupt = listen_for(SignalKind::interrupt())?;
    let mut terminate = listen_for(SignalKind::terminate())?;
    let mut hang_up = listen_for(SignalKind::hangup())?;
    let mut next_signal = move || {
        runtime.block_on(async {
            tokio::select! { _ = interrupt.recv() => {}, _ = terminate.recv() => {}, _ = hang_up.recv() => {} }
        });
    };
    thread::spawn(move || {
        next_signal();
        INTERRUPTED.store(true, Relaxed);
        let first = Instant::now();
        while first.elapsed() < ECHO {
            next_signal();
        }
        // The server does not answer. The programs' guards will end them, and the workspaces will expire.
        process::exit(2);
    });
    Ok(())
}

/// Sleeps, unless the user has had enough.
pub fn pause(duration: Duration) -> anyhow::Result<()> {
    let started = Instant::now();
    loop {
        ensure!(!INTERRUPTED.load(Relaxed), "interrupted");
        match duration.checked_sub(started.elapsed()) {
            Some(left) => thread::sleep(left.min(POLL_INTERVAL)),
            None => return Ok(()),
        }
    }
}

/// Whether `has_happened` came true within `patience`.
pub fn poll(
    patience: Duration,
    mut has_happened: impl FnMut() -> anyhow::Result<bool>,
) -> anyhow::Result<bool> {
    let started = Instant::now();
    while !has_happened()? {
        if started.elapsed() > patience {
            return Ok(false);
        }
        pause(POLL_INTERVAL)?;
    }
    Ok(true)
}

pub fn wait() {
    pause(Duration::MAX).ok();
}
