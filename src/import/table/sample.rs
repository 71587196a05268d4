//! The first rows below a header, which show what a column holds.

use super::angle::Angle;
use super::cells::{Row, Rows};
use super::pairs::Pair;
use crate::domain::geometry::{Geometry, is_wkt};

const ROWS: usize = 50;

pub(super) struct Sample<'a>(pub Vec<Row<'a>>);

impl<'a> Sample<'a> {
    pub fn of(rows: &Rows<'a>) -> Self {
        Self(rows.clone().take(ROWS).flatten().collect())
    }

    /// The cells of a column that are not empty.
    pub fn cells(&self, at: usize) -> impl Iterator<Item = &str> {
        self.0.iter().map(move |row| row.cell(at)).filter(|cell| !cell.is_empty())
    }

    /// Whether at least half of a column's cells pass, and at least one.
    pub fn mostly(&self, at: usize, test: impl Fn(&str) -> bool) -> bool {
        let passed = self.cells(at).filter(|cell| test(cell)).count();
        passed > 0 && 2 * passed >= self.cells(at).count()
    }

    /// Whether a column has cells, and none has a digit.
    pub fn is_words(&self, at: usize) -> bool {
        self.cells(at).next().is_some()
            && !self.cells(at).any(|cell| cell.contains(|c: char| c.is_ascii_digit()))
    }

    pub fn could_be_degrees(&self, pair: Pair) -> bool {
        pair.iter().all(|&at| self.mostly(at, Angle::is_degrees))
    }

    pub fn wkt_columns(&self, header: &Row) -> Vec<usize> {
        (0..header.cells.len()).filter(|&at| !header.cell(at).is_empty() && self.mostly(at, is_wkt)).collect()
    }

    /// Whether a column of WKT only says again what a pair does, to within about ten metres.
    pub fn repeats(&self, wkt: usize, pair: Pair) -> bool {
        self.0.iter().filter(|row| !row.cell(wkt).is_empty()).all(|row| {
            let Ok(Geometry::Point(point)) = Geometry::from_wkt(row.cell(wkt)) else { return false };
            let is_near = |at, degrees: f64| {
                Angle::parse(row.cell(at)).is_some_and(|angle| (angle.degrees - degrees).abs() < 1e-4)
            };
            is_near(pair[0], point.latitude) && is_near(pair[1], point.longitude)
        })
    }
}
