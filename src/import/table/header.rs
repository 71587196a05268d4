//! Finds a table's header, and with it the delimiter: the first row that, split by commas, semicolons, tabs or
//! pipes, names a latitude and a longitude, or else that stands above WKT. Whatever comes before it is a title,
//! or Excel's `sep=` line. A title can name them too ("Stores by lat, long"), so a row gives way to another that
//! comes before any data.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};

use super::absence;
use super::angle::Angle;
use super::cells::{DELIMITERS, Row, Rows};
use super::pairs::{Offer, Pair};
use super::places::Places;
use super::sample::Sample;
use super::sketch::{Sketch, is_place};
use crate::import::names::listed;
use crate::import::{Options, Refusal};

pub(super) struct Header {
    /// No two are alike. An empty one is a column without a heading; none of those comes last.
    pub names: Vec<String>,
    /// The number of cells in the row, with any empty ones at its end.
    pub width: usize,
    pub coordinates: Pair,
    pub places: Places,
}

/// A row that could be the header.
struct Candidate<'a> {
    row: Row<'a>,
    below: Rows<'a>,
    offer: Offer,
}

/// The header, and the rows below it.
pub(super) fn find<'a>(text: &'a str, options: &Options) -> Result<(Header, Rows<'a>), Refusal> {
    let candidate = match naming_coordinates(text, options) {
        Some(candidate) => candidate,
        None => above_wkt(text, options)?,
    };
    let sample = Sample::of(&candidate.below);
    let coordinates = candidate.only_pair(&sample)?;
    if coordinates[0] == coordinates[1] && (options.lat_field.is_some() || options.lng_field.is_some()) {
        return Err(Refusal::of(
            "lng_field",
            "For one column that holds both coordinates, send lat_lng_field.",
        ));
    }
    let Candidate { row, below, .. } = candidate;
    let places = Places::new(coordinates, &row, &sample)?;
    Ok((Header { names: distinct_names(&row), width: row.cells.len(), coordinates, places }, below))
}

fn naming_coordinates<'a>(text: &'a str, options: &Options) -> Option<Candidate<'a>> {
    let rows = DELIMITERS.into_iter().flat_map(|delimiter| Rows::new(text, delimiter).opening());
    let found = rows.map(|(row, below)| Candidate { offer: Offer::of(&row, options), row, below });
    let mut found: Vec<_> = found.filter(|candidate| !candidate.offer.pairs.is_empty()).collect();
    found.sort_by_key(|candidate| (candidate.row.line, Reverse(candidate.row.cells.len())));
    found.dedup_by_key(|candidate| candidate.row.line);
    let titles = found.windows(2).take_while(|two| two[0].is_title_above(&two[1])).count();
    found.into_iter().nth(titles)
}

fn above_wkt<'a>(text: &'a str, options: &Options) -> Result<Candidate<'a>, Refusal> {
    let mut sketch = Sketch::of(text);
    let columns =
        sketch.header.as_ref().map(|(row, below)| Sample::of(below).wkt_columns(row)).unwrap_or_default();
    let is_usable = !columns.is_empty() && options.column_option().is_none();
    let (row, below) =
        sketch.header.take_if(|_| is_usable).ok_or_else(|| absence::explain(text, &sketch, options))?;
    let pairs = columns.into_iter().map(|at| [at, at]).collect();
    Ok(Candidate { row, below, offer: Offer { pairs, is_sure: true, ..Offer::default() } })
}

/// Whether the cells that are under the coordinates' headings could be a place.
pub(super) fn could_be_place(pair: Pair, cells: [&str; 2]) -> bool {
    if pair[0] == pair[1] {
        is_place(cells[0])
    } else {
        cells.iter().all(|cell| Angle::parse(cell).is_some())
    }
}

impl Candidate<'_> {
    /// A title has no locations under it. Nor has a plain header with a row of labels, but those line up.
    fn is_title_above(&self, lower: &Self) -> bool {
        let pair = self.offer.pairs[0];
        let mut between = self.below.clone().flatten().take_while(|row| row.line < lower.row.line);
        let has_labels = self.offer.is_sure && pair == lower.offer.pairs[0];
        !has_labels && !between.any(|row| could_be_place(pair, pair.map(|at| row.cell(at))))
    }

    /// Refuses a table that has a second place in each row, or half of one.
    fn only_pair(&self, sample: &Sample) -> Result<Pair, Refusal> {
        let Offer { pairs, is_sure, grids, strays } = &self.offer;
        let has_numbers = |pair: &&Pair| *is_sure || pair.iter().all(|&at| !sample.is_words(at));
        let pair = *pairs.iter().find(has_numbers).unwrap_or(&pairs[0]);
        let mut columns = BTreeSet::from(pair);
        columns.extend(pairs.iter().filter(has_numbers).flatten());
        if !is_sure {
            columns.extend(grids.iter().filter(|grid| sample.could_be_degrees(**grid)).flatten());
            columns.extend(strays.iter().filter(|&&at| sample.mostly(at, Angle::is_degrees)));
            columns.extend(sample.wkt_columns(&self.row).into_iter().filter(|&at| !sample.repeats(at, pair)));
        }
        if columns == BTreeSet::from(pair) {
            return Ok(pair);
        }
        let message = format!(
            "Several columns could be the coordinates: {}. Choose two with lat_field and lng_field, or one that \
             holds both with lat_lng_field.",
            listed(columns.into_iter().map(|at| self.row.cell(at)))
        );
        Err(Refusal::of("body", message))
    }
}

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
