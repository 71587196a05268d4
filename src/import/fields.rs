//! Which property or column is which field of a location.

use super::Options;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Field {
    Id,
    Name,
    Radius,
    Tags,
    Metadata,
}

/// The value of `id_field` that means the Feature's own `id`.
pub(super) const FEATURE_ID: &str = "$id";

impl Field {
    pub const ALL: [Self; 5] = [Self::Id, Self::Name, Self::Radius, Self::Tags, Self::Metadata];

    /// The names that it goes by when no option names it, best first.
    pub fn names(self) -> &'static [&'static str] {
        match self {
            Self::Id => &["external_id"],
            Self::Name => &["name", "title", "store_name", "site_name"],
            Self::Radius => &["radius_meters", "radius_metres", "radius"],
            Self::Tags => &["tags"],
            Self::Metadata => &["metadata"],
        }
    }
}

/// How good a name is for each field, if it is one of its names at all. Lower is better.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Ranks([Option<u8>; Field::ALL.len()]);

impl Ranks {
    pub fn of(self, field: Field) -> Option<u8> {
        self.0[field as usize]
    }

    pub fn is_field(self) -> bool {
        self.0.iter().any(Option::is_some)
    }
}

pub(super) struct FieldNames {
    /// Each name as it is written, and squashed.
    names: Vec<(Field, String, String)>,
    /// The names last seen at each place in a record. The next record nearly always has the same.
    recent: Vec<(String, Ranks)>,
}

impl FieldNames {
    pub fn new(options: &Options) -> Self {
        let names = Field::ALL.into_iter().flat_map(|field| {
            let names = options.source_of(field).map_or(field.names().to_vec(), |(_, name)| vec![name]);
            names.into_iter().map(move |name| (field, name.to_owned(), squashed(name)))
        });
        Self { names: names.collect(), recent: Vec::new() }
    }

    pub fn rank(&self, name: &str) -> Ranks {
        let mut ranks = Ranks::default();
        let key = squashed(name);
        for (order, (field, written, _)) in (0..).zip(&self.names).filter(|(_, known)| known.2 == key) {
            // Of `Name` and `name`, the one that is spelled as asked wins, wherever it stands.
            ranks.0[*field as usize] = Some(2 * order + u8::from(written != name));
        }
        ranks
    }

    /// The same as [`Self::rank`], but quick for a name that the record before had at this place.
    pub fn rank_at(&mut self, place: usize, name: &str) -> Ranks {
        match self.recent.get(place) {
            Some((recent, ranks)) if recent == name => *ranks,
            _ => {
                let ranks = self.rank(name);
                self.recent.truncate(place);
                self.recent.push((name.to_owned(), ranks));
                ranks
            }
        }
    }
}

/// A name without its case, spaces, hyphens and underscores.
pub(super) fn squashed(name: &str) -> String {
    name.chars().filter(|&c| !is_gap(c)).flat_map(char::to_lowercase).collect()
}

/// The last word of `store_id`, `Store ID` or `storeId`, squashed.
pub(super) fn last_word(name: &str) -> String {
    let word = name.rsplit(|c| is_gap(c) || c == '.').find(|word| !word.is_empty()).unwrap_or_default();
    let hump = word
        .as_bytes()
        .windows(2)
        .rposition(|pair| pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase());
    squashed(&word[hump.map_or(0, |at| at + 1)..])
}

fn is_gap(c: char) -> bool {
    c.is_whitespace() || c == '-' || c == '_'
}
