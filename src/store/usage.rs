use uuid::Uuid;

use super::Connection;
use crate::domain::error::Result;
use crate::domain::limits::{Quota, Usage};

pub async fn read(db: &mut Connection, workspace: Uuid) -> Result<Usage> {
    let counters = sqlx::query_as("SELECT quota, used FROM usage WHERE workspace_id = $1").bind(workspace);
    let mut usage = Usage::default();
    for (quota, used) in counters.fetch_all(db.sql()).await? {
        match quota {
            Quota::Campaigns => usage.campaigns = used,
            Quota::PublishedCampaigns => usage.published_campaigns = used,
            Quota::Locations => usage.locations = used,
        }
    }
    Ok(usage)
}
