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
    let is_letter =
        |cell: &str, axis| cell.len() == 1 && Compass::of_text(cell).is_some_and(|to| to.axis() == axis);
    let has_east_west = near.clone().any(|at| sample.mostly(at, |cell| is_letter(cell, Axis::Longitude)));
    let could_be = |at: usize, words: &[String]| {
        if any_among(words, DIRECTION) {
            return sample.cells(at).all(|cell| Compass::of_text(cell).is_some_and(|to| to.axis() == axis));
        }
        // S and N are also Spanish and Portuguese for yes and no, so they need a second sign.
        (has_east_west || at == own + 1) && sample.cells(at).all(|cell| is_letter(cell, axis))
    };
    let columns = (0..header.cells.len()).filter(|at| !pair.contains(at)).filter_map(|at| {
        let heading = header.cell(at);
        let bearing = match Half::of(at, heading).filter(Half::is_named) {
            Some(half) if half.axis != axis => None,
            Some(half) => of_namesake(&half, &stem, at == own + 1),
            None => match &words(heading)[..] {
                [] if near.contains(&at) => Some(Bearing::Likely),
                words => by_heading(words)
                    .or_else(|| (near.contains(&at) && could_be(at, words)).then_some(Bearing::Possible)),
            },
        };
        Some(Column { at, name: abridged(heading), bearing: bearing? })
    });
    columns.take(MOST_COLUMNS).collect()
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

fn by_heading(words: &[String]) -> Option<Bearing> {
    let whole = words.concat();
    if whole.len() > 3 && is_among(&whole, HEMISPHERE) {
        return Some(Bearing::OfEither);
    }
    let is_both_ways = is_among(&whole, "ns ew we eo northsouth eastwest");
    (is_both_ways || any_among(words, HEMISPHERE)).then_some(Bearing::Likely)
}
