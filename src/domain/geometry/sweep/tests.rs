use std::collections::BTreeSet;

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::*;

const GRID: i32 = 4;

fn side(edge: Line, point: Coord) -> f64 {
    edge.dx() * (point.y - edge.start.y) - edge.dy() * (point.x - edge.start.x)
}

fn cross(a: Line, b: Line) -> bool {
    side(a, b.start) * side(a, b.end) < 0.0 && side(b, a.start) * side(b, a.end) < 0.0
}

/// Every winding number but 0. With no crossings, each face has at least half a cell, so no face is missed.
fn windings(edges: &[Line]) -> Vec<i32> {
    let along = |offset: f64| (0..GRID * 6).map(move |step| f64::from(step) / 6.0 + offset);
    let samples = along(0.0137).flat_map(|x| along(0.0291).map(move |y| Coord { x, y }));
    let winding = |point: Coord| -> i32 {
        let spanning = edges.iter().filter(|edge| (edge.start.x < point.x) != (edge.end.x < point.x));
        let below = spanning.filter(|edge| side(**edge, point) * edge.dx() > 0.0);
        below.map(|edge| if edge.dx() > 0.0 { 1 } else { -1 }).sum()
    };
    samples.map(winding).filter(|winding| *winding != 0).collect::<BTreeSet<_>>().into_iter().collect()
}

/// On so small a grid, nearly every ring has touches, spikes, overlaps or upright edges.
#[test]
fn the_sweep_agrees_with_comparing_every_pair_of_edges() {
    let mut random = StdRng::seed_from_u64(1);
    let mut accepted = 0;
    for _ in 0..20_000 {
        let rings: Vec<LineString> = (0..random.random_range(1..=2))
            .map(|_| {
                let corners = random.random_range(3..8);
                let mut at = || f64::from(random.random_range(0..GRID));
                let mut ring: LineString = (0..corners).map(|_| (at(), at())).collect();
                ring.close();
                ring
            })
            .collect();
        let edges: Vec<Line> = rings.iter().flat_map(LineString::lines).collect();
        let outcome = sweep(&rings, None).ok();
        let crossed = edges.iter().any(|a| edges.iter().any(|b| cross(*a, *b)));
        if crossed {
            // Edges may pass each other at a vertex, as long as no face comes out wound wrongly.
            let at_vertex =
                |a: Line, b: Line| edges.iter().any(|e| side(a, e.start) == 0.0 && side(b, e.start) == 0.0);
            if edges.iter().any(|&a| edges.iter().any(|&b| cross(a, b) && !at_vertex(a, b))) {
                assert_eq!(outcome, None, "{rings:?}");
                continue;
            }
        }
        let expected = match windings(&edges)[..] {
            [1] => Some(Turn::Anticlockwise),
            [-1] => Some(Turn::Clockwise),
            _ => None,
        };
        assert!(outcome == expected || (crossed && outcome.is_none()), "{outcome:?} for {rings:?}");
        accepted += usize::from(outcome.is_some());
    }
    assert!(accepted > 2_000, "only {accepted} were sound");
}
