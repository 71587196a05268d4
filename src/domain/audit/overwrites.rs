//! Which later change undid an earlier one. A change to another part of the same thing does not.

use std::collections::HashMap;

use uuid::Uuid;

use super::attempt::Attempt;
use super::subject::{List, Verb};

#[derive(Default)]
pub struct Overwrites<'a> {
    /// The latest change to each part.
    writers: HashMap<Part, &'a Attempt<'a>>,
    /// The imports that changed something, in order of arrival.
    imports: Vec<&'a Attempt<'a>>,
}

#[derive(PartialEq, Eq, Hash)]
enum Part {
    Existence(Uuid),
    Status(Uuid),
    Field(Uuid, String),
    /// Every PATCH writes this. One whose body was not kept may have had any field, and goes by it.
    SomeField(Uuid),
    /// Written by a PATCH whose body was not kept, and looked at by all the others.
    EveryField(Uuid),
    /// The locations that were there before an import.
    OlderLocations,
    /// The locations that the import with this request id created.
    Imported(Uuid),
}

impl<'a> Overwrites<'a> {
    pub fn note(&mut self, change: &'a Attempt<'a>) {
        if !change.committed {
            return;
        }
        let mut parts = match (change.method.as_str(), change.subject.id, change.subject.verb) {
            ("DELETE", Some(id), _) => vec![Part::Existence(id)],
            ("PATCH", Some(id), _) => {
                let fields = fields_of(change, id).unwrap_or_else(|| vec![Part::EveryField(id)]);
                fields.into_iter().chain([Part::SomeField(id)]).collect()
            }
            (_, Some(id), Some(Verb::PublishOrPause)) => vec![Part::Status(id)],
            (_, _, Some(Verb::Import)) => {
                self.imports.push(change);
                Vec::from_iter((!change.facts.only_added).then_some(Part::OlderLocations))
            }
            _ => Vec::new(),
        };
        parts.extend(self.importer_of(change).map(|import| Part::Imported(import.id)));
        self.writers.extend(parts.into_iter().map(|part| (part, change)));
    }

    /// The latest change that undid some of `first`, and has not been put right by `first`'s like.
    pub fn of(&self, first: &Attempt) -> Option<&'a Attempt<'a>> {
        let subject = &first.subject;
        let mut parts = match (first.method.as_str(), subject.id, subject.verb) {
            ("DELETE", ..) => return None,
            ("PATCH", Some(id), _) => {
                let fields = fields_of(first, id).unwrap_or_else(|| vec![Part::SomeField(id)]);
                fields.into_iter().chain([Part::EveryField(id)]).collect()
            }
            (_, Some(id), Some(Verb::PublishOrPause)) => vec![Part::Status(id)],
            (_, _, Some(Verb::Import)) => vec![Part::OlderLocations, Part::Imported(first.id)],
            _ => Vec::new(),
        };
        parts.extend(
            [subject.id, subject.owner(), first.facts.created].into_iter().flatten().map(Part::Existence),
        );
        let undoes = |part: &Part| {
            let later = *self.writers.get(part)?;
            (later.index > first.index && !agree_on(part, first, later)).then_some(later)
        };
        parts.iter().filter_map(undoes).max_by_key(|later| later.index)
    }

    /// The import that created the location which `change` is about. An id holds the time when it was made.
    fn importer_of(&self, change: &Attempt) -> Option<&'a Attempt<'a>> {
        let id = change.subject.id.filter(|_| change.subject.list == List::Locations)?;
        let (seconds, nanos) = id.get_timestamp()?.to_unix();
        let made = (seconds * 1000 + u64::from(nanos) / 1_000_000) as i64;
        let begun = self.imports.partition_point(|import| import.facts.arrival / 1_000_000 <= made);
        self.imports[..begun].last().copied().filter(|import| made <= import.facts.answered / 1_000_000)
    }
}

fn fields_of(patch: &Attempt, id: Uuid) -> Option<Vec<Part>> {
    Some(patch.fields()?.into_iter().map(|(name, _)| Part::Field(id, name)).collect())
}

fn agree_on(part: &Part, first: &Attempt, later: &Attempt) -> bool {
    let value = |patch: &Attempt, name: &str| patch.fields()?.remove(name);
    match part {
        Part::Field(_, name) => value(first, name) == value(later, name),
        _ => first.request == later.request,
    }
}
