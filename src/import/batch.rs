//! Gathers the records of a file, and keeps the rules that are about the file as a whole.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use super::fields::Field;
use super::likely_id::LikelyId;
use super::record::{Part, Place, Problem, Record};
use super::{Draft, File, Format, MAX_BODY_BYTES, Options, Refusal, Warning};
use crate::domain::geometry::{Bounds, Geometry, Position};
use crate::domain::problems::Problems;
use crate::domain::raw_json::excerpt;
use crate::domain::tags::PackedTags;

const MAX_LOCATIONS: usize = 100_000;
/// The body's limit is not enough, since a table's header is repeated in the metadata of every row.
pub const MAX_DRAFT_MEBIBYTES: usize = 96;
const PROBLEMS_IN_A_REFUSAL: usize = 100;
const PROBLEMS_WHEN_SKIPPING: usize = 1_000;

pub(super) struct Batch<'o> {
    format: Format,
    options: &'o Options,
    drafts: Vec<Option<Draft>>,
    draft_bytes: usize,
    first_uses: HashMap<String, FirstUse>,
    problems: Problems,
    problem_count: usize,
    /// The fields that an option names, until a record has them.
    unmatched: Vec<Field>,
    /// The names in the first record, to offer when an option matches nothing.
    first_names: Option<String>,
    likely_id: LikelyId,
    metadata_overrides: usize,
    scratch: String,
}

struct FirstUse {
    index: usize,
    place: Place,
    is_repeated: bool,
}

impl<'o> Batch<'o> {
    pub fn new(format: Format, options: &'o Options, text: &str) -> Self {
        Self {
            format,
            options,
            drafts: Vec::new(),
            // Text that decoding has swollen beyond the largest body leaves less room.
            draft_bytes: text.len().saturating_sub(MAX_BODY_BYTES),
            first_uses: HashMap::new(),
            problems: Problems::default(),
            problem_count: 0,
            unmatched: Field::ALL.into_iter().filter(|field| options.source_of(*field).is_some()).collect(),
            first_names: None,
            likely_id: LikelyId::default(),
            metadata_overrides: 0,
            scratch: String::new(),
        }
    }

    pub fn add(&mut self, record: Record) -> Result<(), Refusal> {
        self.watch(&record);
        self.scratch.clear();
        let place = record.place;
        let reading = record.read(self.options, &mut self.scratch);
        self.metadata_overrides += usize::from(reading.overrides_metadata);
        // Metadata counts even when its record is refused, which bounds the time as well as the memory.
        self.draft_bytes += self.scratch.len() + reading.draft.as_ref().map_or(0, bytes_beside_metadata);
        let is_first_use = reading.external_id.is_none_or(|id| self.claim(id, place));
        let draft = reading.draft.map_err(|problems| self.report(place, problems)).ok();
        self.push(draft.filter(|_| is_first_use))
    }

    /// Counts a feature or row that is too broken to be a record.
    pub fn reject(&mut self, place: Place, problem: Problem) -> Result<(), Refusal> {
        self.report(place, [problem]);
        self.push(None)
    }

    fn watch(&mut self, record: &Record) {
        self.likely_id.watch(record);
        self.first_names
            .get_or_insert_with(|| listed(record.properties.iter().map(|property| &*property.name)));
        self.unmatched.retain(|&field| match field {
            Field::Id if self.options.wants_feature_id() => record.own_id.is_none(),
            _ => record.properties.iter().all(|property| property.ranks.of(field).is_none()),
        });
    }

    /// False if the id has been used before. Nothing says which of the two is right, so both are dropped.
    fn claim(&mut self, id: String, place: Place) -> bool {
        let mut used = match self.first_uses.entry(id) {
            Entry::Occupied(used) => used,
            Entry::Vacant(unused) => {
                unused.insert(FirstUse { index: self.drafts.len(), place, is_repeated: false });
                return true;
            }
        };
        let FirstUse { index, place: first, is_repeated } = *used.get();
        used.get_mut().is_repeated = true;
        let message = format!(
            "The id \"{}\" is at both {first} and {place}. Give each its own id.",
            excerpt(used.key())
        );
        if !is_repeated {
            self.drafts[index] = None;
            self.report(first, [(Part::Field(Field::Id), message.clone())]);
        }
        self.report(place, [(Part::Field(Field::Id), message)]);
        false
    }

    fn report(&mut self, place: Place, problems: impl IntoIterator<Item = Problem>) {
        for (part, message) in problems {
            self.problem_count += 1;
            if self.problem_count <= self.problems_to_list() {
                self.problems.add(place.path(part), message);
            }
        }
    }

    fn problems_to_list(&self) -> usize {
        if self.options.skip_errors { PROBLEMS_WHEN_SKIPPING } else { PROBLEMS_IN_A_REFUSAL }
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
        if self.drafts.is_empty() && self.options.delete_missing {
            let message = "The file is empty, so delete_missing would delete every location with these tags. \
                Check the export that made it.";
            return Err(Refusal::of("body", message));
        }
        let unmatched = self.unmatched.first().and_then(|field| self.options.source_of(*field));
        if let Some(((option, name), names)) = unmatched.zip(self.first_names.as_ref()) {
            let message =
                format!("Nothing in the file is called \"{}\". The names in it are: {names}.", excerpt(name));
            return Err(Refusal::of(option, message));
        }
        if self.problem_count > 0 && !self.options.skip_errors {
            return Err(Refusal::Invalid { message: self.summary(), problems: self.problems });
        }
        let bbox = self
            .drafts
            .iter()
            .flatten()
            .map(|draft| extent(&draft.geometry))
            .reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])]);
        Ok(File { warnings: self.warnings(), bbox, drafts: self.drafts, errors: self.problems })
    }

    fn summary(&self) -> String {
        let found = match self.problem_count {
            1 => "1 problem".into(),
            count if count <= PROBLEMS_IN_A_REFUSAL => format!("{count} problems"),
            count => format!("{count} problems, of which the first {PROBLEMS_IN_A_REFUSAL} are listed"),
        };
        let way_round =
            if self.options.delete_missing { "" } else { ", or add on_error=skip to import the rest" };
        format!("Nothing was imported: the file has {found}. Correct it{way_round}.")
    }

    fn warnings(&self) -> Vec<Warning> {
        let count =
            |test: fn(&Draft) -> bool| self.drafts.iter().flatten().filter(|draft| test(draft)).count();
        let warnings = [
            Warning::missing_external_id(count(|draft| draft.external_id.is_none()), self.likely_id.name()),
            Warning::null_island(count(|draft| {
                matches!(draft.geometry, Geometry::Point(Position { latitude: 0.0, longitude: 0.0 }))
            })),
            Warning::metadata_overridden(self.metadata_overrides),
            Warning::errors_not_listed(self.problem_count.saturating_sub(self.problems_to_list())),
            Warning::unknown_parameter(self.options),
            Warning::not_documented_by_bubbl(self.options, self.format == Format::Table),
        ];
        warnings.into_iter().filter(|warning| warning.count > 0).collect()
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

/// Names for a message.
pub(super) fn listed<'a>(names: impl Iterator<Item = &'a str>) -> String {
    let names: Vec<_> = names.filter(|name| !name.is_empty()).take(50).map(excerpt).collect();
    if names.is_empty() { "none".into() } else { names.join(", ") }
}
