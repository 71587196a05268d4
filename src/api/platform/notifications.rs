use super::{BASE, route};
use crate::actions::notifications as actions;
use crate::api::operation::Operation;
use crate::api::query::paging_parameters;
use crate::api::reply::{Created, Data, NoContent};
use crate::api::request::Call;
use crate::domain::error::Result;
use crate::domain::notification::{Notification, NotificationInput};
use crate::domain::page::Page;
use crate::domain::token::Scope::{CampaignsRead, CampaignsWrite};
use crate::idempotency::Transaction;
use crate::store::{campaigns, notifications};

pub fn operations() -> Vec<Operation> {
    vec![
        route("POST /campaigns/{campaign_id}/notifications", CampaignsWrite)
            .named("createNotification", "Add a notification to a campaign")
            .described("Nothing about a notification is unique, so a retry without a key adds a second one.")
            .body::<NotificationInput>()
            .changes(create),
        route("GET /campaigns/{campaign_id}/notifications", CampaignsRead)
            .named("listNotifications", "List a campaign's notifications")
            .query(paging_parameters())
            .reads(list),
        route("GET /campaigns/{campaign_id}/notifications/{notification_id}", CampaignsRead)
            .named("getNotification", "Get a notification")
            .reads(get),
        route("PATCH /campaigns/{campaign_id}/notifications/{notification_id}", CampaignsWrite)
            .named("updateNotification", "Change a notification")
            .patch_body::<NotificationInput>(&[])
            .changes(update),
        route("DELETE /campaigns/{campaign_id}/notifications/{notification_id}", CampaignsWrite)
            .named("deleteNotification", "Delete a notification")
            .changes(delete),
    ]
}

async fn create(tx: &mut Transaction<'_>, call: &Call) -> Result<Created<Notification>> {
    let data = actions::create(tx, call.id("campaign")?, call.object()?).await?;
    Ok(Created { location: format!("{BASE}/campaigns/{}/notifications/{}", data.campaign_id, data.id), data })
}

async fn list(call: &Call) -> Result<Page<Notification>> {
    let (workspace, campaign, paging) = (call.workspace_id(), call.id("campaign")?, call.query()?.paging()?);
    call.read(async |db| {
        let page = notifications::list(db, workspace, campaign, paging).await?;
        if page.items.is_empty() {
            // An empty list and a missing campaign are different answers.
            campaigns::get(db, workspace, campaign, call.now()).await?;
        }
        Ok(page)
    })
    .await
}

async fn get(call: &Call) -> Result<Data<Notification>> {
    let (campaign, id) = (call.id("campaign")?, call.id("notification")?);
    Ok(Data {
        data: call.read(async |db| notifications::get(db, call.workspace_id(), campaign, id).await).await?,
    })
}

async fn update(tx: &mut Transaction<'_>, call: &Call) -> Result<Data<Notification>> {
    Ok(Data {
        data: actions::update(tx, call.id("campaign")?, call.id("notification")?, call.object()?).await?,
    })
}

async fn delete(tx: &mut Transaction<'_>, call: &Call) -> Result<NoContent> {
    actions::delete(tx, call.id("campaign")?, call.id("notification")?).await?;
    Ok(NoContent)
}
