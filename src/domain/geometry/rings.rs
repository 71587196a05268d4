//! What makes rings a polygon.

use geo::{Coord, LineString, Polygon};

use super::sweep::{Flaw, Turn, sweep};

/// Checks closed rings, the shell first, and winds them by the right-hand rule.
pub(super) fn into_polygon(mut rings: Vec<LineString>) -> Result<Polygon, String> {
    for (index, ring) in rings.iter_mut().enumerate() {
        check_spans(ring)?;
        let wanted = if index == 0 { Turn::Anticlockwise } else { Turn::Clockwise };
        if turn_of(ring)? != wanted {
            ring.0.reverse();
        }
    }
    if rings.len() > 1 {
        check_holes(&rings)?;
    }
    let shell = rings.remove(0);
    Ok(Polygon::new(shell, rings))
}

fn check_spans(ring: &LineString) -> Result<(), String> {
    match ring.lines().find(|edge| edge.dx().abs() > 180.0) {
        None => Ok(()),
        Some(edge) => Err(format!(
            "The edge from {} to {} spans more than 180 degrees of longitude. If it crosses the 180th meridian, \
             split the polygon there, as `ogr2ogr -wrapdateline` does. If not, add a vertex along it.",
            written(edge.start),
            written(edge.end)
        )),
    }
}

fn turn_of(ring: &LineString) -> Result<Turn, String> {
    sweep(std::slice::from_ref(ring), None).map_err(|flaw| match flaw {
        Flaw::Crossing(at) | Flaw::Miswound(at) => crossing(at),
        Flaw::NoArea => {
            format!(
                "The ring at {} has no area. Give it three corners that are not in line.",
                written(ring.0[0])
            )
        }
    })
}

fn check_holes(rings: &[LineString]) -> Result<Turn, String> {
    sweep(rings, Some(Turn::Anticlockwise)).map_err(|flaw| match flaw {
        Flaw::Crossing(at) => crossing(at),
        Flaw::Miswound(at) => format!(
            "The hole at {} is outside its shell or inside another hole. Every ring after a Polygon's first is \
             a hole: send separate areas as a MultiPolygon.",
            written(at)
        ),
        Flaw::NoArea => "The holes leave the polygon no area. Remove the ring that repeats the shell.".into(),
    })
}

fn crossing(at: Coord) -> String {
    format!(
        "Edges cross at {}. Reorder the vertices there, or repair the file with `ogr2ogr -makevalid`.",
        written(at)
    )
}

/// To a centimetre, which is enough to find the place.
fn written(at: Coord) -> String {
    let rounded = |degrees: f64| (degrees * 1e7).round() / 1e7;
    format!("[{}, {}]", rounded(at.x), rounded(at.y))
}
