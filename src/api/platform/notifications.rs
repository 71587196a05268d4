use super::{BASE, route};
use crate::actions::notifications as actions;
use crate::api::arguments::{Ids, Patch, Patchable};
use crate::api::docs::Source;
use crate::api::operation::Operation;
use crate::api::reply::{Created, Data, NoContent};
use crate::api::request::Reader;
use crate::domain::error::Result;
use crate::domain::notification::{Notification, NotificationInput};
use crate::domain::page::{Page, Paging};
use crate::domain::token::Scope::{CampaignsRead, CampaignsWrite};
use crate::idempotency::Transaction;
use crate::json::input::Body;
use crate::store::{campaigns, notifications};

pub fn operations() -> Vec<Operation> {
    vec![
        route("POST /campaigns/{campaign_id}/notifications", CampaignsWrite)
            .named("createNotification", "Add a notification to a campaign")
            .sourced(Source::MentionedByBubbl)
            .described("Nothing about a notification is unique, so a retry without a key adds a second one.")
            .changes(create),
        route("GET /campaigns/{campaign_id}/notifications", CampaignsRead)
            .named("listNotifications", "List a campaign's notifications")
            .sourced(Source::MentionedByBubbl)
            .reads(list),
        route("GET /campaigns/{campaign_id}/notifications/{notification_id}", CampaignsRead)
            .named("getNotification", "Get a notification")
            .reads(get),
        route("PATCH /campaigns/{campaign_id}/notifications/{notification_id}", CampaignsWrite)
            .named("updateNotification", "Change a notification")
            .changes(update),
        route("DELETE /campaigns/{campaign_id}/notifications/{notification_id}", CampaignsWrite)
            .named("deleteNotification", "Delete a notification")
            .changes(delete),
    ]
}

impl Patchable for NotificationInput {}

async fn create(
    tx: &mut Transaction<'_>,
    Ids([campaign]): Ids<1>,
    body: Body<NotificationInput>,
) -> Result<Created<Notification>> {
    let data = actions::create(tx, campaign, body).await?;
    Ok(Created { location: format!("{BASE}/campaigns/{campaign}/notifications/{}", data.id), data })
}

async fn list(
    reader: &mut Reader<'_>,
    Ids([campaign]): Ids<1>,
    paging: Paging,
) -> Result<Page<Notification>> {
    let page = notifications::list(reader.db, reader.workspace.id, campaign, paging).await?;
    if page.items.is_empty() {
        // An empty list and a missing campaign are different answers.
        campaigns::get(reader.db, reader.workspace.id, campaign, reader.now).await?;
    }
    Ok(page)
}

async fn get(reader: &mut Reader<'_>, Ids([campaign, id]): Ids<2>) -> Result<Data<Notification>> {
    Ok(Data { data: notifications::get(reader.db, reader.workspace.id, campaign, id).await? })
}

async fn update(
    tx: &mut Transaction<'_>,
    Ids([campaign, id]): Ids<2>,
    Patch(patch): Patch<NotificationInput>,
) -> Result<Data<Notification>> {
    Ok(Data { data: actions::update(tx, campaign, id, patch).await? })
}

async fn delete(tx: &mut Transaction<'_>, Ids([campaign, id]): Ids<2>) -> Result<NoContent> {
    actions::delete(tx, campaign, id).await.map(|()| NoContent)
}
