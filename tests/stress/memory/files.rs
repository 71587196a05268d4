//! Bodies that are as hard on memory as the limits allow.

use std::f64::consts::TAU;

const UPLOAD_LIMIT: usize = 64 << 20;
const POINT: &str = r#"{"type":"Point","coordinates":[1.5,2.5]}"#;

pub fn nested([open, core, close]: [&str; 3], depth: usize) -> String {
    [&open.repeat(depth), core, &close.repeat(depth)].concat()
}

/// Each five bytes become a map of their own.
pub fn swelling_json(objects: usize) -> String {
    format!(
        r#"{{"metadata":{{"list":[{}]}}}}"#,
        vec![nested([r#"{"":"#, "0", "}"], 100); objects / 100].join(",")
    )
}

pub fn feature(geometry: &str, properties: &str) -> String {
    format!(r#"{{"type":"Feature","geometry":{geometry},"properties":{{{properties}}}}}"#)
}

fn collection(features: &str) -> String {
    format!(r#"{{"type":"FeatureCollection","features":[{features}]}}"#)
}

/// As many items as an import may have, or as fit.
fn fill(item: impl Fn(usize) -> String, separator: &str) -> String {
    let mut length = 10_000;
    let items = (0..100_000).map(item).take_while(|item| {
        length += item.len() + separator.len();
        length < UPLOAD_LIMIT
    });
    items.collect::<Vec<_>>().join(separator)
}

fn features(geometry: &str, id_length: usize, properties: &str) -> String {
    let feature = |at| feature(geometry, &format!(r#""external_id":"{at:0id_length$}",{properties}"#));
    collection(&fill(feature, ","))
}

fn polygon() -> String {
    let vertex = |at: u32| f64::from(at % 25_000) * TAU / 25_000.0;
    let ring: Vec<_> = (0..=25_000).map(vertex).map(|angle| [angle.cos() / 9.0, angle.sin() / 9.0]).collect();
    format!(r#"{{"type":"Polygon","coordinates":[{}]}}"#, serde_json::to_string(&ring).unwrap())
}

fn text(name: &str, length: usize) -> String {
    format!(r#""{name}":"{}""#, "x".repeat(length))
}

/// With the longest ids and names.
pub fn points() -> String {
    features(POINT, 255, &[text("name", 255), text("note", 30)].join(","))
}

pub fn polygons() -> String {
    features(&polygon(), 1, &text("name", 10))
}

pub fn metadata() -> String {
    features(POINT, 1, &text("note", 65_000))
}

pub fn tags() -> String {
    let tags: Vec<String> = (0..20).map(|at| format!("{at:025}")).collect();
    features(POINT, 1, &format!(r#""tags":"{}""#, tags.join(",")))
}

/// Each row's metadata repeats the header, so these two come close to the limit on what a file swells to.
pub fn wide_table() -> String {
    let header: String = (0..40).map(|at| format!(",c{at}")).collect();
    let cells = ",123456789012345".repeat(40);
    format!("external_id,lat,lon{header}\n{}", fill(|at| format!("{at},2.5,1.5{cells}"), "\n"))
}

pub fn long_header() -> String {
    let header: String = (0..100).map(|at| format!(",{at:0250}")).collect();
    let rows: String = (0..3700).map(|at| format!("{at},2,1\n")).collect();
    format!("external_id,lat,lon{header}\n{rows}")
}

/// Each has the most vertices and nearly the most metadata.
pub fn largest_locations(count: usize) -> String {
    let properties = format!(r#""name":"Largest",{}"#, text("note", 65_000));
    collection(&vec![feature(&polygon(), &properties); count].join(","))
}
