use std::mem;

use chrono::{DateTime, Utc};
use uuid::Uuid;

use super::locations::Listing;
use crate::domain::campaign::CampaignFilter;
use crate::domain::error::{Error, Result};
use crate::domain::location::LocationFilter;
use crate::domain::page::Paging;
use crate::snapshot::SnapshotWriter;
use crate::store::{Connection, campaigns, deliveries};

const FIRST_PAGE: Paging = Paging { after: None, limit: 1000 };

/// Gives `keep` the snapshot piece by piece. It is of one moment, so it can always be loaded again.
pub async fn take(
    db: &mut Connection,
    workspace: Uuid,
    now: DateTime<Utc>,
    mut keep: impl AsyncFnMut(&[u8]) -> Result<()>,
) -> Result<()> {
    let mut writer = SnapshotWriter::new();
    db.at_one_moment(async |db| {
        let listing = Listing::new(db, workspace, LocationFilter::default(), now).await?;
        let mut next = Some(FIRST_PAGE);
        while let Some(paging) = next {
            let page = listing.page(db, paging).await?;
            page.items.iter().try_for_each(|location| writer.location(location)).map_err(Error::bug)?;
            keep(&mem::take(&mut writer.text)).await?;
            next = paging.following(&page);
        }
        writer.begin_campaigns();
        let mut next = Some(FIRST_PAGE);
        while let Some(paging) = next {
            let page = campaigns::list(db, workspace, &CampaignFilter::default(), paging, now).await?;
            for campaign in &page.items {
                let notifications = deliveries::notifications_of(db, workspace, &[campaign.id]).await?;
                writer.campaign(campaign, &notifications).map_err(Error::bug)?;
                keep(&mem::take(&mut writer.text)).await?;
            }
            next = paging.following(&page);
        }
        writer.finish();
        keep(&writer.text).await
    })
    .await
}
