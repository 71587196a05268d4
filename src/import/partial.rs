//! The ways in which a server says that a FeatureCollection is only one page of what it has.

use crate::json::raw::Json;

/// The members of a collection that can say so.
pub(super) struct Paging<'a> {
    /// ArcGIS's, at the top or under `properties`.
    pub exceeded_limit: Option<Json<'a>>,
    pub properties: Option<Json<'a>>,
    /// `numberMatched` of OGC API and WFS, or GeoServer's `totalFeatures`.
    pub total: Option<Json<'a>>,
    pub links: Option<Json<'a>>,
}

pub(super) const EXCEEDED_LIMIT: &str = "exceededTransferLimit";

impl Paging<'_> {
    /// What shows that a collection of this many features is partial, to follow "it".
    pub fn evidence(&self, features: usize) -> Option<String> {
        let says =
            |json: Option<Json>, word| json.is_some_and(|json| json.text().is_ok_and(|text| text == word));
        let nested = self.properties.and_then(|properties| properties.pick([EXCEEDED_LIMIT])[0]);
        if says(self.exceeded_limit, "true") || says(nested, "true") {
            return Some(format!("has {EXCEEDED_LIMIT}"));
        }
        match self.total.and_then(|total| total.text().ok()?.parse::<usize>().ok()) {
            Some(total) => (total > features).then(|| format!("has {features} of {total} features")),
            None => {
                let has_next = self.links?.items().any(|link| says(link.pick(["rel"])[0], "next"));
                has_next.then(|| "links to a next page".into())
            }
        }
    }
}
