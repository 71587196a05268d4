//! What a phone at a point would be shown, and why. Asking uses up no cooldown and counts as no delivery.

use serde_json::json;

use super::{data, route};
use crate::api::operation::Operation;
use crate::api::reply::Reply;
use crate::api::request::Call;
use crate::domain::device::decision::Recipient;
use crate::domain::error::{Error, Result};
use crate::domain::location::Location;
use crate::queries::decisions::{self, Phone, Verdict};

pub fn operations() -> Vec<Operation> {
    vec![route("GET /workspaces/{workspace_id}/map/phone").reads(preview)]
}

async fn preview(call: &Call) -> Result<Reply> {
    let query = call.query()?;
    let (point, trigger) = (query.position()?, query.choice("trigger")?.unwrap_or_default());
    let phone = match query.id("device_id")? {
        Some(id) => Phone::Device(id),
        None => Phone::Imagined(recipient(query.text("segments"), query.text("timezone"))?),
    };
    let found = call.read(async |db| {
        decisions::at_point(db, call.workspace_id(), phone, point, trigger, call.now()).await
    });
    data(&found.await?.iter().map(describe).collect::<Vec<_>>())
}

fn recipient(segments: Option<String>, timezone: Option<String>) -> Result<Recipient> {
    let unknown = |_| Error::invalid("timezone", "Send an IANA name, such as Europe/London.");
    Ok(Recipient {
        segments: segments.iter().flat_map(|list| list.split(',')).map(|name| name.trim().into()).collect(),
        timezone: timezone.map(|name| name.parse()).transpose().map_err(unknown)?.unwrap_or_default(),
        ..Recipient::default()
    })
}

fn describe((location, verdicts): &(Location, Vec<Verdict>)) -> serde_json::Value {
    let verdicts = verdicts.iter().map(|Verdict { campaign, notification, decision }| {
        let campaign = json!({"id": campaign.id, "name": campaign.content.name, "status": campaign.status});
        json!({"campaign": campaign, "notification": notification, "reason": decision.reason})
    });
    let Location { id, content, .. } = location;
    json!({"id": id, "name": content.name, "tags": content.tags, "verdicts": verdicts.collect::<Vec<_>>()})
}
