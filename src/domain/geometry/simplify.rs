//! Fits a polygon into a number of corners, by Douglas-Peucker with a budget in place of a tolerance.
//!
//! The corner that strays farthest from what is kept so far is kept next, in whichever ring it is,
//! until the budget is spent. So the holes that are left out are the narrowest.

use std::collections::{BTreeSet, BinaryHeap};
use std::iter;

use geo::{Coord, Distance, Euclidean, Line, Polygon};

const CORNERS_OF_A_CUT: usize = 2;

/// The corners between two that are kept, and the one of them that strays farthest.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Stretch {
    /// The bits of a float that is not negative, which sort as it does.
    stray: u64,
    ring: usize,
    from: usize,
    farthest: usize,
    to: usize,
}

/// Rings that are not closed, the shell first. With a cut to each hole they have at most `most` corners.
pub(super) fn simplify(polygon: &Polygon, most: usize) -> Vec<Vec<Coord>> {
    let closed: Vec<&[Coord]> =
        iter::once(polygon.exterior()).chain(polygon.interiors()).map(|ring| &ring.0[..]).collect();
    let needed =
        closed.iter().map(|ring| ring.len() - 1 + CORNERS_OF_A_CUT).sum::<usize>() - CORNERS_OF_A_CUT;
    if needed <= most {
        return closed.iter().map(|ring| ring[..ring.len() - 1].to_vec()).collect();
    }

    let narrowing = closed[0][0].y.to_radians().cos().max(0.01);
    let stretch = |ring: usize, from: usize, to: usize| {
        let flat = |at: usize| Coord { x: closed[ring][at].x * narrowing, y: closed[ring][at].y };
        let chord = Line::new(flat(from), flat(to));
        let strays = (from + 1..to).map(|at| (Euclidean.distance(flat(at), &chord).to_bits(), at));
        strays.max().map(|(stray, farthest)| Stretch { stray, ring, from, farthest, to })
    };
    let halves = |whole: &Stretch| {
        [stretch(whole.ring, whole.from, whole.farthest), stretch(whole.ring, whole.farthest, whole.to)]
            .into_iter()
            .flatten()
    };

    // Each ring begins as a line from its first corner to the farthest, and counts once it has a third.
    let wholes: Vec<Stretch> =
        (0..closed.len()).filter_map(|ring| stretch(ring, 0, closed[ring].len() - 1)).collect();
    let mut kept: Vec<BTreeSet<usize>> = wholes.iter().map(|whole| [0, whole.farthest].into()).collect();
    let mut pending: BinaryHeap<Stretch> = wholes.iter().flat_map(halves).collect();
    let mut budget = most - 3;
    while let Some(next) = pending.pop() {
        let cost = match (next.ring, kept[next.ring].len()) {
            (0, 2) => 0,
            (_, 2) => 3 + CORNERS_OF_A_CUT,
            _ => 1,
        };
        if cost <= budget {
            budget -= cost;
            kept[next.ring].insert(next.farthest);
            pending.extend(halves(&next));
        }
    }
    let rings = kept.iter().zip(&closed).filter(|(kept, _)| kept.len() >= 3);
    rings.map(|(kept, ring)| kept.iter().map(|at| ring[*at]).collect()).collect()
}
