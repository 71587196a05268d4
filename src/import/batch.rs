//! Gathers the records of a file, and keeps the rules that are about the file as a whole.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use xxhash_rust::xxh3::xxh3_128;

use super::fields::Field;
use super::findings::Findings;
use super::inventory::Inventory;
use super::names::listed;
use super::place::{Part, Place, Problem};
use super::record::Record;
use super::suggestions::Suggestions;
use super::{Draft, File, Format, MAX_BODY_BYTES, Options, Refusal, Warning};
use crate::domain::geometry::{Geometry, Position};
use crate::domain::tags::PackedTags;
use crate::json::raw::abridged;

const MAX_LOCATIONS: usize = 100_000;
/// The body's limit is not enough, since a table's header is repeated in the metadata of every row.
pub const MAX_DRAFT_MEBIBYTES: usize = 96;

pub(super) struct Batch<'o> {
    format: Format,
    options: &'o Options,
    drafts: Vec<Option<Draft>>,
    draft_bytes: usize,
    /// Where each id is first used, and the index of that draft until a repeat drops it. The key is a digest
    /// of the id, too long for two to share by chance.
    ids: HashMap<u128, (Place, Option<usize>)>,
    findings: Findings,
    /// The fields that an option names, until a record has them.
    unmatched: Vec<Field>,
    has_records: bool,
    inventory: Inventory,
    suggestions: Suggestions,
    /// What shows that the file is only a part of its source.
    pub partial: Option<String>,
    /// What the reader of the format has to warn of.
    pub noticed: Vec<Warning>,
    metadata_overrides: usize,
    scratch: String,
}

impl<'o> Batch<'o> {
    pub fn new(format: Format, options: &'o Options, text: &str) -> Self {
        Self {
            format,
            options,
            // No file has more records than bytes. Unused room costs nothing, and growing would copy them all.
            drafts: Vec::with_capacity(text.len().min(MAX_LOCATIONS)),
            // Text that decoding has swollen beyond the largest body leaves less room.
            draft_bytes: text.len().saturating_sub(MAX_BODY_BYTES),
            ids: HashMap::new(),
            findings: Findings::new(options),
            unmatched: Field::ALL.into_iter().filter(|field| field.option_in(options).is_some()).collect(),
            has_records: false,
            inventory: Inventory::default(),
            suggestions: Suggestions::new(),
            partial: None,
            noticed: Vec::new(),
            metadata_overrides: 0,
            scratch: String::new(),
        }
    }

    /// Takes the name of a column or property, before any record that has it.
    pub fn note_name(&mut self, name: &str) {
        if self.inventory.add(name) {
            self.suggestions.consider(name);
        }
    }

    pub fn note_coordinates(&mut self, latitude: &str, longitude: &str) {
        self.inventory.fields.latitude = Some(latitude.into());
        self.inventory.fields.longitude = Some(longitude.into());
    }

    pub fn add(&mut self, record: Record) -> Result<(), Refusal> {
        let chosen = record.choose();
        self.has_records = true;
        self.unmatched
            .retain(|&field| record.properties.iter().all(|found| found.role.rank(field).is_none()));
        self.suggestions.watch(&record);
        self.inventory.note_use(&record, chosen);
        self.scratch.clear();
        let place = record.place;
        let name_bytes: usize = record.properties.iter().map(|property| property.name.len()).sum();
        let reading = record.read(chosen, self.options, &mut self.scratch);
        self.metadata_overrides += usize::from(reading.overrides_metadata);
        // A record counts even when it is refused, which bounds the time as well as the memory.
        self.draft_bytes += match &reading.draft {
            Ok(draft) => self.scratch.len() + bytes_beside_metadata(draft),
            Err(_) => self.scratch.len().max(name_bytes),
        };
        let is_first_use = reading.external_id().is_none_or(|id| self.claim(id, place));
        let draft = reading.draft.map_err(|problems| self.findings.add(place, problems)).ok();
        self.push(draft.filter(|_| is_first_use))
    }

    /// Counts a feature or row that is too broken to be a record.
    pub fn reject(&mut self, place: Place, problem: Problem) -> Result<(), Refusal> {
        self.findings.add(place, [problem]);
        self.push(None)
    }

    /// False if the id has been used before. Nothing says which of the two is right, so both are dropped.
    fn claim(&mut self, id: &str, place: Place) -> bool {
        let mut used = match self.ids.entry(xxh3_128(id.as_bytes())) {
            Entry::Occupied(used) => used,
            Entry::Vacant(unused) => {
                unused.insert((place, Some(self.drafts.len())));
                return true;
            }
        };
        let id = abridged(id);
        let (first, index) = used.get_mut();
        let message = format!("The id \"{id}\" is at both {first} and {place}. Give each its own id.");
        if let Some(index) = index.take() {
            self.drafts[index] = None;
            self.findings.add(*first, [(Part::Field(Field::Id), message.clone())]);
        }
        self.findings.add(place, [(Part::Field(Field::Id), message)]);
        false
    }

    fn push(&mut self, draft: Option<Draft>) -> Result<(), Refusal> {
        if self.drafts.len() == MAX_LOCATIONS {
            return Err(Refusal::of("body", "An import may have up to 100,000 locations. Split the file."));
        }
        if self.draft_bytes > MAX_DRAFT_MEBIBYTES << 20 {
            let message = format!(
                "The locations and their metadata come to more than the limit of {MAX_DRAFT_MEBIBYTES} MiB. \
                 Split the file, or leave out some properties or columns."
            );
            return Err(Refusal::of("body", message));
        }
        self.drafts.push(draft);
        Ok(())
    }

    pub fn finish(self) -> Result<File, Refusal> {
        if self.options.delete_missing {
            self.check_is_whole()?;
        }
        let unmatched = self.unmatched.first().and_then(|field| field.option_in(self.options));
        if let Some((option, name)) = unmatched.filter(|_| self.has_records) {
            let message = format!(
                "Nothing in the file is called \"{}\". The names in it are: {}.",
                abridged(name),
                listed(self.inventory.available.iter().map(String::as_str))
            );
            return Err(Refusal::of(option, message));
        }
        self.findings.refuse_unless_skipping()?;
        Ok(File {
            warnings: self.warnings(),
            likely_name: self.suggestions.likely(Field::Name, &self.inventory.fields.name),
            likely_radius: self.suggestions.likely(Field::Radius, &self.inventory.fields.radius_meters),
            drafts: self.drafts,
            findings: self.findings,
            fields: self.inventory.fields,
            available_fields: self.inventory.available,
        })
    }

    fn check_is_whole(&self) -> Result<(), Refusal> {
        if let Some(evidence) = &self.partial {
            let advice = match self.format {
                Format::GeoJson => "Join all the pages in one file.",
                Format::Table => "Export it again or, if it is whole, end it with a line break.",
            };
            let message = format!(
                "The file looks partial: it {evidence}. delete_missing would delete the locations that it lacks. {advice}"
            );
            return Err(Refusal::of("delete_missing", message));
        }
        if self.drafts.is_empty() {
            let message = "The file is empty, so delete_missing would delete every location with these tags. \
                Check the export that made it.";
            return Err(Refusal::of("body", message));
        }
        Ok(())
    }

    fn warnings(&self) -> Vec<Warning> {
        let count =
            |test: fn(&Draft) -> bool| self.drafts.iter().flatten().filter(|draft| test(draft)).count();
        let likely_id = self.suggestions.likely(Field::Id, &self.inventory.fields.external_id);
        let warnings = [
            Warning::missing_external_id(count(|draft| draft.external_id.is_none()), likely_id.as_deref()),
            Warning::new(
                "unsplit_tags",
                count(|draft| {
                    draft
                        .tags
                        .iter()
                        .flat_map(PackedTags::iter)
                        .any(|tag| tag.contains([';', '|', '\n', '\r']))
                }),
                "A tag has a semicolon, a pipe or a line break in it, and stays one tag. Only commas separate tags.",
            ),
            Warning::new(
                "null_island",
                count(|draft| {
                    matches!(draft.geometry, Geometry::Point(Position { latitude: 0.0, longitude: 0.0 }))
                }),
                "Locations at 0, 0 are in the Atlantic. That usually stands for an address that was not found.",
            ),
            Warning::new(
                "metadata_overridden",
                self.metadata_overrides,
                "A property has the same name as a member of `metadata`, and replaces it. Rename one to keep both.",
            ),
            Warning::unknown_parameter(self.options),
            Warning::not_documented_by_bubbl(self.options, self.format == Format::Table),
        ];
        let partial = self.partial.as_ref().map(|evidence| {
            Warning::new(
                "partial_file",
                1,
                format!("The file looks partial: it {evidence}. Import the rest too."),
            )
        });
        partial
            .into_iter()
            .chain(self.noticed.clone())
            .chain(warnings)
            .filter(|warning| warning.count > 0)
            .collect()
    }
}

fn bytes_beside_metadata(draft: &Draft) -> usize {
    let outline = match &draft.geometry {
        Geometry::Point(_) => None,
        Geometry::Polygon(outline) => Some(&outline.geojson),
    };
    let texts = draft.external_id.iter().chain(&draft.name).chain(outline);
    texts.map(String::len).sum::<usize>() + draft.tags.as_ref().map_or(0, PackedTags::bytes)
}
