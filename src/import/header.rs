//! Finds a table's header, and with it the delimiter: the first row that, split by commas, semicolons or
//! tabs, names a latitude and a longitude. Whatever stands above it is a title, or Excel's `sep=` line.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::batch::listed;
use super::cells::{Row, Rows};
use super::fields::{folded, last_word};
use super::{Options, Refusal};
use crate::domain::raw_json::excerpt;

const DELIMITERS: [u8; 3] = *b",;\t";
const ROWS_TO_SEARCH: usize = 50;

pub(super) struct Header {
    /// No two are alike. An empty one is a column without a heading; none of those comes last.
    pub names: Vec<String>,
    /// The number of cells in the row, with any empty ones at its end.
    pub width: usize,
    pub latitude: usize,
    pub longitude: usize,
}

struct Coordinate<'o> {
    /// The first is what messages call it.
    names: &'static [&'static str],
    option: &'static str,
    chosen: Option<&'o str>,
}

/// The header, and the rows below it.
pub(super) fn find<'a>(text: &'a str, options: &Options) -> Result<(Header, Rows<'a>), Refusal> {
    let coordinates = [
        Coordinate { names: &["latitude", "lat"], option: "lat_field", chosen: options.lat_field.as_deref() },
        Coordinate {
            names: &["longitude", "lon", "lng", "long"],
            option: "lng_field",
            chosen: options.lng_field.as_deref(),
        },
    ];
    let names_both = |row: &Row| coordinates.iter().all(|coordinate| !coordinate.columns(row).is_empty());
    let found = DELIMITERS.into_iter().filter_map(|delimiter| {
        let mut rows = Rows::new(text, delimiter);
        let row = rows.by_ref().take(ROWS_TO_SEARCH).flatten().find(names_both)?;
        Some((row, rows))
    });
    let Some((row, rows)) = found.min_by_key(|(row, _)| (row.line, Reverse(row.cells.len()))) else {
        return Err(explain_absence(text, &coordinates));
    };
    let [latitude, longitude] = [coordinates[0].only_column(&row)?, coordinates[1].only_column(&row)?];
    if latitude == longitude {
        return Err(Refusal::of(
            "lng_field",
            "Latitude and longitude need a column each. Split the column in two.",
        ));
    }
    Ok((Header { names: distinct_names(&row), width: row.cells.len(), latitude, longitude }, rows))
}

impl Coordinate<'_> {
    /// The columns with the name, or else that end in it as a word (`store_lat`), or else that just end in it.
    fn columns(&self, row: &Row) -> Vec<usize> {
        let matching = |test: &dyn Fn(&str) -> bool| -> Vec<usize> {
            (0..row.cells.len()).filter(|&at| row.cells[at].len() <= 255 && test(&row.cells[at])).collect()
        };
        let tests: &[&dyn Fn(&str) -> bool] = match self.chosen {
            Some(chosen) => &[&move |name| name == chosen, &move |name| folded(name) == folded(chosen)],
            None => &[
                &|name| self.names.contains(&&*folded(name)),
                &|name| self.names.contains(&&*last_word(name)),
                &|name| self.names.iter().any(|ending| folded(name).ends_with(ending)),
            ],
        };
        tests.iter().map(|test| matching(test)).find(|columns| !columns.is_empty()).unwrap_or_default()
    }

    fn only_column(&self, row: &Row) -> Result<usize, Refusal> {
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

fn explain_absence(text: &str, coordinates: &[Coordinate; 2]) -> Refusal {
    let text = text.trim();
    let rows = DELIMITERS.into_iter().flat_map(|delimiter| Rows::new(text, delimiter).take(5).flatten());
    let widest = rows.min_by_key(|row| Reverse(row.cells.iter().filter(|cell| !cell.is_empty()).count()));
    let message = match widest {
        _ if text.is_empty() => "The table is empty. Send a header and a row for each location.".into(),
        _ if text.starts_with('{') => {
            "This looks like GeoJSON. Send it with Content-Type: application/geo+json.".into()
        }
        _ if text.contains('\0') => {
            "The table has NUL characters. If it is UTF-16, add `; charset=utf-16le` to Content-Type.".into()
        }
        _ if !text.contains(['\n', '\r']) => NO_LINE_BREAKS.into(),
        None => "The table has no header. Start it with a row such as name,latitude,longitude.".into(),
        Some(row) => {
            let columns = listed(row.cells.iter().map(|cell| &**cell));
            let missing = coordinates.iter().find(|coordinate| coordinate.columns(&row).is_empty());
            if let Some(Coordinate { option, chosen: Some(name), .. }) = missing {
                let message =
                    format!("No column is called \"{}\". The columns are: {columns}.", excerpt(name));
                return Refusal::of(*option, message);
            }
            format!(
                "No column is the {}. The columns are: {columns}. Call two of them latitude and longitude, or \
                 choose them with lat_field and lng_field. Separate cells with commas, semicolons or tabs.",
                missing.unwrap_or(&coordinates[0]).names[0]
            )
        }
    };
    Refusal::of("body", message)
}

pub(super) const NO_LINE_BREAKS: &str = "The table has no line breaks, so it has no rows below a header. \
    `curl -d` strips them: use `--data-binary`.";

/// A second `phone` becomes `phone_2`, so that neither is lost from the metadata.
fn distinct_names(row: &Row) -> Vec<String> {
    let named = row.cells.iter().rposition(|name| !name.is_empty()).map_or(0, |last| last + 1);
    let mut uses: HashMap<&str, usize> = row.cells.iter().map(|name| (&**name, 0)).collect();
    let names = row.cells[..named].iter().map(|name| {
        loop {
            let count = uses.entry(name).or_default();
            *count += 1;
            if *count == 1 || name.is_empty() {
                return name.to_string();
            }
            let numbered = format!("{name}_{count}");
            if !uses.contains_key(&*numbered) {
                return numbered;
            }
        }
    });
    names.collect()
}
