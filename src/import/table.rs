//! Reads a table as one location a row.
//!
//! `cells` splits the text. `header` finds the row of headings and the `pairs` of columns that could be the
//! coordinates. Its `margins` must not change their meaning. `places` then reads each row, with the `hemisphere`
//! that the table gives it.

mod absence;
mod angle;
mod bearing;
mod cells;
mod compass;
mod half;
mod header;
mod hemisphere;
mod margins;
mod misreading;
mod neighbours;
mod pairs;
mod places;
mod sample;
mod sketch;

use std::sync::LazyLock;

use self::cells::Row;
use self::header::Header;
use self::margins::Margins;
use self::misreading::{ShortRows, Totals};
use self::places::Places;
use self::sample::Sample;
use super::ahead::for_each_made_ahead;
use super::batch::Batch;
use super::fields::{Field, FieldNames, Measure, Role};
use super::place::{Part, Place, Problem};
use super::record::{Property, Record};
use super::{Options, Refusal, Warning};
use crate::domain::geometry::{Axis, Geometry, is_wkt};
use crate::domain::metadata::Value;

pub(super) fn read(text: &str, options: &Options, batch: &mut Batch) -> Result<(), Refusal> {
    let (header, rows) = header::find(text, options)?;
    header.names.iter().for_each(|name| batch.note_name(name));
    let [latitude, longitude] = header.coordinates.map(|at| header.names.get(at).map_or("", String::as_str));
    batch.note_coordinates(latitude, longitude);
    let sample = Sample::of(&rows);
    let mut places = Places::new(&header, &sample)?;
    let width = header.row.cells.len();
    let mut totals = Totals::default();
    let mut short_rows = ShortRows::default();
    let columns = Columns::new(&header, options);
    let margins = Margins::of(text, &header);
    columns.radius_without_unit().map_or(Ok(()), |at| margins.check_unit(at))?;
    for axis in Axis::BOTH.into_iter().filter(|axis| places.is_unsigned(*axis, &sample)) {
        margins.check_hemisphere(axis, header.coordinates[axis as usize])?;
    }
    let outlines = columns.all.iter().find(|column| sample.mostly(column.at, is_outline));
    if let Some(Column { at, name, .. }) = outlines.filter(|_| options.columns().next().is_none()) {
        let count = rows.clone().flatten().filter(|row| is_outline(row.cell(*at))).count();
        batch.noticed.push(Warning::unread_shape(count, name));
    }
    // Some programs end every row with a delimiter. On only some rows, it means that cells have shifted.
    let every_row_is_long = LazyLock::new(|| rows.clone().flatten().all(|row| row.cells.len() == width + 1));

    let mut judge = |row: &Row| -> Result<Found, Refusal> {
        misreading::check_quotes(row, &header)?;
        let has_stray_text = row.cells.iter().skip(header.names.len()).any(|cell| !cell.is_empty());
        if has_stray_text || (row.cells.len() > width && !*every_row_is_long) {
            return Ok(Found::Broken(too_long(row, &header)));
        }
        if let Err(problem) = misreading::check_decimal_commas(row, &header) {
            return Ok(Found::Broken(problem));
        }
        let geometry = places.read(row).and_then(|geometry| totals.check(geometry, row));
        header.check_rivals(row, geometry.as_ref().ok())?;
        if geometry.is_ok() {
            short_rows.watch(row, &header);
        }
        Ok(Found::Record(geometry))
    };
    let judged_rows = rows.clone().map(|row| {
        let row = row?;
        let bytes = row.bytes();
        Ok(((judge(&row)?, row), bytes))
    });
    for_each_made_ahead(judged_rows, |(found, row)| {
        let place = Place::Line(row.line);
        match found {
            Found::Broken(problem) => batch.reject(place, problem),
            Found::Record(geometry) => {
                batch.add(Record { place, geometry, properties: columns.properties(&row) })
            }
        }
    })?;
    batch.partial = short_rows.evidence_of_a_cut(text);
    places.neighbours.check(&header)
}

/// What a row turns out to be.
enum Found {
    Record(Result<Geometry, Vec<Problem>>),
    Broken(Problem),
}

#[derive(Clone, Copy)]
struct Column<'h> {
    at: usize,
    name: &'h str,
    role: Role,
}

/// The columns other than the coordinates.
struct Columns<'h> {
    all: Vec<Column<'h>>,
    /// Those that say something even beyond the end of a row: the metadata, and the first for each field.
    /// A short row visits no others, so it costs what it stores however wide the header is.
    always_read: Vec<Column<'h>>,
}

impl<'h> Columns<'h> {
    fn new(header: &'h Header, options: &Options) -> Self {
        let field_names = FieldNames::new(options);
        let others = header.names.iter().enumerate().filter(|(at, _)| !header.coordinates.contains(at));
        let all: Vec<_> =
            others.map(|(at, name)| Column { at, name, role: field_names.role(name) }).collect();
        let firsts = Field::ALL
            .map(|field| all.iter().find(|column| column.role.rank(field).is_some()).map(|column| column.at));
        let always_read = all.iter().filter(|column| {
            if column.role.is_field() { firsts.contains(&Some(column.at)) } else { !column.name.is_empty() }
        });
        Self { always_read: always_read.copied().collect(), all }
    }

    /// The column of the radius, unless its heading or another column gives its unit.
    fn radius_without_unit(&self) -> Option<usize> {
        let gives_unit =
            |column: &Column| matches!(column.role.measure, Some(Measure::In(_) | Measure::UnitOfRadius));
        let radius = self.all.iter().find(|column| column.role.rank(Field::Radius).is_some())?;
        (!self.all.iter().any(gives_unit)).then_some(radius.at)
    }

    fn properties<'a>(&'a self, row: &'a Row) -> Vec<Property<'a>> {
        let is_in_row = |column: &&Column| column.at < row.cells.len();
        let columns =
            self.all.iter().take_while(is_in_row).chain(self.always_read.iter().skip_while(is_in_row));
        let mut properties = Vec::with_capacity(self.always_read.len() + Field::ALL.len());
        properties.extend(columns.filter_map(|&Column { at, name, role }| {
            let name = match (name, row.cell(at)) {
                ("", "") => return None,
                ("", _) => format!("column_{}", at + 1).into(),
                (name, _) => name.into(),
            };
            Some(Property { name, role, value: Value::Text(row.cell(at)) })
        }));
        properties
    }
}

fn is_outline(cell: &str) -> bool {
    cell.ends_with("))") && is_wkt(cell)
}

fn too_long(row: &Row, header: &Header) -> Problem {
    let message = format!(
        "The row has {} cells, but the header has {} up to its last heading. Put quotes round any cell \
         that has the delimiter in it, such as a decimal comma or WKT, and give every column a heading.",
        row.cells.len(),
        header.names.len()
    );
    (Part::Whole, message)
}
