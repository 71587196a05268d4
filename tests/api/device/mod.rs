//! The device API, through a test phone.

mod approval;
mod config;
mod counts;
mod crossings;
mod driven;
mod erasure;
mod events;
mod geofences;
mod installs;
mod journey;
mod parts;
mod phone;
mod pushes;
mod races;
mod rings;
mod signing;
mod walks;

pub use self::phone::Phone;
use crate::harness::*;

const NO_SUCH_ID: &str = "00000000-0000-7000-8000-000000000000";
const SOME_TIME: &str = "2030-06-01T09:00:00Z";

/// A published campaign with one notification.
struct Offer {
    /// The campaign's path.
    campaign: String,
    /// The notification's id.
    id: String,
}

impl Offer {
    /// Unless it says otherwise, a geofence campaign covers the tag `stores`.
    fn publish(workspace: &Workspace, mut campaign: Value, mut notification: Value) -> Self {
        campaign["name"] = uuid::Uuid::new_v4().to_string().into();
        if ["type", "location_tags", "location_ids"].iter().all(|field| campaign.get(field).is_none()) {
            campaign["location_tags"] = json!(["stores"]);
        }
        notification.as_object_mut().unwrap().entry("headline").or_insert("Welcome in".into());
        let campaign = workspace.add("/campaigns", campaign);
        let id = workspace.post(&format!("{campaign}/notifications"), notification).send().expect(201).id();
        workspace.post(&format!("{campaign}/publish"), json!({})).send().expect(200);
        Self { campaign, id }
    }

    fn stats(&self, workspace: &Workspace) -> Value {
        workspace.get(&format!("{}/stats", self.campaign)).data()["notifications"][0].take()
    }
}

/// Adds a location with the tag `stores`, and returns its id.
fn store(workspace: &Workspace, geometry: Value) -> String {
    let body = json!({"name": "Store", "geometry": geometry, "tags": ["stores"]});
    workspace.post("/locations", body).send().expect(201).id()
}

/// Installs a phone through the control API. Paths are under `/devices/{id}`.
fn driven(workspace: &Workspace, attributes: Value) -> Client {
    let id = workspace.control.post("/devices", attributes).send().expect(201).id();
    let mut phone = workspace.control.clone();
    phone.base += &format!("/devices/{id}");
    phone
}

#[track_caller]
fn walk(phone: &Client, path: &[(f64, f64)]) -> Value {
    phone
        .post("/move", json!({"path": {"type": "LineString", "coordinates": path}}))
        .send()
        .expect(200)
        .data()
}

/// A closed GeoJSON ring.
fn square(west: f64, south: f64, side: f64) -> Value {
    let east = west + side;
    let north = south + side;
    json!([[west, south], [east, south], [east, north], [west, north], [west, south]])
}

fn event(id: &str, kind: &str, data: Value) -> Value {
    json!({"id": id, "type": kind, "occurred_at": SOME_TIME, "data": data})
}

/// One field of each item.
fn each(items: &Value, field: &str) -> Value {
    items.as_array().unwrap().iter().map(|item| item[field].clone()).collect()
}

/// The reasons in the log entry of a request, with null for what was shown.
fn reasons(workspace: &Workspace, reply: &Reply) -> Value {
    let entry = workspace.control.get(&format!("/requests?id={}", reply.header("x-request-id").unwrap()));
    each(&entry.data()[0]["decisions"], "reason")
}

/// Until the session is dropped, every change of this device waits, in the order that they came.
fn block(phone: &Phone) -> Session {
    let mut session = Database::shared().session();
    session.run(&format!("BEGIN; SELECT 1 FROM devices WHERE id = '{}' FOR UPDATE", phone.id));
    session
}
