//! Whole examples of the main resources. A test checks each against its schema.

use serde_json::{Value, json};

use crate::json::schemas::Schemas;

const CAMPAIGN_ID: &str = "01a5c8e2-3f10-7b42-9d6e-5c1f0a7b3e21";
const LOCATION_ID: &str = "01a5c8e1-9a77-7c03-b2f4-8e6d1c5a9f30";
const TIME: &str = "2030-06-01T09:00:00Z";

pub fn add_to(schemas: &mut Schemas) {
    let examples = json!({
        "Campaign": {
            "id": CAMPAIGN_ID, "name": "Spring sale", "description": null, "type": "geofence", "status": "paused",
            "starts_at": null, "ends_at": null, "location_ids": [], "location_tags": ["stores"], "segments": [],
            "quiet_hours": {"start": "22:00", "end": "07:00"}, "notifications_count": 1, "created_at": TIME, "updated_at": TIME,
        },
        "Notification": {
            "id": "01a5c8e2-77d4-7e19-a3b8-2f9c6d0e4a55", "campaign_id": CAMPAIGN_ID, "headline": "Welcome in",
            "body": "Everything is 20% off today.", "type": "message", "media": null, "survey": null, "trigger": "enter",
            "cta": {"label": "See offers", "url": "myapp://offers"}, "send_at": null, "cooldown_seconds": 86400,
            "max_triggers": null, "created_at": TIME, "updated_at": TIME,
        },
        "Location": {
            "id": LOCATION_ID, "name": "Market Street", "external_id": "store-001", "shape": "circle", "radius_meters": 150,
            "geometry": {"type": "Point", "coordinates": [-2.2446, 53.4808]}, "center": {"latitude": 53.4808, "longitude": -2.2446},
            "tags": ["stores"], "metadata": {"floor": 2}, "created_at": TIME, "updated_at": TIME,
        },
        "FeatureCollection": {"type": "FeatureCollection", "features": [{
            "type": "Feature", "geometry": {"type": "Point", "coordinates": [-2.2446, 53.4808]},
            "properties": {"external_id": "store-001", "name": "Market Street", "radius_meters": 150},
        }]},
        "ImportReport": {
            "created": 1, "updated": 0, "unchanged": 0, "skipped": 0, "deleted": 0, "dry_run": false,
            "location_ids": [LOCATION_ID], "bbox": [-2.2446, 53.4808, -2.2446, 53.4808], "warnings": [], "errors": {},
            "fields": {"external_id": "external_id", "name": "name", "latitude": null, "longitude": null, "radius_meters": "radius_meters"},
            "available_fields": ["external_id", "name", "radius_meters"],
        },
        "Audit": {"ok": true, "findings": []},
    });
    for (name, schema) in &mut schemas.0 {
        if let Some(example @ Value::Object(_)) = examples.get(name) {
            schema["example"] = example.clone();
        }
    }
}
