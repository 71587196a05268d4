//! The likely header of a table in which no row names the coordinates. A column of WKT needs no particular
//! heading, and a refusal has to say what the columns are.

use std::cmp::Reverse;

use super::angle::Angle;
use super::cells::{DELIMITERS, Row, Rows};
use crate::domain::geometry::is_wkt;

pub(super) struct Sketch<'a> {
    /// The row with the most words above the data, and the rows below it.
    pub header: Option<(Row<'a>, Rows<'a>)>,
    /// The first row that has a place in it.
    pub data: Option<Row<'a>>,
}

impl<'a> Sketch<'a> {
    pub fn of(text: &'a str) -> Self {
        let sketches = DELIMITERS.into_iter().map(|delimiter| Self::split_by(text, delimiter));
        let best = sketches.min_by_key(|sketch| {
            let splits_data = sketch.data.as_ref().is_some_and(|row| row.cells.len() > 1);
            Reverse((splits_data, sketch.header.as_ref().map_or(0, |(row, _)| words_in(row))))
        });
        best.expect("there are delimiters")
    }

    fn split_by(text: &'a str, delimiter: u8) -> Self {
        let mut sketch = Self { header: None, data: None };
        for (row, below) in Rows::new(text, delimiter).opening() {
            if has_place(&row) {
                // One word above several cells is a title, unless they are pieces of WKT that has no quotes.
                let is_wide = row.cells.len() > 1 && !row.cells.iter().any(|cell| is_wkt(cell));
                sketch.header.take_if(|(header, _)| is_wide && words_in(header) <= 1);
                sketch.data = Some(row);
                break;
            }
            if sketch.header.as_ref().is_none_or(|(header, _)| words_in(&row) > words_in(header)) {
                sketch.header = Some((row, below));
            }
        }
        sketch
    }
}

fn words_in(row: &Row) -> usize {
    row.cells.iter().filter(|cell| cell.contains(char::is_alphabetic)).count()
}

fn has_place(row: &Row) -> bool {
    row.cells.iter().filter(|cell| Angle::is_degrees(cell)).nth(1).is_some()
        || row.cells.iter().any(|cell| is_place(cell))
}

/// Whether one cell looks like both coordinates, or a shape.
pub(super) fn is_place(cell: &str) -> bool {
    is_wkt(cell) || Angle::parse_pair(cell).is_some()
}
