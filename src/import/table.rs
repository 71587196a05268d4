//! Reads a table as one Point a row.

use std::cell::LazyCell;

use super::batch::Batch;
use super::cells::Row;
use super::fields::FieldNames;
use super::header::{self, Header, NO_LINE_BREAKS};
use super::record::{Part, Place, Problem, Property, Record};
use super::{Options, Refusal};
use crate::domain::geometry::{Axis, Geometry, Position, parse_degrees};
use crate::domain::metadata::Value;

pub(super) fn read(text: &str, options: &Options, batch: &mut Batch) -> Result<(), Refusal> {
    let (header, rows) = header::find(text, options)?;
    if rows.clone().next().is_none() {
        let only_a_header = "The table has a header and no rows. Check the export that made it.";
        return Err(Refusal::of(
            "body",
            if text.contains(['\n', '\r']) { only_a_header } else { NO_LINE_BREAKS },
        ));
    }
    let field_names = FieldNames::new(options);
    let columns =
        header.names.iter().enumerate().filter(|(at, _)| ![header.latitude, header.longitude].contains(at));
    let columns: Vec<_> = columns.map(|(at, name)| (at, name, field_names.rank(name))).collect();
    // Some programs end every row with a delimiter. On only some rows, it means that cells have shifted.
    let every_row_is_long =
        LazyCell::new(|| rows.clone().flatten().all(|row| row.cells.len() == header.width + 1));

    for row in rows.clone() {
        let row = row?;
        let place = Place::Line(row.line);
        let has_stray_text = row.cells.iter().skip(header.names.len()).any(|cell| !cell.is_empty());
        if has_stray_text || (row.cells.len() > header.width && !*every_row_is_long) {
            batch.reject(place, too_long(&row, &header))?;
            continue;
        }
        let properties = columns.iter().filter_map(|&(at, name, ranks)| {
            let name = match (name.as_str(), cell(&row, at)) {
                ("", "") => return None,
                ("", _) => format!("column_{}", at + 1).into(),
                (name, _) => name.into(),
            };
            Some(Property { name, ranks, value: Value::Text(cell(&row, at)) })
        });
        batch.add(Record {
            place,
            geometry: point(&row, &header),
            properties: properties.collect(),
            own_id: None,
        })?;
    }
    Ok(())
}

/// Spreadsheets leave off the empty cells at the end of a row.
fn cell<'a>(row: &'a Row, at: usize) -> &'a str {
    row.cells.get(at).map_or("", |cell| cell)
}

fn too_long(row: &Row, header: &Header) -> Problem {
    let message = format!(
        "The row has {} cells, but the header has {}. Put quotes round any cell that has the delimiter in it, \
         such as a decimal comma, and give every column a heading.",
        row.cells.len(),
        header.names.len()
    );
    (Part::Whole, message)
}

fn point(row: &Row, header: &Header) -> Result<Geometry, Vec<Problem>> {
    let problem = |axis, message| match axis {
        Axis::Latitude => (Part::Named("latitude"), message),
        Axis::Longitude => (Part::Named("longitude"), message),
    };
    let degrees = |axis, text| match text {
        "" => Err(problem(axis, "The cell is empty. Fill it in, in decimal degrees.".into())),
        _ => parse_degrees(text).map_err(|message| problem(axis, message)),
    };
    let (latitude, longitude) = (cell(row, header.latitude), cell(row, header.longitude));
    if latitude.is_empty() && longitude.is_empty() {
        return Err(vec![problem(
            Axis::Latitude,
            "The row has no coordinates. Fill them in, or remove the row.".into(),
        )]);
    }
    match (degrees(Axis::Latitude, latitude), degrees(Axis::Longitude, longitude)) {
        (Ok(latitude), Ok(longitude)) => Position::checked(longitude, latitude)
            .map(Geometry::Point)
            .map_err(|(axis, message)| vec![problem(axis, message)]),
        (latitude, longitude) => Err([latitude.err(), longitude.err()].into_iter().flatten().collect()),
    }
}
