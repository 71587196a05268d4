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
const HEMISPHERE: &str = "hemisphere hemisferio emisfero hemisphare halbkugel hemi hem ns ew we";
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
    /// Such as `lon_ref`. It counts where it has a compass letter.
    Likely,
    /// A column of such letters that only stands near. It might be a size or a wing.
    Possible,
}

pub(super) fn find(axis: Axis, pair: Pair, header: &Row, sample: &Sample) -> Vec<Column> {
    let own = pair[axis as usize];
    let stem = Half::of(own, header.cell(own)).map(|half| half.rest).unwrap_or_default();
    let near = pair[0].min(pair[1]).saturating_sub(1)..=pair[0].max(pair[1]) + 2;
    let columns = (0..header.cells.len()).filter(|at| !pair.contains(at)).filter_map(|at| {
        let heading = header.cell(at);
        let bearing = match Half::of(at, heading).filter(Half::is_named) {
            Some(half) if half.axis != axis => None,
            Some(half) => of_namesake(&half, &stem, at == own + 1),
            None => of_other(axis, &words(heading), near.contains(&at), sample.cells(at)),
        };
        Some(Column { at, name: abridged(heading), bearing: bearing? })
    });
    columns.take(MOST_COLUMNS).collect()
}

/// `depot_lon_dir` belongs to `depot_lon`, and not to `lon`.
fn of_namesake(half: &Half, stem: &[String], is_next: bool) -> Option<Bearing> {
    let is_marker = |word: &String| {
        is_among(word, HEMISPHERE) || is_among(word, DIRECTION) || Compass::of_word(word).is_some()
    };
    let (markers, others): (Vec<_>, Vec<_>) =
        half.rest.iter().filter(|word| !stem.contains(word)).partition(|word| is_marker(word));
    let has_stem = stem.iter().all(|word| half.rest.contains(word));
    if (has_stem || is_next)
        && others.is_empty()
        && markers.iter().any(|word| Compass::of_word(word).is_none())
    {
        Some(Bearing::Certain)
    } else {
        (is_next || (has_stem && (others.is_empty() || markers.len() + others.len() == 1)))
            .then_some(Bearing::Likely)
    }
}

fn of_other<'a>(
    axis: Axis,
    words: &[String],
    is_near: bool,
    cells: impl Iterator<Item = &'a str>,
) -> Option<Bearing> {
    let is_both_ways = words.iter().filter_map(|word| Compass::of_word(word)).count() == 2;
    if is_both_ways || (words.is_empty() && is_near) {
        return Some(Bearing::Likely);
    }
    if any_among(words, HEMISPHERE) {
        let is_alone = words.len() == 1 && words[0].len() > 3;
        return Some(if is_alone { Bearing::Certain } else { Bearing::Likely });
    }
    let may_be_words = any_among(words, DIRECTION);
    let mut letters = cells.map(|cell| Compass::of_text(cell).filter(|_| cell.len() == 1 || may_be_words));
    (is_near && letters.all(|letter| letter.is_some_and(|to| to.axis() == axis))).then_some(Bearing::Possible)
}
