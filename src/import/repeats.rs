//! Notices an id that a file uses twice.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use super::record::Place;
use crate::json::raw::abridged;

#[derive(Default)]
pub(super) struct Ids(HashMap<String, FirstUse>);

struct FirstUse {
    index: usize,
    place: Place,
    is_repeated: bool,
}

pub(super) struct Repeat {
    pub message: String,
    /// The index and place of the id's first use, unless an earlier repeat gave them.
    pub first: Option<(usize, Place)>,
}

impl Ids {
    pub fn claim(&mut self, id: String, index: usize, place: Place) -> Result<(), Repeat> {
        let mut used = match self.0.entry(id) {
            Entry::Occupied(used) => used,
            Entry::Vacant(unused) => {
                unused.insert(FirstUse { index, place, is_repeated: false });
                return Ok(());
            }
        };
        let FirstUse { index, place: first, is_repeated } = *used.get();
        used.get_mut().is_repeated = true;
        let id = abridged(used.key());
        Err(Repeat {
            message: format!("The id \"{id}\" is at both {first} and {place}. Give each its own id."),
            first: (!is_repeated).then_some((index, first)),
        })
    }
}
