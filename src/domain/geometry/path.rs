//! A way over the ground, and where along it a footprint is entered and left.
//!
//! Like a polygon's edge, each leg is straight in longitude and latitude. It goes the shorter way round,
//! and is cut in two at the 180th meridian. A place on the path is its length from the start, in degrees.

mod leg;

use geo::{BoundingRect, Coord, MultiPolygon};

use self::leg::Leg;
use super::outline::covers;
use super::{Bounds, Footprint, Position};

/// About a tenth of a millimetre. A shorter stay is only a touch, and a shorter gap only rounding.
const SPECK: f64 = 1e-9;
/// A long path is searched in about this many boxes, each at least `SHORTEST_STRETCH` long.
const STRETCHES: f64 = 256.0;
const SHORTEST_STRETCH: f64 = 0.01;

pub struct Path {
    start: Position,
    end: Position,
    /// Each with the place where it begins.
    legs: Vec<(f64, Leg)>,
    length: f64,
}

#[derive(Debug, Clone, Copy)]
pub struct Passage {
    /// Sorts a path's passages. Of two at one spot, the way out comes first.
    pub place: f64,
    pub is_entry: bool,
}

impl Path {
    /// One point makes a path that goes nowhere.
    pub fn through(start: Position, rest: &[Position]) -> Self {
        let mut path = Self { start, end: start, legs: Vec::new(), length: 0.0 };
        for &next in rest {
            for leg in Leg::between(path.end.into(), next.into()) {
                path.legs.push((path.length, leg));
                path.length += leg.length();
            }
            path.end = next;
        }
        path
    }

    pub fn end(&self) -> Position {
        self.end
    }

    pub fn at(&self, place: f64) -> Position {
        let begun = self.legs.partition_point(|(begins, _)| *begins < place);
        let on_leg = |(begins, leg): &(f64, Leg)| leg.at(((place - begins) / leg.length()).min(1.0));
        self.legs[..begun].last().map_or(self.start, on_leg)
    }

    /// Boxes that hold all of it, and not much more.
    pub fn boxes(&self) -> Vec<Bounds> {
        let stretch = (self.length / STRETCHES).max(SHORTEST_STRETCH);
        let mut boxes = vec![Bounds::around(self.start, 0.0)];
        for piece in self.legs.iter().flat_map(|(_, leg)| leg.in_pieces_of(stretch)).map(Leg::bounds) {
            let last = boxes.len() - 1;
            let both = boxes[last].with(&piece);
            if (both.east - both.west).max(both.north - both.south) <= stretch {
                boxes[last] = both;
            } else {
                boxes.push(piece);
            }
        }
        boxes
    }

    /// True of every footprint that it meets, and of few others.
    pub fn may_meet(&self, bounds: &Bounds) -> bool {
        bounds.meets(&Bounds::around(self.start, 0.0))
            || self.legs.iter().any(|(_, leg)| leg.may_meet(bounds))
    }

    /// The ways into and out of a footprint in turn, for somebody who is put down at the start.
    pub fn passages(&self, footprint: &Footprint, was_inside: bool) -> Vec<Passage> {
        let polygons = footprint.polygons();
        let holds = |position: Position| match &polygons {
            Some(polygons) => spellings(position).any(|position| covers(polygons, position)),
            None => footprint.distance_meters(position) == 0.0,
        };
        let stays = self.stays(footprint, polygons.as_ref());
        let mut states = vec![(0.0, holds(self.start))];
        if self.length > SPECK && stays.first().is_none_or(|(first, _)| *first > SPECK) {
            states.push((SPECK, false));
        }
        for (from, to) in stays {
            states.push((from, true));
            states.extend((to < self.length - SPECK).then_some((to, false)));
        }
        states.push((self.length, holds(self.end)));

        let mut is_inside = was_inside;
        states.retain(|(_, state)| std::mem::replace(&mut is_inside, *state) != *state);
        let passage = |(place, is_entry)| Passage {
            place: if is_entry { place } else { place - SPECK / 2.0 },
            is_entry,
        };
        states.into_iter().map(passage).collect()
    }

    /// From where to where it is inside, in order and apart.
    fn stays(&self, footprint: &Footprint, polygons: Option<&MultiPolygon>) -> Vec<(f64, f64)> {
        let parts =
            polygons.into_iter().flatten().filter_map(|part| Some((part, part.bounding_rect()?.into())));
        let parts: Vec<(_, Bounds)> = parts.collect();
        let mut stays: Vec<(f64, f64)> = Vec::new();
        for (begins, leg) in self.legs.iter().filter(|(_, leg)| leg.may_meet(&footprint.bounds)) {
            let mut shares = Vec::new();
            if polygons.is_none() {
                leg.within_circle(footprint.center, footprint.radius_meters.into(), (0.0, 1.0), &mut shares);
            }
            for (part, _) in parts.iter().filter(|(_, bounds)| leg.may_meet(bounds)) {
                leg.within_polygon(part, &mut shares);
            }
            stays.extend(
                shares.iter().map(|(from, to)| (begins + from * leg.length(), begins + to * leg.length())),
            );
        }
        stays.sort_by(|a, b| a.0.total_cmp(&b.0));
        stays.dedup_by(|next, kept| {
            let goes_on = next.0 <= kept.1 + SPECK;
            if goes_on {
                kept.1 = kept.1.max(next.1);
            }
            goes_on
        });
        stays.retain(|(from, to)| to - from > SPECK);
        stays
    }
}

/// A point on the 180th meridian has two longitudes.
fn spellings(position: Position) -> impl Iterator<Item = Position> {
    let mirrored = Position { longitude: -position.longitude, ..position };
    [position].into_iter().chain((position.longitude.abs() == 180.0).then_some(mirrored))
}

impl From<geo::Rect> for Bounds {
    fn from(rect: geo::Rect) -> Self {
        let Coord { x: west, y: south } = rect.min();
        let Coord { x: east, y: north } = rect.max();
        Self { west, south, east, north }
    }
}

impl Bounds {
    fn with(&self, other: &Self) -> Self {
        Self {
            west: self.west.min(other.west),
            south: self.south.min(other.south),
            east: self.east.max(other.east),
            north: self.north.max(other.north),
        }
    }

    fn meets(&self, other: &Self) -> bool {
        let meets_after = |turn: f64| self.west + turn <= other.east && self.east + turn >= other.west;
        self.south <= other.north
            && self.north >= other.south
            && [0.0, -360.0, 360.0].into_iter().any(meets_after)
    }
}
