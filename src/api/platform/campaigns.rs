use super::{BASE, route};
use crate::actions::campaigns as actions;
use crate::api::openapi::Parameter;
use crate::api::operation::Operation;
use crate::api::query::paging_parameters;
use crate::api::reply::{Created, Data, NoContent};
use crate::api::request::Call;
use crate::domain::campaign::{Campaign, CampaignFilter, CampaignInput, CampaignStatus, CampaignType};
use crate::domain::device::stats::CampaignStats;
use crate::domain::error::Result;
use crate::domain::page::Page;
use crate::domain::token::Scope::{CampaignsRead, CampaignsWrite};
use crate::idempotency::Transaction;
use crate::json::input;
use crate::queries;
use crate::store::campaigns;

pub fn operations() -> Vec<Operation> {
    vec![
        route("POST /campaigns", CampaignsWrite)
            .named("createCampaign", "Create a campaign, paused")
            .body::<CampaignInput>()
            .changes(create),
        route("GET /campaigns", CampaignsRead)
            .named("listCampaigns", "List campaigns")
            .query([
                Parameter::choice::<CampaignStatus>("status", "Only those with this status."),
                Parameter::choice::<CampaignType>("type", "Only those of this type."),
                Parameter::text("name", "The whole name, compared as for uniqueness."),
                Parameter::text("search", "Part of the name, in any case."),
            ])
            .query(paging_parameters())
            .reads(list),
        route("GET /campaigns/{campaign_id}", CampaignsRead)
            .named("getCampaign", "Get a campaign")
            .reads(get),
        route("PATCH /campaigns/{campaign_id}", CampaignsWrite)
            .named("updateCampaign", "Change a campaign")
            .patch_body::<CampaignInput>(&["type"])
            .changes(update),
        route("DELETE /campaigns/{campaign_id}", CampaignsWrite)
            .named("deleteCampaign", "Delete a campaign and its notifications")
            .changes(delete),
        route("POST /campaigns/{campaign_id}/publish", CampaignsWrite)
            .named("publishCampaign", "Publish a campaign")
            .described("Changes nothing if the campaign is not paused.")
            .safe_to_repeat()
            .changes(async |tx, call| set_paused(tx, call, false).await),
        route("POST /campaigns/{campaign_id}/pause", CampaignsWrite)
            .named("pauseCampaign", "Pause a campaign")
            .described("Changes nothing if the campaign is paused.")
            .safe_to_repeat()
            .changes(async |tx, call| set_paused(tx, call, true).await),
        route("GET /campaigns/{campaign_id}/stats", CampaignsRead)
            .named("getCampaignStats", "Count what devices were shown, did and answered")
            .reads(stats),
    ]
}

async fn create(tx: &mut Transaction<'_>, call: &Call) -> Result<Created<Campaign>> {
    let data = actions::create(tx, call.object()?).await?;
    Ok(Created { location: format!("{BASE}/campaigns/{}", data.id), data })
}

async fn list(call: &Call) -> Result<Page<Campaign>> {
    let query = call.query()?;
    let filter = CampaignFilter {
        status: query.choice("status")?,
        r#type: query.choice("type")?,
        name: query.text("name"),
        search: query.text("search"),
    };
    let paging = query.paging()?;
    call.read(async |db| campaigns::list(db, call.workspace_id(), &filter, paging, call.now()).await).await
}

async fn get(call: &Call) -> Result<Data<Campaign>> {
    let id = call.id("campaign")?;
    Ok(Data {
        data: call.read(async |db| campaigns::get(db, call.workspace_id(), id, call.now()).await).await?,
    })
}

async fn stats(call: &Call) -> Result<Data<CampaignStats>> {
    let id = get(call).await?.data.id;
    Ok(Data {
        data: call.read(async |db| queries::stats::of_campaign(db, call.workspace_id(), id).await).await?,
    })
}

async fn update(tx: &mut Transaction<'_>, call: &Call) -> Result<Data<Campaign>> {
    Ok(Data { data: actions::update(tx, call.id("campaign")?, call.object()?).await? })
}

async fn delete(tx: &mut Transaction<'_>, call: &Call) -> Result<NoContent> {
    actions::delete(tx, call.id("campaign")?).await?;
    Ok(NoContent)
}

async fn set_paused(tx: &mut Transaction<'_>, call: &Call, paused: bool) -> Result<Data<Campaign>> {
    let id = call.id("campaign")?;
    input::expect_no_fields(call.object()?)?;
    Ok(Data { data: actions::set_paused(tx, id, paused).await? })
}
