//! The connections and memory that changes share, handed out so that no workspace can take them all.

use std::sync::Arc;

use tokio::sync::{Semaphore, SemaphorePermit};
use tokio::time::{Instant, timeout_at};
use uuid::Uuid;

use super::session::Session;
use super::turns::{Turn, Turns};
use crate::domain::error::{Error, Result};
use crate::store::database::{Database, PATIENCE};

const MOST_HOLDS: usize = 32;
/// The memory that running imports share, in MiB.
const MEMORY_BUDGET: u32 = 200;

pub struct Resources {
    database: Arc<Database>,
    /// A workspace whose changes are blocked takes at most half the pool.
    connections: Turns<Uuid>,
    /// A workspace has one place in the queue for memory, however many imports it sends.
    bulky: Turns<Uuid>,
    memory: Semaphore,
    holds: Semaphore,
}

impl Resources {
    pub fn new(database: Arc<Database>) -> Self {
        Self {
            connections: Turns::new(database.pool_use().size.div_ceil(2)),
            bulky: Turns::new(1),
            memory: Semaphore::new(MEMORY_BUDGET as usize),
            holds: Semaphore::new(MOST_HOLDS),
            database,
        }
    }

    pub async fn connect(&self, workspace: Uuid) -> Result<Session<'_>> {
        let deadline = Instant::now() + PATIENCE;
        let turn = timeout_at(deadline, self.connections.wait(workspace)).await;
        let _turn = turn.map_err(|_| Error::overloaded("the workspace's share of the pool is busy"))?;
        Ok(Session::Pooled { lease: self.database.lease(deadline).await?, _turn })
    }

    pub async fn connect_for_hold(&self) -> Result<Session<'_>> {
        let _permit = self.holds.try_acquire().map_err(|_| Error::overloaded("too many holds at once"))?;
        Ok(Session::Holding { connection: self.database.connect_outside_pool().await?, _permit })
    }

    pub async fn reserve_memory(
        &self,
        workspace: Uuid,
        mebibytes: u32,
    ) -> (Turn<'_, Uuid>, SemaphorePermit<'_>) {
        let turn = self.bulky.wait(workspace).await;
        let share = self.memory.acquire_many(mebibytes.min(MEMORY_BUDGET)).await;
        (turn, share.expect("the budget is never closed"))
    }
}
