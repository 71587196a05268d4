//! Reads GeoJSON, one feature at a time.

use std::iter;

use super::ahead::for_each_made_ahead;
use super::batch::Batch;
use super::documents::{self, SEND};
use super::fields::{FEATURE_ID, FieldNames};
use super::place::{Part, Place, Problem};
use super::record::{Property, Record};
use super::{Options, Refusal};
use crate::domain::geometry::{Geometry, check_crs};
use crate::domain::metadata::{self, Member, Value};
use crate::json::raw::{Json, Kind};

const EXCEEDED_LIMIT: &str = "exceededTransferLimit";
/// After the first three come the ways in which ArcGIS, OGC API, WFS and GeoServer say that there are more pages.
const MEMBERS: [&str; 8] =
    ["type", "features", "crs", EXCEEDED_LIMIT, "properties", "numberMatched", "totalFeatures", "links"];

pub(super) fn read(text: &str, options: &Options, batch: &mut Batch) -> Result<(), Refusal> {
    let (document, later_lines) = documents::split(text)?;
    if let Some((option, _)) = options.columns().next() {
        let message = "This is for tables. A feature's place is its geometry, so leave it out.";
        return Err(Refusal::of(option, message));
    }
    let [kind, features, crs, paging @ ..] = document.pick(MEMBERS);
    check_crs(crs).map_err(|message| Refusal::of("body", message))?;

    match kind.and_then(|kind| kind.text().ok()).as_deref() {
        Some("FeatureCollection") => {
            let no_list =
                || Refusal::of("body", format!("The collection has no list of \"features\". {SEND}"));
            let features = features.filter(|list| list.kind() == Kind::List).ok_or_else(no_list)?;
            let count = add_all(features.items().map(Ok), options, batch)?;
            batch.partial = evidence_of_more(paging, count);
            Ok(())
        }
        Some("Feature") => add_all(iter::once(Ok(document)).chain(later_lines), options, batch).map(drop),
        Some(
            "Point" | "MultiPoint" | "Polygon" | "MultiPolygon" | "LineString" | "MultiLineString"
            | "GeometryCollection",
        ) => {
            let geometry = geometry(Some(document), None);
            batch.add(Record { place: Place::Feature(0), geometry, properties: Vec::new() })
        }
        Some("Topology") => {
            Err(Refusal::of("body", "This is TopoJSON. Convert it with `ogr2ogr out.geojson in.json`."))
        }
        _ => Err(Refusal::of("body", format!("This is JSON, but not GeoJSON: {document}. {SEND}"))),
    }
}

/// What shows that a collection of this many features is only one page, to follow "it".
fn evidence_of_more(paging: [Option<Json>; 5], features: usize) -> Option<String> {
    let [exceeded_limit, properties, matched, total, links] = paging;
    let nested = properties.and_then(|properties| properties.pick([EXCEEDED_LIMIT])[0]);
    if says(exceeded_limit, "true") || says(nested, "true") {
        return Some(format!("has {EXCEEDED_LIMIT}"));
    }
    match matched.or(total).and_then(|total| total.text().ok()?.parse::<usize>().ok()) {
        Some(total) => (total > features).then(|| format!("has {features} of {total} features")),
        None => {
            let has_next = links?.items().any(|link| says(link.pick(["rel"])[0], "next"));
            has_next.then(|| "links to a next page".into())
        }
    }
}

fn says(json: Option<Json>, word: &str) -> bool {
    json.is_some_and(|json| json.text().is_ok_and(|text| text == word))
}

/// Returns how many there were.
fn add_all<'a>(
    features: impl Iterator<Item = Result<Json<'a>, Refusal>> + Send,
    options: &Options,
    batch: &mut Batch,
) -> Result<usize, Refusal> {
    let mut names = FieldNames::new(options);
    let mut id_role = names.role(FEATURE_ID);
    id_role.is_feature_id = true;
    let features = features.map(|json| json.map(|json| (read_feature(json), json.source().len())));
    let mut count = 0;
    for_each_made_ahead(features, |read| {
        let place = Place::Feature(count);
        count += 1;
        let Feature { id, geometry, members } = match read {
            Ok(feature) => feature,
            Err(problem) => return batch.reject(place, problem),
        };
        let id = id.map(|id| Property { name: FEATURE_ID.into(), role: id_role, value: Value::Json(id) });
        let properties = members.into_iter().enumerate().map(|(at, (name, value))| {
            let role = names.role_at(at, &name, |name| batch.note_name(name));
            Property { name, role, value }
        });
        let properties = id.into_iter().chain(properties).collect();
        batch.add(Record { place, geometry, properties })
    })?;
    Ok(count)
}

struct Feature<'a> {
    id: Option<Json<'a>>,
    geometry: Result<Geometry, Vec<Problem>>,
    members: Vec<Member<'a>>,
}

fn read_feature(feature: Json<'_>) -> Result<Feature<'_>, Problem> {
    let [kind, shape, properties, id, crs] = feature.pick(["type", "geometry", "properties", "id", "crs"]);
    if !says(kind, "Feature") {
        let example = r#"{"type": "Feature", "geometry": {...}, "properties": {...}}"#;
        let found = kind.map_or_else(|| feature.to_string(), |kind| format!("the type {kind}"));
        return Err((Part::Whole, format!("Found {found} where a Feature belongs. Send {example}.")));
    }
    let members = match properties {
        None => Ok(Vec::new()),
        Some(object) if object.kind() == Kind::Object => metadata::members(object),
        Some(other) => Err(format!("The properties cannot be {other}. Send an object, or null.")),
    };
    let members = members.map_err(|message| (Part::Named("properties"), message))?;
    Ok(Feature { id, geometry: geometry(shape, crs), members })
}

fn geometry(shape: Option<Json>, crs: Option<Json>) -> Result<Geometry, Vec<Problem>> {
    let missing = || "The feature has no geometry. Give it a Point, Polygon or MultiPolygon.".to_owned();
    check_crs(crs)
        .and_then(|()| Geometry::from_json(shape.ok_or_else(missing)?))
        .map_err(|message| vec![(Part::Named("geometry"), message)])
}
