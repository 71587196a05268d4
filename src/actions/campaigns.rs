use uuid::Uuid;

use crate::domain::campaign::{
    Campaign, CampaignContent, CampaignInput, CampaignStatus, NAME_TAKEN, unknown_location,
};
use crate::domain::error::Result;
use crate::domain::limits::Quota;
use crate::idempotency::Transaction;
use crate::json::input::Body;
use crate::json::problems::Problems;
use crate::store::{campaigns, locations, locks};

pub async fn create(tx: &mut Transaction<'_>, body: Body<CampaignInput>) -> Result<Campaign> {
    let id = Uuid::now_v7();
    let (content, mut problems) = CampaignContent::read(body)?;
    if !content.location_ids.is_empty() {
        locks::share_locations(tx.db, tx.workspace.id).await?;
        check_locations(tx, &content, &mut problems).await?;
    }
    refuse_if_invalid(tx, id, &content, problems).await?;

    let status = CampaignStatus::Paused;
    let campaign =
        Campaign { id, content, status, notifications_count: 0, created_at: tx.now, updated_at: tx.now };
    campaigns::insert(tx.db, tx.workspace.id, &campaign).await?;
    tx.charge(Quota::Campaigns, 1);
    Ok(campaign)
}

pub async fn update(tx: &mut Transaction<'_>, id: Uuid, patch: Body<CampaignInput>) -> Result<Campaign> {
    let lists_locations = patch.fields.contains_key("location_ids");
    if lists_locations {
        locks::share_locations(tx.db, tx.workspace.id).await?;
    }
    if patch.fields.contains_key("name") {
        locks::own_campaign_names(tx.db, tx.workspace.id).await?;
    }
    let stored = campaigns::lock(tx.db, tx.workspace.id, id, tx.now).await?;
    let (content, mut problems) = stored.content.patched(patch)?;
    if lists_locations {
        check_locations(tx, &content, &mut problems).await?;
    }
    refuse_if_invalid(tx, id, &content, problems).await?;
    save(tx, stored.is_paused(), content, stored).await
}

/// Publishes or pauses.
pub async fn set_paused(tx: &mut Transaction<'_>, id: Uuid, paused: bool) -> Result<Campaign> {
    let stored = campaigns::lock(tx.db, tx.workspace.id, id, tx.now).await?;
    tx.charge(Quota::PublishedCampaigns, i64::from(stored.is_paused()) - i64::from(paused));
    save(tx, paused, stored.content.clone(), stored).await
}

pub async fn delete(tx: &mut Transaction<'_>, id: Uuid) -> Result<()> {
    let deleted = campaigns::delete(tx.db, tx.workspace.id, id, tx.now).await?;
    tx.charge(Quota::Campaigns, -1);
    tx.charge(Quota::PublishedCampaigns, -i64::from(!deleted.is_paused()));
    Ok(())
}

async fn save(
    tx: &mut Transaction<'_>,
    paused: bool,
    content: CampaignContent,
    stored: Campaign,
) -> Result<Campaign> {
    if paused == stored.is_paused() && content == stored.content {
        tx.note_unchanged();
        return Ok(stored);
    }
    let campaign = Campaign { status: content.status(paused, tx.now), content, updated_at: tx.now, ..stored };
    campaigns::update(tx.db, tx.workspace.id, &campaign).await?;
    Ok(campaign)
}

async fn check_locations(
    tx: &mut Transaction<'_>,
    content: &CampaignContent,
    problems: &mut Problems,
) -> Result<()> {
    if problems.has("location_ids") {
        return Ok(());
    }
    for id in locations::missing(tx.db, tx.workspace.id, &content.location_ids).await?.iter().take(100) {
        problems.add("location_ids", unknown_location(*id));
    }
    Ok(())
}

/// The unique index decides whether a name is free. This look only makes a refusal's list complete.
async fn refuse_if_invalid(
    tx: &mut Transaction<'_>,
    id: Uuid,
    content: &CampaignContent,
    mut problems: Problems,
) -> Result<()> {
    if !problems.is_empty() && !problems.has("name") {
        let owner = campaigns::id_by_name(tx.db, tx.workspace.id, &content.name).await?;
        if owner.is_some_and(|owner| owner != id) {
            problems.add("name", NAME_TAKEN);
        }
    }
    Ok(problems.into_result()?)
}
