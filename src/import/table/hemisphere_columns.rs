//! The columns that may give a coordinate's hemisphere.

use super::cells::Row;
use super::compass::Compass;
use super::half::Half;
use super::pairs::Pair;
use super::sample::Sample;
use crate::domain::geometry::Axis;
use crate::import::names::{any_among, is_among, words};
use crate::json::raw::abridged;

/// Words that mean it by themselves.
const HEMISPHERE: &str = "hemisphere hemisferio emisfero hemisphare halbkugel hemi hem ns ew";
/// Words that mean it after `lat` or `lon`.
const DIRECTION: &str = "dir direction sign compass cardinal";
const MOST_COLUMNS: usize = 8;

pub(super) struct Column {
    pub at: usize,
    pub name: String,
    pub bearing: Bearing,
}

/// How surely a column is about the hemisphere.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Bearing {
    /// Such as `lon_dir`. Each of its cells has to be understood.
    Certain,
    /// Such as `hemisphere`. So do its cells, but they may be about the other coordinate.
    OfEither,
    /// Such as `lon_ref`. It counts where it has a compass letter.
    Likely,
    /// A column of such letters that only stands near. It might be a size or a wing.
    Possible,
}

pub(super) fn find(axis: Axis, pair: Pair, header: &Row, sample: &Sample) -> Vec<Column> {
    let own = pair[axis as usize];
    let stem = Half::of(own, header.cell(own)).map(|half| half.rest).unwrap_or_default();
    let near = pair[0].min(pair[1]).saturating_sub(1)..=pair[0].max(pair[1]) + 2;
    let has_both_ways =
        Axis::BOTH.iter().all(|&axis| (0..header.cells.len()).any(|at| holds_compass(sample, at, axis)));
    let could_be = |at: usize, words: &[String]| {
        // A region may be called West, and S and N are Spanish and Portuguese for yes and no. So one more sign is needed.
        let is_next_letter = at == own + 1 && sample.mostly(at, |cell| cell.len() == 1);
        let is_named = near.contains(&at) && any_among(words, DIRECTION);
        holds_compass(sample, at, axis) && (has_both_ways || is_next_letter || is_named)
    };
    let columns = (0..header.cells.len()).filter(|at| !pair.contains(at)).filter_map(|at| {
        let heading = header.cell(at);
        let bearing = match Half::of(at, heading).filter(Half::is_named) {
            Some(half) if half.axis != axis => None,
            Some(half) => of_namesake(&half, &stem, at == own + 1),
            None => match &words(heading)[..] {
                [] if near.contains(&at) => Some(Bearing::Likely),
                words => by_heading(words, axis).or_else(|| could_be(at, words).then_some(Bearing::Possible)),
            },
        };
        Some(Column { at, name: abridged(heading), bearing: bearing? })
    });
    columns.take(MOST_COLUMNS).collect()
}

/// Whether a column's cells are the two directions of `axis`, but for the odd gap such as `n/a`.
fn holds_compass(sample: &Sample, at: usize, axis: Axis) -> bool {
    let is_direction = |cell: &str| Compass::of_text(cell).is_some_and(|to| to.axis() == axis);
    let is_gap = |cell: &str| {
        Compass::of_text(cell).is_none()
            && !matches!(cell.as_bytes(), [letter] if letter.is_ascii_alphabetic())
    };
    sample.mostly(at, is_direction) && sample.cells(at).all(|cell| is_direction(cell) || is_gap(cell))
}

/// `depot_lon_dir` belongs to `depot_lon`, and not to `lon`.
fn of_namesake(half: &Half, stem: &[String], is_next: bool) -> Option<Bearing> {
    let has_stem = stem.iter().all(|word| half.rest.contains(word));
    let added: Vec<_> = half.rest.iter().filter(|word| !stem.contains(word)).collect();
    match added[..] {
        _ if !has_stem && !is_next => None,
        [word] if is_among(word, HEMISPHERE) || is_among(word, DIRECTION) => Some(Bearing::Certain),
        [] | [_] => Some(Bearing::Likely),
        // Such as `Longitude (E/W)`.
        _ => {
            (is_next || added.iter().all(|word| Compass::of_word(word).is_some())).then_some(Bearing::Likely)
        }
    }
}

fn by_heading(words: &[String], axis: Axis) -> Option<Bearing> {
    let whole = words.concat();
    let stems = if axis == Axis::Latitude { "lat latitude" } else { "lon lng long longitude" };
    let mut endings = stems.split(' ').filter_map(|stem| whole.strip_prefix(stem));
    if endings.any(|ending| is_among(ending, HEMISPHERE) || is_among(ending, DIRECTION)) {
        return Some(Bearing::Certain);
    }
    if whole.len() > 3 && is_among(&whole, HEMISPHERE) {
        return Some(Bearing::OfEither);
    }
    let is_both_ways = is_among(&whole, "ns ew we eo northsouth eastwest");
    (is_both_ways || any_among(words, HEMISPHERE)).then_some(Bearing::Likely)
}
