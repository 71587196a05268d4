use tokio::sync::SemaphorePermit;
use uuid::Uuid;

use super::turns::Turn;
use crate::domain::error::Result;
use crate::store::database::Lease;
use crate::store::{Connection, claims};

/// The connection that a change runs on.
pub enum Session<'a> {
    Pooled {
        lease: Lease,
        _turn: Turn<'a, Uuid>,
    },
    /// Outside the pool. It keeps the key between transactions, and closing it frees the key.
    Holding {
        connection: Connection,
        _permit: SemaphorePermit<'a>,
    },
}

impl Session<'_> {
    pub fn db(&mut self) -> &mut Connection {
        match self {
            Self::Pooled { lease, .. } => lease,
            Self::Holding { connection, .. } => connection,
        }
    }

    /// Gives a pooled connection back, and keeps the other kind.
    pub fn set_aside(self) -> Option<Self> {
        let Self::Pooled { lease, .. } = self else { return Some(self) };
        lease.release();
        None
    }

    /// After a failure of our own the connection's state is unknown, so it is closed instead.
    pub async fn end<T>(mut self, outcome: Result<T>) -> Result<T> {
        let is_clean = match &outcome {
            Ok(_) => true,
            Err(error) => !error.is_ours() && claims::roll_back(self.db()).await.is_ok(),
        };
        if is_clean {
            self.set_aside();
        }
        outcome
    }
}
