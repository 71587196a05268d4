//! The reads from which a client could learn whether a change was made.

use std::collections::HashMap;
use std::ops::Range;

use uuid::Uuid;

use super::attempt::{Attempt, Outcome};
use super::subject::{List, Verb};
use crate::domain::text::fold;
use crate::query_string;

/// The fields that a list can be asked for by their whole value, which is unique.
const UNIQUE_FIELDS: [&str; 2] = ["name", "external_id"];

/// For each thing that was read, the places in the log where it was.
#[derive(Default)]
pub struct Looks(HashMap<Seen, Vec<usize>>);

#[derive(Clone, PartialEq, Eq, Hash)]
enum Seen {
    One(Uuid),
    List(List),
    /// Only the item with this name or external id, which says nothing of any other.
    Named(List, String),
    /// Some item, by its name or external id.
    AnyNamed(List),
}

impl Looks {
    pub fn among(attempts: &[Attempt]) -> Self {
        let mut looks = Self::default();
        let mut id_by_name = HashMap::new();
        for read in attempts.iter().filter(|attempt| is_look(attempt)) {
            let list = read.subject.list;
            let seen = match (read.subject.id, asked_name(read)) {
                (Some(id), _) => vec![Seen::One(id)],
                (None, None) => vec![Seen::List(list)],
                (None, Some(name)) => {
                    let named = Seen::Named(list, name);
                    // A name that finds nothing any more tells of the item that it found before.
                    id_by_name.extend(found_id(read).map(|id| (named.clone(), id)));
                    let item = id_by_name.get(&named).map(|id| Seen::One(*id));
                    [named, Seen::AnyNamed(list)].into_iter().chain(item).collect()
                }
            };
            seen.into_iter().for_each(|seen| looks.0.entry(seen).or_default().push(read.index));
        }
        looks
    }

    /// Whether a read `within` these places in the log could show what `change` did.
    pub fn cover(&self, change: &Attempt, within: Range<usize>) -> bool {
        let list = change.subject.list;
        let is_seen_alone = match (change.subject.id, change.subject.verb, change.fields()) {
            (Some(id), ..) => self.has(&Seen::One(id), &within),
            (None, Some(Verb::Import), _) | (None, _, None) => self.has(&Seen::AnyNamed(list), &within),
            (None, ..) => false,
        };
        is_seen_alone || self.has(&Seen::List(list), &within) || self.cover_by_name(change, within)
    }

    /// Whether a read asked for the very name or external id that `change` sent.
    pub fn cover_by_name(&self, change: &Attempt, within: Range<usize>) -> bool {
        let fields = change.fields().unwrap_or_default();
        let mut names = UNIQUE_FIELDS.iter().filter_map(|field| fields.get(*field)?.as_str());
        names.any(|name| self.has(&Seen::Named(change.subject.list, fold(name.trim())), &within))
    }

    /// Whether a notification's campaign was read, which counts them. Clients read it for many other reasons.
    pub fn count(&self, change: &Attempt, within: Range<usize>) -> bool {
        change.subject.owner().is_some_and(|campaign| self.has(&Seen::One(campaign), &within))
    }

    fn has(&self, seen: &Seen, within: &Range<usize>) -> bool {
        let places = self.0.get(seen).map_or(&[][..], Vec::as_slice);
        places.get(places.partition_point(|at| *at < within.start)).is_some_and(|at| within.contains(at))
    }
}

fn is_look(read: &Attempt) -> bool {
    let is_answered =
        read.outcome == Outcome::Succeeded || (read.outcome == Outcome::Refused && read.status == Some(404));
    is_answered && read.method == "GET" && matches!(read.subject.verb, None | Some(Verb::Search))
}

fn asked_name(read: &Attempt) -> Option<String> {
    let query = query_string::split(read.query.as_ref()?);
    let (_, name) = query.iter().rfind(|(parameter, _)| UNIQUE_FIELDS.contains(&parameter.as_str()))?;
    Some(fold(name.trim()))
}

fn found_id(read: &Attempt) -> Option<Uuid> {
    read.data()?[0]["id"].as_str()?.parse().ok()
}
