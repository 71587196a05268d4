//! The export reads a page, gives the connection back, and sends the page. So a slow reader holds
//! nothing, and memory does not grow with the workspace.

use std::rc::Rc;

use bytes::Bytes;
use futures_util::{StreamExt, stream};
use serde::Serialize;
use serde_json::value::RawValue;
use uuid::Uuid;

use super::route;
use crate::api::arguments::Query;
use crate::api::docs::Docs;
use crate::api::operation::Operation;
use crate::api::reply::{IntoReply, Parts, Reply, enclosed};
use crate::api::request::Call;
use crate::domain::error::{Error, Result};
use crate::domain::geometry::GeoJson;
use crate::domain::location::{Location, LocationFilter};
use crate::domain::page::Paging;
use crate::domain::token::Scope::LocationsRead;
use crate::queries::locations::Listing;

const GEOJSON: &str = "application/geo+json";
/// Each page is sized by the one before to be about this long.
const PAGE_BYTES: usize = 256 << 10;

pub fn operations() -> Vec<Operation> {
    vec![
        route("GET /locations/export", LocationsRead)
            .named("exportLocations", "Export locations as a GeoJSON FeatureCollection")
            .described("Importing the file again leaves every location that has an `external_id` unchanged.")
            .answers(export),
    ]
}

struct Export(Parts);

impl IntoReply for Export {
    fn declare(docs: &mut Docs) {
        docs.answer_features(GEOJSON);
    }

    fn into_reply(self) -> Result<Reply> {
        Ok(Reply::stream(GEOJSON, self.0))
    }
}

async fn export(call: Rc<Call>, Query(filter): Query<LocationFilter>) -> Result<Export> {
    let listing = call
        .read(async |reader| Listing::new(reader.db, reader.workspace.id, filter, reader.now).await)
        .await?;
    let start = (call, listing, Some(Paging { after: None, limit: 16 }));
    let pages = stream::try_unfold(start, async |(call, listing, paging)| {
        let Some(paging) = paging else { return Ok(None) };
        let page = call.read(async |reader| listing.page(reader.db, paging).await).await?;
        let chunk = write_features(&page.items, paging.after.is_none())?;
        let next = paging.following(&page).map(|next| Paging {
            limit: (paging.limit * PAGE_BYTES / chunk.len()).clamp(1, 4 * paging.limit),
            ..next
        });
        Ok(Some((chunk, (call, listing, next))))
    });
    enclosed(r#"{"type":"FeatureCollection","features":["#, pages.boxed_local(), "\n]}\n").await.map(Export)
}

#[derive(Serialize)]
#[serde(tag = "type")]
struct Feature<'a> {
    id: Uuid,
    geometry: GeoJson,
    properties: Properties<'a>,
}

#[derive(Serialize)]
struct Properties<'a> {
    external_id: Option<&'a str>,
    name: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    radius_meters: Option<i32>,
    tags: &'a [String],
    metadata: &'a RawValue,
}

fn write_features(locations: &[Location], is_first_page: bool) -> Result<Bytes> {
    let mut chunk = Vec::new();
    for (at, Location { id, content, .. }) in locations.iter().enumerate() {
        chunk.extend(if is_first_page && at == 0 { "\n" } else { ",\n" }.as_bytes());
        let properties = Properties {
            external_id: content.external_id.as_deref(),
            name: &content.name,
            radius_meters: content.footprint.circle_radius(),
            tags: &content.tags,
            metadata: serde_json::from_str(&content.metadata).map_err(Error::bug)?,
        };
        let feature = Feature { id: *id, geometry: content.footprint.geojson(), properties };
        serde_json::to_writer(&mut chunk, &feature).map_err(Error::bug)?;
    }
    Ok(chunk.into())
}
