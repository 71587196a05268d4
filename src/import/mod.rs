//! From the bytes of a file to drafts of locations.
//!
//! `decode` makes text. `features` (GeoJSON) or `table` then hands one record at a time to a `batch`, which
//! is where the formats meet: it reads the `fields` of each record, and keeps the rules of the whole file.

mod ahead;
mod batch;
mod decode;
mod documents;
mod draft;
mod features;
mod fields;
mod file;
mod findings;
mod inventory;
mod names;
mod options;
mod place;
mod radius;
mod record;
mod suggestions;
mod table;
mod tags;
mod values;
mod warning;

use self::batch::Batch;
pub use self::batch::MAX_DRAFT_MEBIBYTES;
pub use self::draft::Draft;
pub use self::file::File;
pub use self::inventory::Fields;
pub use self::options::{Options, Takes};
pub use self::warning::Warning;
use crate::json::problems::Problems;

pub const MAX_BODY_BYTES: usize = 64 << 20;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Format {
    GeoJson,
    Table,
}

impl Format {
    /// Of a media type without its parameters.
    pub fn of(media_type: &str) -> Option<Self> {
        match media_type {
            "application/json"
            | "application/geo+json"
            | "application/geo+json-seq"
            | "application/x-ndjson"
            | "application/jsonl" => Some(Self::GeoJson),
            "text/csv" | "text/tab-separated-values" => Some(Self::Table),
            _ => None,
        }
    }
}

pub fn read(
    mut bytes: Vec<u8>,
    charset: Option<&str>,
    format: Format,
    options: &Options,
) -> Result<File, Refusal> {
    if bytes.starts_with(b"PK\x03\x04") {
        let message = "This is a zip archive, such as an .xlsx or .kmz file or a zipped Shapefile. \
                       Save it as CSV or GeoJSON.";
        return Err(Refusal::Unreadable(message.into()));
    }
    documents::blank_separators(&mut bytes);
    let text = decode::decode(bytes, charset)?;
    let mut batch = Batch::new(format, options, &text);
    match format {
        Format::GeoJson => features::read(&text, options, &mut batch)?,
        Format::Table => table::read(&text, options, &mut batch)?,
    }
    batch.finish()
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
    pub fn of(path: impl Into<String>, message: impl Into<String>) -> Self {
        let message = message.into();
        Self::Invalid {
            problems: Problems::one(path, &message),
            message: format!("Nothing was imported. {message}"),
        }
    }
}
