//! The `crs` member, which RFC 7946 dropped but GDAL, PostGIS and ArcGIS still write.

use crate::json::raw::Json;

pub(super) const REPROJECT: &str = "Convert the file with `ogr2ogr -t_srs EPSG:4326 out.geojson in.geojson`, \
    adding `-s_srs` and the source's EPSG code if the file does not name it.";

/// Accepts the many spellings of WGS 84 degrees, and nothing else.
pub fn check_crs(crs: Option<Json>) -> Result<(), String> {
    let Some(crs) = crs else { return Ok(()) };
    let [properties] = crs.pick(["properties"]);
    let name =
        properties.and_then(|p| p.pick(["name", "code", "href"]).into_iter().flatten().next()).unwrap_or(crs);
    if names_wgs84(&name.text()?) {
        Ok(())
    } else {
        Err(format!("The crs is {name}, but coordinates must be WGS 84 degrees. {REPROJECT}"))
    }
}

fn names_wgs84(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    let mut words = name.split(|c: char| !c.is_ascii_alphanumeric());
    matches!(name.as_str(), "crs:84" | "wgs84" | "wgs 84")
        || words.any(|word| matches!(word, "crs84" | "crs84h" | "4326" | "epsg4326" | "4979"))
}
