//! Reads the place of each row, from two columns or from one.

use super::angle::Angle;
use super::cells::Row;
use super::half::Half;
use super::hemisphere::{Hemisphere, reverses_signs};
use super::pairs::Pair;
use super::sample::Sample;
use crate::domain::geometry::{Axis, Geometry, Mistake, Position, is_wkt};
use crate::import::Refusal;
use crate::import::names::{any_among, words};
use crate::import::record::{Part, Problem};
use crate::json::raw::abridged;

pub(super) struct Places {
    pair: Pair,
    hemispheres: [Hemisphere; 2],
    /// Whether a heading says degrees and minutes, so that a bare `53.2848` is not decimal degrees.
    needs_minutes: bool,
    /// The coordinate that a heading such as `lon_lat` puts first.
    first_in_heading: Option<Axis>,
    /// What is wrong with most rows. One row that is out of range says nothing about the columns.
    mistake: Option<Mistake>,
}

impl Places {
    pub fn new(pair: Pair, header: &Row, sample: &Sample) -> Result<Self, Refusal> {
        check_is_degrees(pair, header, sample).map_err(|message| Refusal::of("body", message))?;
        let mut places = Self {
            pair,
            hemispheres: Axis::BOTH.map(|axis| Hemisphere::new(axis, pair, header, sample)),
            needs_minutes: pair
                .iter()
                .any(|&at| any_among(&words(header.cell(at)), "dms gms ddm ddmm ddmmss mmss")),
            first_in_heading: first_in(header.cell(pair[0])),
            mistake: None,
        };
        let numbers = sample.0.iter().filter_map(|row| places.degrees(row).ok());
        let mistakes: Vec<_> = numbers
            .map(|[latitude, longitude]| Position::checked(longitude, latitude).err()?.likely)
            .collect();
        let is_usual = |mistake: &Mistake| {
            2 * mistakes.iter().filter(|found| **found == Some(*mistake)).count() > mistakes.len()
        };
        places.mistake = [Mistake::Swapped, Mistake::Meters].into_iter().find(is_usual);
        Ok(places)
    }

    pub fn read(&self, row: &Row) -> Result<Geometry, Vec<Problem>> {
        let cell = row.cell(self.pair[0]);
        if self.pair[0] == self.pair[1] && is_wkt(cell) {
            return Geometry::from_wkt(cell).map_err(|message| vec![(Part::Named("geometry"), message)]);
        }
        let [latitude, longitude] = self.degrees(row)?;
        Position::checked(longitude, latitude).map(Geometry::Point).map_err(|fault| {
            let advice = match self.mistake.filter(|_| self.mistake == fault.likely) {
                Some(Mistake::Swapped) => "The coordinates of most rows look swapped: correct the headings.",
                Some(Mistake::Meters) => "The coordinates look like metres. Convert them to WGS 84 degrees.",
                None => "Correct it, or remove the row.",
            };
            vec![problem(fault.axis, format!("{fault} {advice}"))]
        })
    }

    fn degrees(&self, row: &Row) -> Result<[f64; 2], Vec<Problem>> {
        let cells = self.pair.map(|at| row.cell(at));
        let whole_row = |message| vec![problem(Axis::Latitude, message)];
        let angles = match cells {
            ["", ""] => {
                return Err(whole_row("The row has no coordinates. Fill them in, or remove the row.".into()));
            }
            [both, _] if self.pair[0] == self.pair[1] => self.split(both).map_err(whole_row)?.map(Ok),
            _ => cells.map(|cell| Angle::parse(cell).ok_or_else(|| not_an_angle(cell))),
        };
        let [latitude, longitude] = angles;
        match (self.signed(Axis::Latitude, latitude, row), self.signed(Axis::Longitude, longitude, row)) {
            (Ok(latitude), Ok(longitude)) => Ok([latitude, longitude]),
            (latitude, longitude) => Err([latitude.err(), longitude.err()].into_iter().flatten().collect()),
        }
    }

    fn signed(&self, axis: Axis, angle: Result<Angle, String>, row: &Row) -> Result<f64, Problem> {
        let degrees = angle.and_then(|angle| {
            if self.needs_minutes && !angle.has_minutes && angle.degrees.fract() != 0.0 {
                return Err("The heading says degrees and minutes, but this is one number. Write it as \
                    53°28'48\"N, or rename the column if it is decimal degrees."
                    .into());
            }
            self.hemispheres[axis as usize].apply(angle, row)
        });
        degrees.map_err(|message| problem(axis, message))
    }

    /// The latitude comes first, unless a compass letter or the heading says otherwise.
    fn split(&self, cell: &str) -> Result<[Angle; 2], String> {
        let [one, other] = Angle::parse_pair(cell).ok_or_else(|| {
            format!("\"{}\" is not clearly two coordinates. Write 53.48, -2.24 or WKT.", abridged(cell))
        })?;
        let by_letter = one.compass.map(|to| to.axis()).or(other.compass.map(|to| to.axis().other()));
        match by_letter.or(self.first_in_heading) {
            Some(Axis::Longitude) => Ok([other, one]),
            None if cell.starts_with('[') => Err("A pair in square brackets often has the longitude first. \
                Call the column lat_lng or lng_lat, to say which comes first here."
                .into()),
            _ => Ok([one, other]),
        }
    }
}

fn problem(axis: Axis, message: String) -> Problem {
    (Part::Named(axis.name()), message)
}

fn not_an_angle(cell: &str) -> String {
    match cell {
        "" => "The cell is empty. Fill it in, in decimal degrees.".into(),
        _ => format!(
            "\"{}\" is not a number of degrees. Write one such as -2.24, 2.24 W or 2°14'24\"W.",
            abridged(cell)
        ),
    }
}

fn first_in(heading: &str) -> Option<Axis> {
    let words = words(heading);
    let whole = words.concat();
    match (whole.find("lat"), whole.find("lon").or(whole.find("lng"))) {
        (Some(latitude), Some(longitude)) => {
            Some(if latitude < longitude { Axis::Latitude } else { Axis::Longitude })
        }
        _ => (any_among(&words, "xy") || words.windows(2).any(|two| two == ["x", "y"]))
            .then_some(Axis::Longitude),
    }
}

/// Refuses columns whose numbers are in range, but are not the coordinates.
fn check_is_degrees(pair: Pair, header: &Row, sample: &Sample) -> Result<(), String> {
    let is_whole = |cell: &str| Angle::parse(cell).is_some_and(|angle| angle.degrees.fract() == 0.0);
    let halves = Half::all_in(header);
    let has = |half: &Half, words| half.is_named() && !half.ends_heading && any_among(&half.rest, words);
    if let Some(half) = halves.iter().find(|half| pair.contains(&half.at) && has(half, "rad radians")) {
        return Err(format!("\"{}\" is in radians. Convert it to degrees.", abridged(header.cell(half.at))));
    }
    if let Some(heading) = pair.map(|at| header.cell(at)).into_iter().find(|heading| reverses_signs(heading))
    {
        return Err(format!(
            "\"{}\" reverses the usual signs. Make west and south negative, and rename the column.",
            abridged(heading)
        ));
    }
    let is_minutes =
        |cell: &str| Angle::parse(cell).is_some_and(|angle| (0.0..60.0).contains(&angle.degrees));
    let next = pair.map(|at| at + 1);
    let named = halves.iter().find(|half| {
        has(half, "m min mins minute minutes minutos minuten") && half.at == next[half.axis as usize]
    });
    let both_follow = next.iter().all(|at| !pair.contains(at) && sample.mostly(*at, is_minutes));
    let minutes = named.map(|half| half.at).or((pair[0] != pair[1] && both_follow).then_some(next[0]));
    match minutes {
        Some(at) if pair.iter().all(|&at| sample.cells(at).all(is_whole)) => Err(format!(
            "The degrees are whole, and column {} (\"{}\") seems to hold their minutes. Join them in one column, as 53°28'48\"N.",
            at + 1,
            abridged(header.cell(at))
        )),
        _ => Ok(()),
    }
}
