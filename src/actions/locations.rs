use std::slice;

use bytes::Bytes;
use uuid::Uuid;

use crate::domain::error::{Error, Result};
use crate::domain::input::Object;
use crate::domain::limits::Quota;
use crate::domain::location::{Location, LocationContent};
use crate::idempotency::Transaction;
use crate::store::{campaigns, locations, locks};

/// Checking a polygon longer than this would keep other requests waiting.
const INLINE_BYTES: usize = 16 * 1024;

/// `text` is the JSON that `body` was parsed from.
pub async fn create(tx: &mut Transaction<'_>, body: Object, text: Bytes) -> Result<Location> {
    let content = read(body, text, None).await?;
    let location = Location { id: Uuid::now_v7(), content, created_at: tx.now, updated_at: tx.now };
    locks::share_locations(tx.db, tx.workspace.id).await?;
    locations::insert(tx.db, tx.workspace.id, slice::from_ref(&location)).await?;
    tx.charge(Quota::Locations, 1);
    Ok(location)
}

pub async fn update(tx: &mut Transaction<'_>, id: Uuid, patch: Object, text: Bytes) -> Result<Location> {
    locks::own_locations(tx.db, tx.workspace.id).await?;
    let stored = locations::get(tx.db, tx.workspace.id, id).await?;
    let content = read(patch, text, Some(stored.content.clone())).await?;
    if content == stored.content {
        tx.note_unchanged();
        return Ok(stored);
    }
    let location = Location { content, updated_at: tx.now, ..stored };
    locations::remove(tx.db, tx.workspace.id, &[id]).await?;
    locations::insert(tx.db, tx.workspace.id, slice::from_ref(&location)).await?;
    Ok(location)
}

pub async fn delete(tx: &mut Transaction<'_>, id: Uuid) -> Result<()> {
    locks::own_locations(tx.db, tx.workspace.id).await?;
    match delete_owned(tx, &[id]).await? {
        0 => Err(Error::not_found("location")),
        _ => Ok(()),
    }
}

/// The caller owns the workspace's locations. Returns how many were deleted.
pub(super) async fn delete_owned(tx: &mut Transaction<'_>, ids: &[Uuid]) -> Result<i64> {
    let deleted = locations::remove(tx.db, tx.workspace.id, ids).await?;
    campaigns::forget_locations(tx.db, tx.workspace.id, ids, tx.now).await?;
    tx.charge(Quota::Locations, -deleted);
    Ok(deleted)
}

async fn read(body: Object, text: Bytes, stored: Option<LocationContent>) -> Result<LocationContent> {
    let is_small = text.len() <= INLINE_BYTES;
    let read = move || LocationContent::read(body, &text, stored.as_ref());
    if is_small { read() } else { tokio::task::spawn_blocking(read).await.map_err(Error::bug)? }
}
