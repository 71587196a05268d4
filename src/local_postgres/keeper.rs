//! Starts the server's Postgres again whenever it dies.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::cluster::Cluster;

const WATCH_INTERVAL: Duration = Duration::from_millis(250);
/// Between tries while it will not start, as on a disk that is still full.
const LONGEST_PAUSE: Duration = Duration::from_secs(4);

/// Dropping it stops Postgres, and waits until it has stopped.
pub struct Keeper(Option<(Sender<()>, JoinHandle<()>)>);

impl Keeper {
    pub fn of(cluster: Cluster) -> Self {
        let (wanted, unwanted) = mpsc::channel();
        Self(Some((wanted, thread::spawn(move || keep(cluster, &unwanted)))))
    }
}

impl Drop for Keeper {
    fn drop(&mut self) {
        if let Some((wanted, thread)) = self.0.take() {
            drop(wanted);
            thread.join().ok();
        }
    }
}

fn keep(mut cluster: Cluster, unwanted: &Receiver<()>) {
    let wait = |pause| unwanted.recv_timeout(pause) == Err(RecvTimeoutError::Timeout);
    let mut deaths = 0;
    while wait(WATCH_INTERVAL) {
        if let Some(cause) = cluster.cause_of_death() {
            tracing::error!(cause, "Postgres has stopped, and will be started again");
            if !wait((WATCH_INTERVAL * deaths * deaths).min(LONGEST_PAUSE)) {
                return;
            }
            deaths = (deaths + 1).min(16);
            if let Err(error) = cluster.restart() {
                tracing::error!(cause = format!("{error:#}"), "Postgres cannot be started");
            }
        } else if deaths > 0 && cluster.is_ready() {
            tracing::warn!("Postgres is running again");
            deaths = 0;
        }
    }
}
