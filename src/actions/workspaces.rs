//! The control API's changes to a workspace as a whole.

use uuid::Uuid;

use super::demo;
use crate::clock::{real_now, unique_stamp};
use crate::domain::error::Result;
use crate::domain::token::{Token, TokenInput};
use crate::domain::workspace::Workspace;
use crate::idempotency::Transaction;
use crate::json::input::Body;
use crate::store::{emptying, faults, request_log, tokens, workspaces};

/// Stores the transaction's workspace, which is new.
pub async fn create(tx: &mut Transaction<'_>, with_demo: bool) -> Result<()> {
    workspaces::insert(tx.db, tx.workspace).await?;
    if with_demo {
        demo::fill(tx).await?;
    }
    Ok(())
}

/// Applies `change` to the workspace as it is stored, not as it is cached.
pub async fn update(
    tx: &mut Transaction<'_>,
    change: impl FnOnce(&mut Workspace) -> Result<()>,
) -> Result<Workspace> {
    let mut workspace = workspaces::lock(tx.db, tx.workspace.id).await?;
    change(&mut workspace)?;
    workspaces::update(tx.db, &workspace).await?;
    Ok(workspace)
}

/// Needs the workspace exclusively.
pub async fn reset(tx: &mut Transaction<'_>, arrival: i64) -> Result<Workspace> {
    let mut rewound_by = 0;
    let workspace = update(tx, |workspace| {
        rewound_by = workspace.rewind(real_now());
        workspace.ensure_unprotected()
    })
    .await?;
    tokens::bring_expiries_forward(tx.db, workspace.id, rewound_by).await?;
    empty(tx).await?;
    workspaces::note_reset(tx.db, workspace.id, arrival, unique_stamp()).await?;
    Ok(workspace)
}

/// Needs the workspace exclusively.
pub async fn delete(tx: &mut Transaction<'_>) -> Result<()> {
    workspaces::lock(tx.db, tx.workspace.id).await?.ensure_unprotected()?;
    empty(tx).await?;
    workspaces::delete(tx.db, tx.workspace.id).await
}

/// Needs the workspace exclusively. Protection does not outlast an expiry that was asked for.
pub async fn delete_if_expired(tx: &mut Transaction<'_>) -> Result<()> {
    if workspaces::lock(tx.db, tx.workspace.id).await?.has_expired(real_now()) {
        empty(tx).await?;
        workspaces::delete(tx.db, tx.workspace.id).await?;
    }
    Ok(())
}

pub async fn add_token(tx: &mut Transaction<'_>, body: Body<TokenInput>) -> Result<Token> {
    let token = Token::create(Uuid::now_v7(), body, tx.now)?;
    tokens::insert(tx.db, tx.workspace.id, &token).await?;
    Ok(token)
}

pub async fn clear_log(tx: &mut Transaction<'_>) -> Result<()> {
    request_log::clear(tx.db, tx.workspace.id, unique_stamp()).await
}

/// The log comes last, because every workspace's entries wait for its lock.
async fn empty(tx: &mut Transaction<'_>) -> Result<()> {
    emptying::empty(tx.db, tx.workspace.id, emptying::ALL_DATA).await?;
    faults::delete(tx.db, tx.workspace.id, None).await?;
    clear_log(tx).await
}
