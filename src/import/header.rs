//! Finds a table's header, and with it the delimiter: the first row that, split by commas, semicolons or
//! tabs, names a latitude and a longitude. Whatever stands above it is a title, or Excel's `sep=` line.
//! A title can name them too ("Stores by lat, long"), so a row gives way to another that comes before any data.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::iter;

use super::batch::listed;
use super::cells::{Row, Rows};
use super::coordinate_columns::Coordinate;
use super::{Options, Refusal};
use crate::domain::geometry::parse_degrees;
use crate::json::raw::abridged;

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

/// A row that names both coordinates.
struct Candidate<'a> {
    line: usize,
    width: usize,
    /// The first for each coordinate.
    columns: [usize; 2],
    /// Whether those cells are the names and nothing more.
    is_plain: bool,
    from_here: Rows<'a>,
}

/// The header, and the rows below it.
pub(super) fn find<'a>(text: &'a str, options: &Options) -> Result<(Header, Rows<'a>), Refusal> {
    let coordinates = Coordinate::both(options);
    let mut found: Vec<_> =
        DELIMITERS.into_iter().flat_map(|delimiter| candidates(text, delimiter, &coordinates)).collect();
    found.sort_by_key(|candidate| (candidate.line, Reverse(candidate.width)));
    found.dedup_by_key(|candidate| candidate.line);
    let titles = found.windows(2).take_while(|pair| pair[0].is_title_above(&pair[1])).count();
    let mut rows = found.get(titles).ok_or_else(|| explain_absence(text, &coordinates))?.from_here.clone();
    let row = rows.next().expect("the row has been read before")?;

    let [latitude, longitude] = [coordinates[0].only_column(&row)?, coordinates[1].only_column(&row)?];
    if latitude == longitude {
        return Err(Refusal::of(
            "lng_field",
            "Latitude and longitude need a column each. Split the column in two.",
        ));
    }
    Ok((Header { names: distinct_names(&row), width: row.cells.len(), latitude, longitude }, rows))
}

fn candidates<'a>(text: &'a str, delimiter: u8, coordinates: &[Coordinate; 2]) -> Vec<Candidate<'a>> {
    let mut rows = Rows::new(text, delimiter);
    let rows = iter::from_fn(|| Some((rows.clone(), rows.next()?.ok()?)));
    let found = rows.take(ROWS_TO_SEARCH).filter_map(|(from_here, row)| {
        let columns = [*coordinates[0].columns(&row).first()?, *coordinates[1].columns(&row).first()?];
        let is_plain =
            coordinates.iter().zip(columns).all(|(coordinate, at)| coordinate.is_called(&row.cells[at]));
        Some(Candidate { line: row.line, width: row.cells.len(), columns, is_plain, from_here })
    });
    found.collect()
}

impl Candidate<'_> {
    /// A title has no locations under it. Nor has a plain header with a row of labels, but those line up.
    fn is_title_above(&self, lower: &Self) -> bool {
        let is_location = |row: Row| self.columns.iter().all(|&at| parse_degrees(row.cell(at)).is_ok());
        let mut between = self.from_here.clone().flatten().take_while(|row| row.line < lower.line);
        let has_labels = self.is_plain && self.columns == lower.columns;
        !has_labels && !between.any(is_location)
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
                    format!("No column is called \"{}\". The columns are: {columns}.", abridged(name));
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
