//! Locations: one at a time, in lists, nearby, and by import and export.

mod crud;
mod filters;
mod geometry;
mod import_columns;
mod import_degrees;
mod import_fields;
mod import_geojson;
mod import_limits;
mod import_merging;
mod import_misreading;
mod import_races;
mod import_report;
mod import_sync;
mod import_tables;
mod import_values;
mod import_wkt;
mod nearby;
mod properties;

use crate::harness::*;

fn import(workspace: &Workspace, query: &str, content_type: &str, body: impl Into<Vec<u8>>) -> Request {
    workspace.request("POST", &format!("/locations/import?{query}")).body(content_type, body)
}

fn geojson(workspace: &Workspace, query: &str, features: &[Value]) -> Request {
    let collection = json!({"type": "FeatureCollection", "features": features});
    import(workspace, query, "application/geo+json", collection.to_string())
}

#[track_caller]
fn csv(workspace: &Workspace, query: &str, text: &str) -> Reply {
    import(workspace, query, "text/csv", text).send()
}

fn feature(geometry: Value, properties: Value) -> Value {
    json!({"type": "Feature", "geometry": geometry, "properties": properties})
}

/// A Point feature that gives no warning.
fn store(id: &str) -> Value {
    feature(
        point(-2.24, 53.48),
        json!({"external_id": id, "name": format!("Store {id}"), "radius_meters": 150}),
    )
}

/// A closed ring, anticlockwise.
fn ring(west: f64, south: f64, east: f64, north: f64) -> Value {
    json!([[west, south], [east, south], [east, north], [west, north], [west, south]])
}

fn polygon(rings: Value) -> Value {
    json!({"type": "Polygon", "coordinates": rings})
}

fn reversed(ring: &Value) -> Value {
    ring.as_array().unwrap().iter().rev().cloned().collect()
}

/// One field of each location in a list, as a JSON list.
#[track_caller]
fn column(workspace: &Workspace, query: &str, field: &str) -> Value {
    workspace.all(&format!("/locations?{query}")).iter().map(|location| location[field].clone()).collect()
}

/// Every location, without what differs from one workspace to the next.
#[track_caller]
fn contents(workspace: &Workspace) -> Vec<Value> {
    let mut locations = workspace.all("/locations");
    for location in &mut locations {
        location
            .as_object_mut()
            .unwrap()
            .retain(|name, _| !["id", "created_at", "updated_at"].contains(&&**name));
    }
    locations
}

/// What a table of one row is stored as.
#[track_caller]
fn only_location(query: &str, text: &str) -> Value {
    let workspace = Workspace::new();
    let reply = csv(&workspace, query, text);
    assert_eq!(reply.json()["data"]["created"], 1, "{text}\n{}", reply.text());
    contents(&workspace).remove(0)
}

/// Created, updated, unchanged, skipped and deleted.
#[track_caller]
fn counts(reply: &Reply) -> [u64; 5] {
    let report = reply.data();
    ["created", "updated", "unchanged", "skipped", "deleted"].map(|name| report[name].as_u64().unwrap())
}

/// The count of each warning, by its code.
#[track_caller]
fn warnings(reply: &Reply) -> Value {
    let report = reply.data();
    let all = report["warnings"].as_array().unwrap().iter();
    all.map(|warning| (warning["code"].as_str().unwrap(), warning["count"].clone())).collect()
}

/// Asserts a 422 about this path alone, which says these words.
#[track_caller]
fn assert_refused(reply: Reply, path: &str, words: &str) {
    let errors = reply.expect_invalid(&[path]).json()["errors"].take();
    assert!(errors[path][0].as_str().unwrap().contains(words), "no {words:?} in {errors}");
}

/// The great-circle distance between two [longitude, latitude] pairs, by another formula than the server's.
fn meters_between(a: [f64; 2], b: [f64; 2]) -> f64 {
    let ((sin_a, cos_a), (sin_b, cos_b)) = (a[1].to_radians().sin_cos(), b[1].to_radians().sin_cos());
    let (sin, cos) = (b[0] - a[0]).to_radians().sin_cos();
    6_371_008.8
        * (cos_b * sin).hypot(cos_a * sin_b - sin_a * cos_b * cos).atan2(sin_a * sin_b + cos_a * cos_b * cos)
}

/// Asserts that a location is within a millimetre of [longitude, latitude].
#[track_caller]
fn assert_at(location: &Value, expected: [f64; 2], case: &str) {
    let center = ["longitude", "latitude"].map(|axis| location["center"][axis].as_f64().unwrap());
    assert!(meters_between(center, expected) < 0.001, "{case} is at {center:?}");
}
