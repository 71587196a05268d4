//! The one way to change anything.
//!
//! [`Changes::run`] begins a transaction, claims the key, runs the work, and commits the work and its
//! answer together. The claim is an advisory lock that ends with the transaction, so there is no
//! "in progress" row to get stuck and no lease to run out under a slow request: after a crash there
//! is either a change with its record, or neither and a free key.
//!
//! Retries wait without a connection. In one process they queue for the key's turn. The one whose
//! turn it is polls Postgres while another process holds the key, since a rollback sends no signal.

mod change;
mod recent_keys;
mod resources;
mod session;
mod transaction;
mod turns;

use std::sync::Arc;
use std::time::Duration;

use tokio::time::{Instant, sleep, timeout_at};

pub use self::change::{Change, Keyed, Outcome};
use self::recent_keys::RecentKeys;
use self::resources::Resources;
pub use self::transaction::Transaction;
use self::turns::{Turn, Turns};
use crate::clock::real_now;
use crate::domain::error::{Code, Error, Result};
use crate::domain::record::{KEPT_FOR, Key, Record, Response};
use crate::domain::workspace::{Clock, Workspace};
pub use crate::store::claims::Gate;
use crate::store::claims::{self, Claim};
use crate::store::database::Database;
use crate::store::{Connection, records};

/// How long a change waits for a reset, however short the workspace makes the wait for a key.
const GATE_WAIT: Duration = Duration::from_secs(10);
const POLL_INTERVAL: Duration = Duration::from_millis(50);

pub struct Changes {
    database: Arc<Database>,
    recent: RecentKeys,
    keys: Turns<Key>,
    resources: Resources,
}

impl Changes {
    pub fn new(database: Arc<Database>) -> Self {
        Self {
            recent: RecentKeys::new(),
            keys: Turns::new(1),
            resources: Resources::new(database.clone()),
            database,
        }
    }

    /// Runs `work` at most once for a key, or gives the answer of the request that did.
    pub async fn run(
        &self,
        change: Change<'_>,
        work: impl AsyncFnOnce(&mut Transaction) -> Result<Response>,
    ) -> Result<Outcome> {
        let deadline = Instant::now() + Duration::from_secs_f64(change.workspace.idempotency_wait_seconds);
        let Some(keyed) = change.keyed else {
            if let Some(hold) = change.hold {
                sleep(hold).await;
            }
            return self.database.unless_away(self.claim_and_work(&change, None, deadline, work)).await;
        };
        if self.recent.may_hold(&keyed.key) {
            let now = change.workspace.clock.now();
            if let Some(record) =
                self.database.with(async |db| records::find(db, &keyed.key, now).await).await?
            {
                return keyed.replay(record);
            }
        }
        let in_turn = async {
            let turn =
                timeout_at(deadline, self.keys.wait(keyed.key.clone())).await.map_err(|_| in_progress())?;
            if turn.was_dismissed() {
                return Err(Error::overloaded("an earlier copy of the request got no connection"));
            }
            self.claim_and_work(&change, Some(&turn), deadline, work).await
        };
        self.database.unless_away(in_turn).await.inspect(|_| self.recent.note(&keyed.key))
    }

    /// As `run`, for the server's own changes, which have no key and no answer to keep.
    pub async fn run_unkeyed<T>(
        &self,
        workspace: &Workspace,
        gate: Gate,
        work: impl AsyncFnOnce(&mut Transaction) -> Result<T>,
    ) -> Result<T> {
        let mut value = None;
        let keep_value = async |tx: &mut Transaction| {
            value = Some(work(tx).await?);
            Ok(Response { status: 204, location: None, body: Default::default() })
        };
        self.run(Change::unkeyed(workspace, gate), keep_value).await?;
        value.ok_or_else(|| Error::bug("a change with no key was replayed"))
    }

    /// Claims until the key is free or has a record. A free key is worked on at once, unless a hold or
    /// the wait for memory comes first: no transaction stays open through those, so it is claimed again.
    async fn claim_and_work(
        &self,
        change: &Change<'_>,
        turn: Option<&Turn<'_, Key>>,
        mut deadline: Instant,
        work: impl AsyncFnOnce(&mut Transaction) -> Result<Response>,
    ) -> Result<Outcome> {
        let (workspace, key) = (change.workspace, change.keyed.map(|keyed| &keyed.key));
        let mut hold = key.zip(change.hold);
        let mut held = match hold {
            Some(_) => Some(self.resources.connect_for_hold().await?),
            None => None,
        };
        let mut memory = None;
        let mut started = Instant::now();
        loop {
            let mut session = match held.take() {
                Some(session) => session,
                // Otherwise each waiter in turn would take as long again to hear the same.
                None => self.resources.connect(workspace.id).await.inspect_err(|_| {
                    turn.into_iter().for_each(Turn::dismiss_queue);
                })?,
            };
            let claim = match claims::begin(session.db(), workspace.id, change.gate, key, real_now()).await? {
                Claim::Gone if change.gate == Gate::Unborn => Claim::Free(workspace.clock),
                claim => claim,
            };
            if let Claim::Free(clock) = claim {
                if let Some((key, duration)) = hold.take() {
                    claims::keep_key(session.db(), key, duration).await?;
                    sleep(duration).await;
                    (held, deadline) = (Some(session), deadline + duration);
                    started = Instant::now();
                    continue;
                }
                if memory.is_some() || change.mebibytes.is_none() {
                    let outcome = work_and_commit(session.db(), change, clock, work).await;
                    return session.end(outcome).await;
                }
            }
            claims::roll_back(session.db()).await?;
            held = session.set_aside();
            memory = None;
            match (claim, change.keyed) {
                // Only a request that is known not to be a replay or a waiter queues for memory.
                (Claim::Free(_), _) => {
                    memory = Some(
                        self.resources.reserve_memory(workspace.id, change.mebibytes.unwrap_or(0)).await,
                    );
                    started = Instant::now();
                    deadline = started + Duration::from_secs_f64(workspace.idempotency_wait_seconds);
                }
                (Claim::Recorded(record), Some(keyed)) => return keyed.replay(record),
                (Claim::Running, _) if Instant::now() < deadline => sleep(POLL_INTERVAL).await,
                (Claim::Gated, _) if Instant::now() < started + GATE_WAIT => sleep(POLL_INTERVAL).await,
                (Claim::Running, _) => return Err(in_progress()),
                (Claim::Gated, _) => return Err(Error::overloaded("a reset or delete holds the workspace")),
                _ => return Err(Error::new(Code::Unauthenticated, "The workspace no longer exists.")),
            }
        }
    }
}

async fn work_and_commit(
    db: &mut Connection,
    change: &Change<'_>,
    clock: Clock,
    work: impl AsyncFnOnce(&mut Transaction) -> Result<Response>,
) -> Result<Outcome> {
    let workspace = change.workspace;
    let mut tx = Transaction::new(db, workspace, clock.now());
    let response = work(&mut tx).await?;
    let (charges, changed) = tx.finish();

    let record = change.keyed.map(|Keyed { key, method, fingerprint, .. }| {
        (key, Record { method: method.clone(), fingerprint: *fingerprint, response: response.clone() })
    });
    let record = record.as_ref().map(|(key, record)| (*key, record, clock.now() + KEPT_FOR));
    claims::commit(db, workspace.id, record, &charges, &workspace.limits).await?;
    Ok(Outcome::Done { response, changed })
}

fn in_progress() -> Error {
    let message = "The first request with this key is still running. Retry with the same key.";
    Error::new(Code::RequestInProgress, message).retry_after(2)
}
