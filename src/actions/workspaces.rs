//! The control API's changes to a workspace as a whole.

use uuid::Uuid;

use super::copies;
use crate::clock::{real_now, unique_stamp};
use crate::domain::error::{Code, Error, Result};
use crate::domain::operator::{MOST_COPIES, Operator};
use crate::domain::token::{Token, TokenInput};
use crate::domain::workspace::{ResetInput, Workspace};
use crate::idempotency::Transaction;
use crate::json::input::Body;
use crate::store::{emptying, faults, request_log, tokens, workspaces};

/// Stores the transaction's workspace, which is new.
pub async fn create(tx: &mut Transaction<'_>) -> Result<()> {
    if let Some(maker) = tx.workspace.maker
        && workspaces::count_made_by(tx.db, maker).await? >= MOST_COPIES
    {
        let message =
            format!("This token already has {MOST_COPIES} copies. Delete some, or let them expire.");
        return Err(Error::new(Code::LimitExceeded, message));
    }
    workspaces::insert(tx.db, tx.workspace).await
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
pub async fn reset(
    tx: &mut Transaction<'_>,
    body: Body<ResetInput>,
    operator: &Operator,
    arrival: i64,
) -> Result<Workspace> {
    let ResetInput { from } = body.valid()?;
    let mut rewound_by = 0;
    let workspace = update(tx, |workspace| {
        rewound_by = workspace.rewind(real_now());
        workspace.ensure_unprotected()
    })
    .await?;
    tokens::bring_expiries_forward(tx.db, workspace.id, rewound_by).await?;
    emptying::empty(tx.db, workspace.id, emptying::ALL_DATA).await?;
    if let Some(from) = from {
        let source = copies::find_source(tx.db, &from, operator).await?;
        copies::fill_from(tx, &source).await?;
    }
    clear_faults_and_log(tx).await?;
    workspaces::note_reset(tx.db, workspace.id, arrival, unique_stamp()).await?;
    Ok(workspace)
}

/// Needs the workspace exclusively.
pub async fn delete(tx: &mut Transaction<'_>) -> Result<()> {
    workspaces::lock(tx.db, tx.workspace.id).await?.ensure_unprotected()?;
    remove(tx).await
}

/// Needs the workspace exclusively. Protection does not outlast an expiry that was asked for.
pub async fn delete_if_expired(tx: &mut Transaction<'_>) -> Result<()> {
    if workspaces::lock(tx.db, tx.workspace.id).await?.has_expired(real_now()) {
        remove(tx).await?;
    }
    Ok(())
}

pub async fn add_token(tx: &mut Transaction<'_>, body: Body<TokenInput>, maker: &Operator) -> Result<Token> {
    let names_scopes = body.fields.get("scopes").is_some_and(|scopes| !scopes.is_null());
    let mut token = Token::create(Uuid::now_v7(), body, tx.now)?;
    maker.adopt_token(&mut token, tx.workspace.id, names_scopes)?;
    tokens::insert(tx.db, tx.workspace.id, &token).await?;
    Ok(token)
}

pub async fn clear_log(tx: &mut Transaction<'_>) -> Result<()> {
    request_log::clear(tx.db, tx.workspace.id, unique_stamp()).await
}

async fn remove(tx: &mut Transaction<'_>) -> Result<()> {
    emptying::empty(tx.db, tx.workspace.id, emptying::ALL_DATA).await?;
    clear_faults_and_log(tx).await?;
    workspaces::delete(tx.db, tx.workspace.id).await
}

/// The log comes last, because every workspace's entries wait for its lock.
async fn clear_faults_and_log(tx: &mut Transaction<'_>) -> Result<()> {
    faults::delete(tx.db, tx.workspace.id, None).await?;
    clear_log(tx).await
}
