//! A phone watches each part of a MultiPolygon by itself, but it is the whole location that is entered and left.
//!
//! Between two parts the SDK reports the exit and the entry in either order. And when a part is removed,
//! the later ones change their numbers, so that it reports both without moving. A visit therefore remembers
//! the parts that the phone is in by their shape, and believes a position over its memory.

use serde::{Deserialize, Serialize};

use crate::domain::geometry::{Part, Position};
use crate::domain::notification::Trigger;

/// Twice what the SDK allows a position to be out by. A phone this far from a part has left it, whatever it said.
const LEFT_BEYOND_METERS: f64 = 200.0;

#[derive(Default, Serialize, Deserialize)]
pub struct Visit(Vec<PartVisit>);

#[derive(Serialize, Deserialize)]
struct PartVisit {
    digest: u64,
    /// The number by which the phone said that it had entered, if it has.
    number: Option<usize>,
}

impl Visit {
    pub fn is_over(&self) -> bool {
        self.0.is_empty()
    }

    /// Takes in a crossing of the part with this number. Returns whether it was one of the whole location.
    pub fn cross(
        &mut self,
        parts: &[Part],
        number: usize,
        trigger: Trigger,
        position: Option<Position>,
    ) -> bool {
        let digests: Vec<u64> = parts.iter().map(Part::digest).collect();
        let digest = digests[number];
        self.0.retain(|known| {
            let part = digests.iter().position(|digest| *digest == known.digest).map(|at| &parts[at]);
            part.is_some_and(|part| position.is_none_or(|at| part.distance_meters(at) <= LEFT_BEYOND_METERS))
        });
        // With no position, or from the part that was last entered, the exit may simply have been lost.
        let was_inside = position.is_some() && self.0.iter().any(|known| known.number != Some(number));
        self.0.retain(|known| known.digest != digest);
        if trigger == Trigger::Enter {
            self.0.push(PartVisit { digest, number: Some(number) });
            return !was_inside;
        }
        if let Some(position) = position {
            let others = parts.iter().zip(digests).filter(|(part, _)| part.number != Some(number));
            let around = others.filter(|(part, _)| part.covers(position));
            self.0 = around.map(|(_, digest)| PartVisit { digest, number: None }).collect();
        }
        self.is_over()
    }
}
