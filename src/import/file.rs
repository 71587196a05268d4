//! What a file comes to once it is read.

use super::fields::Field;
use super::findings::Findings;
use super::record::{Part, Place};
use super::{Fields, Refusal, Warning};
use crate::domain::geometry::{Bounds, Geometry};
use crate::domain::tags::PackedTags;

#[derive(Debug)]
pub struct File {
    /// One for each feature or row, in the file's order. One that was skipped is `None`.
    pub drafts: Vec<Option<Draft>>,
    pub warnings: Vec<Warning>,
    /// Why features or rows were skipped.
    pub findings: Findings,
    pub fields: Fields,
    pub available_fields: Vec<String>,
    /// What to suggest as `name_field` and `radius_field`.
    pub likely_name: Option<String>,
    pub likely_radius: Option<String>,
}

impl File {
    /// Skips or refuses the drafts whose tags `check` objects to, as if the reading had. It is given each index.
    pub fn check_tags(&mut self, check: impl Fn(usize, &Draft) -> Result<(), String>) -> Result<(), Refusal> {
        for (at, slot) in self.drafts.iter_mut().enumerate() {
            if let Some(draft) = slot
                && let Err(message) = check(at, draft)
            {
                self.findings.add(draft.place, [(Part::Field(Field::Tags), message)]);
                *slot = None;
            }
        }
        self.findings.refuse_unless_skipping()
    }

    /// West, south, east and north of the drafts.
    pub fn bbox(&self) -> Option<[f64; 4]> {
        let extents = self.drafts.iter().flatten().map(|draft| extent(&draft.geometry));
        extents.reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])])
    }
}

/// What a file says about one location. What it leaves out is `None`.
#[derive(Debug, Clone)]
pub struct Draft {
    pub(super) place: Place,
    pub external_id: Option<String>,
    pub name: Option<String>,
    pub geometry: Geometry,
    /// Never set for a polygon.
    pub radius_meters: Option<i32>,
    /// The file's own, without those of the `tags` option.
    pub tags: Option<PackedTags>,
    /// In the spelling of [`crate::domain::metadata`].
    pub metadata: String,
}

impl Draft {
    /// The name for a new location that has none: its id, or else its latitude and longitude.
    pub fn fallback_name(&self) -> String {
        let center = self.geometry.center();
        self.external_id.clone().unwrap_or_else(|| format!("{:.5}, {:.5}", center.latitude, center.longitude))
    }
}

fn extent(geometry: &Geometry) -> [f64; 4] {
    match geometry {
        Geometry::Point(at) => [at.longitude, at.latitude, at.longitude, at.latitude],
        Geometry::Polygon(outline) => match outline.bounds {
            Bounds { west, south, east, north } if west < -180.0 || east > 180.0 => {
                [-180.0, south, 180.0, north]
            }
            Bounds { west, south, east, north } => [west, south, east, north],
        },
    }
}
