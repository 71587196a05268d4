//! The import's readers, taken by path so that the fuzzer builds without the server, and what must hold for
//! any input.

#[path = "../../src/domain"]
pub mod domain {
    pub mod external_id;
    pub mod geometry;
    pub mod metadata;
    pub mod tags;
    pub mod text;
}
#[path = "../../src/json"]
pub mod json {
    pub mod problems;
    pub mod raw;
}
#[path = "../../src/import/mod.rs"]
pub mod import;

use geo::CoordsIter;
use serde_json::json;

use crate::domain::geometry::{DEFAULT_RADIUS, Footprint, Position};
use crate::import::{Draft, Format, Options};

/// Reads the input without a panic, and checks every location that comes of it.
pub fn check(bytes: &[u8], format: Format) {
    let skipping = Options::from_query(&[("on_error".into(), "skip".into())]).unwrap();
    let Ok(file) = import::read(bytes.to_vec(), None, format, &skipping) else { return };
    assert_eq!(
        file.findings.listed.is_empty(),
        file.drafts.iter().all(Option::is_some),
        "a skip needs a reason"
    );
    assert!(file.findings.listed.iter().all(|(_, message)| !message.contains('\0')));
    for draft in file.drafts.iter().flatten() {
        check_enclosure(&footprint(draft));
        check_round_trip(draft);
    }
}

fn footprint(draft: &Draft) -> Footprint {
    draft.geometry.clone().into_footprint(draft.radius_meters.unwrap_or(DEFAULT_RADIUS))
}

fn check_enclosure(footprint: &Footprint) {
    assert!(footprint.center.longitude.abs() <= 180.0 && footprint.center.latitude.abs() <= 90.0);
    assert!(footprint.bounds.west <= footprint.bounds.east);
    for vertex in footprint.polygons().iter().flat_map(CoordsIter::coords_iter) {
        let vertex = Position { latitude: vertex.y, longitude: vertex.x };
        assert!(footprint.center.meters_to(vertex) <= f64::from(footprint.radius_meters));
    }
}

/// A location written as the export writes it must be read back the same.
fn check_round_trip(draft: &Draft) {
    let exported = format!(
        r#"{{"type": "Feature", "geometry": {}, "properties":
            {{"external_id": {}, "name": {}, "radius_meters": {}, "tags": {}, "metadata": {}}}}}"#,
        serde_json::to_string(&footprint(draft).geojson()).unwrap(),
        json!(draft.external_id),
        json!(draft.name),
        json!(draft.radius_meters),
        json!(draft.tags.as_ref().map(|tags| tags.to_vec())),
        draft.metadata
    );
    let file = import::read(exported.into_bytes(), None, Format::GeoJson, &Options::default()).unwrap();
    assert_eq!(file.drafts.iter().flatten().map(content).collect::<Vec<_>>(), [content(draft)]);
}

/// All of a draft but its place in the file.
fn content(draft: &Draft) -> String {
    let Draft { external_id, name, geometry, radius_meters, tags, metadata, .. } = draft;
    format!("{:?}", (external_id, name, geometry, radius_meters, tags, metadata))
}
