//! From the bytes of a file to drafts of locations.
//!
//! `decode` makes text. `features` (GeoJSON) or `table` then hands one record at a time to a `batch`, which
//! is where the formats meet: it reads the `fields` of each record, and keeps the rules of the whole file.

mod batch;
mod cells;
mod decode;
mod features;
mod fields;
mod header;
mod likely_id;
mod options;
mod record;
mod table;
mod values;
mod warning;

use self::batch::Batch;
pub use self::batch::MAX_DRAFT_MEBIBYTES;
pub use self::options::Options;
pub use self::warning::Warning;
use crate::domain::geometry::Geometry;
use crate::domain::problems::Problems;
use crate::domain::tags::PackedTags;

pub const MAX_BODY_BYTES: usize = 64 << 20;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Format {
    GeoJson,
    Table,
}

pub fn read(
    bytes: Vec<u8>,
    charset: Option<&str>,
    format: Format,
    options: &Options,
) -> Result<File, Refusal> {
    let text = decode::decode(bytes, charset)?;
    let mut batch = Batch::new(format, options, &text);
    match format {
        Format::GeoJson => features::read(&text, options, &mut batch)?,
        Format::Table => table::read(&text, options, &mut batch)?,
    }
    batch.finish()
}

#[derive(Debug)]
pub struct File {
    /// One for each feature or row, in the file's order. One that was skipped is `None`.
    pub drafts: Vec<Option<Draft>>,
    /// West, south, east and north of the geometries that were read.
    pub bbox: Option<[f64; 4]>,
    pub warnings: Vec<Warning>,
    /// Why features or rows were skipped.
    pub errors: Problems,
}

/// What a file says about one location. What it leaves out is `None`.
#[derive(Debug, Clone)]
pub struct Draft {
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

#[derive(Debug)]
pub enum Refusal {
    /// The bytes are not text, or the text is not JSON.
    Unreadable(String),
    UnknownCharset(String),
    /// `problems` has the first 100, and `message` the total.
    Invalid {
        message: String,
        problems: Problems,
    },
}

impl Refusal {
    /// One problem that stops the reading: of the `body`, or of an option that does not suit it.
    fn of(path: impl Into<String>, message: impl Into<String>) -> Self {
        let message = message.into();
        Self::Invalid {
            problems: Problems::one(path, &message),
            message: format!("Nothing was imported. {message}"),
        }
    }
}
