//! Finds a property to suggest as `id_field`. It is only ever suggested: a wrong id would overwrite locations.

use std::collections::HashSet;

use super::fields::{FEATURE_ID, last_word, squashed};
use super::record::Record;
use super::values;
use crate::domain::metadata::Value;

const RECORDS_TO_WATCH: usize = 1_000;
const MAX_CANDIDATES: usize = 8;

/// Watches the first records for a property that is named like an id and differs in each of them.
#[derive(Default)]
pub(super) struct LikelyId {
    candidates: Vec<(String, HashSet<String>)>,
    watched: usize,
}

impl LikelyId {
    pub fn watch(&mut self, record: &Record) {
        if self.watched == 0 {
            let names =
                record.properties.iter().map(|property| &*property.name).filter(|name| sounds_like_id(name));
            let names = names.take(MAX_CANDIDATES).chain([FEATURE_ID]);
            self.candidates = names.map(|name| (name.to_owned(), HashSet::new())).collect();
        }
        if self.watched < RECORDS_TO_WATCH {
            self.watched += 1;
            self.candidates.retain_mut(|(name, seen)| {
                let value = value_of(record, name).filter(|value| !values::is_blank(*value));
                value.and_then(|value| values::external_id(value).ok()).is_some_and(|id| seen.insert(id))
            });
        }
    }

    pub fn name(&self) -> Option<&str> {
        self.candidates.first().map(|(name, _)| name.as_str())
    }
}

fn value_of<'a>(record: &Record<'a>, name: &str) -> Option<Value<'a>> {
    if name == FEATURE_ID {
        return record.own_id;
    }
    record.properties.iter().find(|property| property.name == name).map(|property| property.value)
}

fn sounds_like_id(name: &str) -> bool {
    if name.len() > 64 {
        return false;
    }
    let misleads = matches!(
        &*squashed(name),
        "objectid" | "rowid" | "externalid" | "postcode" | "postalcode" | "zipcode"
    );
    !misleads && matches!(&*last_word(name), "id" | "@id" | "uuid" | "guid" | "globalid" | "ref" | "code")
}
