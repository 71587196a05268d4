//! The crossings of a move, against a walk in small steps that asks `geo` at each where it is.

use std::cell::Cell;
use std::collections::BTreeMap;

use geo::{Intersects, MapCoords, MultiPolygon, Point, Polygon};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use super::phone::meters_between;
use super::rings::{REACH, part};
use super::*;

const STEPS: usize = 1500;

enum Shape {
    Circle((f64, f64), i32),
    Parts(MultiPolygon),
}

impl Shape {
    fn holds(&self, point: (f64, f64)) -> bool {
        match self {
            Self::Circle(center, radius) => meters_between(*center, point) <= f64::from(*radius),
            Self::Parts(parts) => parts.iter().any(|part| part.intersects(&Point::from(point))),
        }
    }

    fn add_to(&self, workspace: &Workspace) -> String {
        let body = match self {
            Self::Circle((x, y), radius) => {
                json!({"name": "C", "geometry": point(*x, *y), "radius_meters": radius})
            }
            Self::Parts(parts) => json!({"name": "P", "geometry": geojson::Geometry::from(parts)}),
        };
        workspace.post("/locations", body).send().expect(201).id()
    }
}

fn wrapped(longitude: f64) -> f64 {
    (longitude + 180.0).rem_euclid(360.0) - 180.0
}

/// Two boxes that share an edge at this longitude, each with a hole.
fn split_at(x: f64, y: f64) -> MultiPolygon {
    let half = |side: f64| {
        let edge = if x == 180.0 { -side * 180.0 } else { x };
        let ring = |near: f64, far: f64, high: f64| {
            vec![(near, -high), (far, -high), (far, high), (near, high)].into()
        };
        let unit = Polygon::new(ring(0.0, 1.0, 1.0), vec![ring(0.3, 0.6, 0.5)]);
        unit.map_coords(|corner| (edge + side * REACH * corner.x, y + REACH * corner.y).into())
    };
    MultiPolygon(vec![half(-1.0), half(1.0)])
}

/// It also stops between any two crossings that the server claims, so that no stay is too short to check.
fn brute_force(
    shape: &Shape,
    path: &[(f64, f64)],
    was_inside: bool,
    claimed: &[(f64, f64)],
) -> Vec<&'static str> {
    let mut states = vec![was_inside];
    for leg in path.windows(2) {
        let step = (leg[1].0 - leg[0].0, leg[1].1 - leg[0].1);
        let share_of = |(x, y): &(f64, f64)| {
            (wrapped(x - leg[0].0) * step.0 + (y - leg[0].1) * step.1) / (step.0 * step.0 + step.1 * step.1)
        };
        let mut shares: Vec<f64> = (0..=STEPS).map(|at| at as f64 / STEPS as f64).collect();
        let mut near_claims: Vec<f64> =
            claimed.iter().map(share_of).filter(|share| (0.0..1.0).contains(share)).collect();
        near_claims.sort_by(f64::total_cmp);
        shares.extend(near_claims.windows(2).map(|pair| pair[0].midpoint(pair[1])));
        shares.sort_by(f64::total_cmp);
        let at = |share: f64| (wrapped(leg[0].0 + share * step.0), leg[0].1 + share * step.1);
        states.extend(shares.into_iter().map(|share| shape.holds(at(share))));
    }
    states.dedup();
    states[1..].iter().map(|is_inside| if *is_inside { "enter" } else { "exit" }).collect()
}

#[test]
fn a_move_crosses_what_a_walk_in_small_steps_does() {
    let workspace = Workspace::new();
    let offset = || (-3.0 * REACH..3.0 * REACH, -2.0 * REACH..2.0 * REACH);
    let scene = (
        prop_oneof![Just(180.0), -170.0..170.0],
        -80.0..80.0,
        vec((offset(), 10..1500), 1..4),
        (vec(0.7..1.0, 8..20), vec(vec(0.3..1.0, 3..6), 1..=9)),
        vec(vec(offset(), 2..5), 2),
    );
    let config =
        Config { cases: 24, rng_seed: RngSeed::Fixed(15), failure_persistence: None, ..Config::default() };
    let seen = Cell::new(0);
    let over_the_meridian = Cell::new(0);

    let outcome = TestRunner::new(config).run(&scene, |(x, y, circles, (shell, holes), paths)| {
        workspace.control.post("/reset", json!({})).send().expect(200);
        let mut shapes: Vec<_> = circles
            .iter()
            .map(|((dx, dy), radius)| Shape::Circle((wrapped(x + dx), y + dy), *radius))
            .collect();
        shapes.push(Shape::Parts(split_at(x, y)));
        let overlapping = [1.2, 2.0].map(|west| part((x - west * REACH, y), &shell, &holes));
        shapes.push(Shape::Parts(overlapping.into_iter().collect()));
        let shapes: BTreeMap<_, _> =
            shapes.into_iter().map(|shape| (shape.add_to(&workspace), shape)).collect();
        let phone = driven(&workspace, json!({}));

        let mut last = None;
        let mut reported = 0;
        for offsets in paths {
            let path: Vec<_> = offsets.iter().map(|(dx, dy)| (x + dx, y + dy)).collect();
            let sent: Vec<_> = path.iter().map(|(x, y)| (wrapped(*x), *y)).collect();
            let crossings = walk(&phone, &sent)["crossings"].take();
            let events = workspace.control.all("/events").split_off(reported);
            reported += events.len();
            let claimed: Vec<_> = events.iter().map(|event| phone::position(&event["data"])).collect();
            for (id, shape) in &shapes {
                let own =
                    crossings.as_array().unwrap().iter().filter(|crossing| crossing["location_id"] == **id);
                let expected = brute_force(shape, &path, last.is_some_and(|at| shape.holds(at)), &claimed);
                prop_assert_eq!(each(&own.cloned().collect(), "event"), json!(expected));
            }
            last = sent.last().copied();
            seen.update(|count| count + events.len());
            over_the_meridian.update(|count| {
                count + sent.windows(2).filter(|leg| (leg[0].0 - leg[1].0).abs() > 180.0).count()
            });
        }
        Ok(())
    });

    outcome.unwrap();
    assert!(seen.get() > 300 && over_the_meridian.get() > 10, "{seen:?} {over_the_meridian:?}");
}

#[test]
fn an_edge_is_inside_a_touch_is_nothing_and_a_long_way_misses_no_store() {
    let workspace = Workspace::new();
    let yard = |west| store(&workspace, json!({"type": "Polygon", "coordinates": [square(west, 0.0, 0.25)]}));
    let east = yard(0.25);
    let west = yard(0.0);
    let polar = workspace
        .post("/locations", json!({"name": "Pole", "geometry": point(0.0, 90.0), "radius_meters": 100_000}));
    let polar = polar.send().id();
    let small = workspace
        .post("/locations", json!({"name": "Kiosk", "geometry": point(100.0, 50.0), "radius_meters": 10}));
    let small = small.send().id();
    let crossed =
        |path: &[(f64, f64)]| each(&walk(&driven(&workspace, json!({})), path)["crossings"], "location_id");

    for latitude in [0.0, 0.1, 0.25] {
        assert_eq!(
            crossed(&[(-0.3, latitude), (0.7, latitude)]),
            json!([west, west, east, east]),
            "{latitude}"
        );
    }
    assert_eq!(crossed(&[(-0.25, 0.25), (0.25, -0.25)]), json!([]));
    assert_eq!(crossed(&[(0.0, 0.125), (-1.0, 0.125)]), json!([west, west]));
    assert_eq!(crossed(&[(-1.0, 0.125), (0.0, 0.125), (0.0, 0.125)]), json!([west]));
    assert_eq!(crossed(&[(30.0, 15.0), (170.0, 85.0)]), json!([small, small]));
    assert_eq!(
        crossed(&[(0.0, 88.0), (0.0, 89.5), (170.0, 89.5), (-20.0, 89.5), (-20.0, 88.0)]),
        json!([polar, polar])
    );
}
