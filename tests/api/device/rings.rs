//! The one ring that a phone is sent, against `geo`'s reading of the polygon that it stands for.

use std::f64::consts::TAU;

use geo::{Contains, Distance, Euclidean, LineString, MultiPolygon, Point, Polygon};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use super::phone::{is_odd, meters_between, position, ring};
use super::*;

/// The degrees that a part reaches from its middle, at most.
pub const REACH: f64 = 0.01;

/// Corners at even angles about a middle, each as far out as its share of `reach`.
fn star((x, y): (f64, f64), reach: f64, shares: &[f64]) -> LineString {
    let corner = |(at, share): (usize, &f64)| {
        let (sin, cos) = (TAU * at as f64 / shares.len() as f64).sin_cos();
        (x + cos * reach * share, y + sin * reach * share)
    };
    shares.iter().enumerate().map(corner).collect()
}

/// A jagged shell, and up to nine holes in a grid that it always encloses.
pub fn part(middle: (f64, f64), shell: &[f64], holes: &[Vec<f64>]) -> Polygon {
    let place = |at: usize| 0.28 * REACH * ((at % 3) as f64 - 1.0);
    let hole = |(at, shares): (usize, &Vec<f64>)| {
        star((middle.0 + place(at), middle.1 + place(at / 3)), 0.13 * REACH, shares)
    };
    Polygon::new(star(middle, REACH, shell), holes.iter().enumerate().map(hole).collect())
}

/// Points all over a part and around it, on no line that its corners share.
fn probes(middle: (f64, f64), count: usize) -> impl Iterator<Item = (f64, f64)> {
    let spread = |at: usize, step: f64| ((at as f64 * step).fract() - 0.5) * 2.1 * REACH;
    (1..=count).map(move |at| (middle.0 + spread(at, 0.754_877_666), middle.1 + spread(at, 0.569_840_291)))
}

struct Stage {
    workspace: Workspace,
    phone: Phone,
    location: String,
}

impl Stage {
    fn new() -> Self {
        let workspace = Workspace::with(json!({"limits": {"device_requests_per_minute": null}}));
        Offer::publish(&workspace, json!({}), json!({}));
        Self { phone: Phone::new(&workspace), location: store(&workspace, point(0.0, 0.0)), workspace }
    }

    /// The ring of each part, in order, having checked what the SDK needs of it.
    fn rings(&self, parts: &MultiPolygon, from: (f64, f64)) -> Vec<Vec<(f64, f64)>> {
        let geometry = json!({"geometry": geojson::Geometry::from(parts)});
        self.workspace.patch(&format!("/locations/{}", self.location), geometry).send().expect(200);
        let sent = self.phone.geofences(from.0, from.1)["data"].take();
        let checked = |number: usize| {
            let id = format!("{}.{number}", self.location);
            let geofence = sent.as_array().unwrap().iter().find(|geofence| geofence["id"] == id).unwrap();
            let ring = ring(geofence);
            let radius = geofence["radius_meters"].as_i64().unwrap() as f64;
            assert!((3..=500).contains(&ring.len()) && ring.first() != ring.last());
            assert!(
                ring.iter().all(|corner| meters_between(position(&geofence["center"]), *corner) <= radius)
            );
            ring
        };
        (0..parts.0.len()).map(checked).collect()
    }
}

#[test]
fn a_ring_read_by_the_even_odd_rule_covers_the_same_points_as_its_polygon() {
    let stage = Stage::new();
    let shapes = vec((vec(0.7..1.0, 8..40), vec(vec(0.3..1.0, 3..9), 0..=9)), 1..=3);
    let config =
        Config { cases: 40, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Config::default() };
    let in_holes = std::cell::Cell::new(0);

    let outcome = TestRunner::new(config).run(&(-179.0..179.0, -85.0..85.0, shapes), |(x, y, shapes)| {
        let middle = |number: usize| (x + 3.0 * REACH * number as f64, y);
        let parts =
            shapes.iter().enumerate().map(|(number, (shell, holes))| part(middle(number), shell, holes));
        let parts: MultiPolygon = parts.collect();
        for (number, (ring, part)) in stage.rings(&parts, (x, y)).iter().zip(&parts).enumerate() {
            let shell = Polygon::new(part.exterior().clone(), Vec::new());
            for probe in probes(middle(number), 300) {
                let is_inside = part.contains(&Point::from(probe));
                prop_assert_eq!(is_odd(ring, probe), is_inside, "at {:?}", probe);
                in_holes
                    .update(|count| count + usize::from(!is_inside && shell.contains(&Point::from(probe))));
            }
        }
        Ok(())
    });

    outcome.unwrap();
    assert!(in_holes.get() > 100);
}

#[test]
fn a_polygon_with_too_many_corners_differs_from_its_ring_only_at_the_edge() {
    let wavy = |count: usize| {
        (0..count).map(|at| 0.85 + 0.1 * (7.0 * TAU * at as f64 / count as f64).sin()).collect::<Vec<_>>()
    };
    let middle = (10.0, 50.0);
    let one_meter = 1.0 / 111_195.0;
    let mut polygon = part(middle, &wavy(3000), &[wavy(600), wavy(600), vec![1.0; 3]]);
    for at in 0..200 {
        polygon.interiors_push(star((10.0 + (at - 100) as f64 * 2e-5, 50.003), one_meter / 20.0, &[1.0; 4]));
    }

    let ring = Stage::new().rings(&polygon.clone().into(), middle).remove(0);

    assert!(ring.len() > 490);
    let edges = || [polygon.exterior()].into_iter().chain(polygon.interiors());
    for probe in
        probes(middle, 1000).filter(|probe| is_odd(&ring, *probe) != polygon.contains(&Point::from(*probe)))
    {
        assert!(
            edges().any(|edge| Euclidean.distance(edge, &Point::from(probe)) < 3.0 * one_meter),
            "{probe:?}"
        );
    }
}

#[test]
fn a_polygon_that_just_fits_keeps_every_corner_and_one_more_is_simplified() {
    let stage = Stage::new();
    for (shell, corners) in [(494, 500), (495, 500), (493, 499)] {
        let polygon = part((0.0, 0.0), &vec![1.0; shell], &[vec![1.0; 4]]);

        assert_eq!(stage.rings(&polygon.into(), (0.0, 0.0))[0].len(), corners);
    }
}
