//! Which cells of a header name the latitude and the longitude.

use std::cell::LazyCell;
use std::collections::HashSet;

use super::batch::listed;
use super::cells::Row;
use super::fields::{last_word, squashed};
use super::{Options, Refusal};

const LATITUDE: &[&str] = &["latitude", "lat"];
const LONGITUDE: &[&str] = &["longitude", "lon", "lng", "long"];
const LONGEST_HEADING: usize = 255;

pub(super) struct Coordinate<'o> {
    /// The first is what messages call it.
    pub names: &'static [&'static str],
    names_of_other: &'static [&'static str],
    pub option: &'static str,
    pub chosen: Option<&'o str>,
}

impl<'o> Coordinate<'o> {
    pub fn both(options: &'o Options) -> [Self; 2] {
        let (latitude, longitude) = (options.lat_field.as_deref(), options.lng_field.as_deref());
        [
            Self { names: LATITUDE, names_of_other: LONGITUDE, option: "lat_field", chosen: latitude },
            Self { names: LONGITUDE, names_of_other: LATITUDE, option: "lng_field", chosen: longitude },
        ]
    }

    pub fn is_called(&self, heading: &str) -> bool {
        match self.chosen {
            Some(chosen) => squashed(heading) == squashed(chosen),
            None => self.names.contains(&&*squashed(heading)),
        }
    }

    /// The columns with the name, or else that end in it as a word (`store_lat`), or else that end in it and
    /// share the rest with the other coordinate: `storelat` beside `storelng`, but not `Flat` beside `Salon`.
    pub fn columns(&self, row: &Row) -> Vec<usize> {
        let headings = || row.cells.iter().enumerate().filter(|(_, cell)| cell.len() <= LONGEST_HEADING);
        let other_stems: LazyCell<HashSet<String>, _> = LazyCell::new(|| {
            headings().filter_map(|(_, heading)| stem(heading, self.names_of_other)).collect()
        });
        let tests: &[&dyn Fn(&str) -> bool] = match self.chosen {
            Some(chosen) => &[&move |heading| heading == chosen, &|heading| self.is_called(heading)],
            None => &[
                &|heading| self.is_called(heading),
                &|heading| self.names.contains(&&*last_word(heading)),
                &|heading| stem(heading, self.names).is_some_and(|stem| other_stems.contains(&stem)),
            ],
        };
        let mut matches = tests.iter().map(|test| {
            headings().filter(|(_, heading)| test(heading)).map(|(at, _)| at).collect::<Vec<_>>()
        });
        matches.find(|columns| !columns.is_empty()).unwrap_or_default()
    }

    pub fn only_column(&self, row: &Row) -> Result<usize, Refusal> {
        let columns = self.columns(row);
        if let [only] = columns[..] {
            return Ok(only);
        }
        let names = listed(columns.iter().map(|&at| &*row.cells[at]));
        let (what, option) = (self.names[0], self.option);
        let message = format!(
            "Several columns could be the {what}: {names}. Choose one with {option}, or rename the others."
        );
        Err(Refusal::of("body", message))
    }
}

fn stem(heading: &str, endings: &[&str]) -> Option<String> {
    let heading = squashed(heading);
    endings.iter().find_map(|ending| heading.strip_suffix(ending)).map(Into::into)
}
