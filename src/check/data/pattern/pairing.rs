//! Says which item of a list is which, with no help from ids or order.
//!
//! Items are looked up by their rarest clues, so that 100,000 locations are not each tried against all.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};

use serde_json::Value;

use super::Pattern;
use super::clues::{self, Clues};

/// How many values are weighed as the partner of a pattern that none fits.
const CANDIDATES: usize = 32;

pub struct Pairing<'a> {
    patterns: &'a [Pattern],
    values: &'a [Value],
    /// For each pattern, the place of its value.
    pub partners: Vec<Option<usize>>,
    /// The values that have no partner, under each of their clues.
    by_clue: HashMap<u64, BTreeSet<usize>>,
    spare: BTreeSet<usize>,
}

impl<'a> Pairing<'a> {
    /// Gives each pattern a value that fits it, if one is left.
    pub fn by_fit(patterns: &'a [Pattern], values: &'a [Value]) -> Self {
        let mut pairing =
            Self { patterns, values, partners: Vec::new(), by_clue: HashMap::new(), spare: BTreeSet::new() };
        if patterns.len() == values.len()
            && patterns.iter().zip(values).all(|(pattern, value)| pattern.fits(value))
        {
            pairing.partners.extend((0..values.len()).map(Some));
            return pairing;
        }
        for (at, value) in values.iter().enumerate() {
            pairing.spare.insert(at);
            for clue in clues::of_value(value) {
                pairing.by_clue.entry(clue).or_default().insert(at);
            }
        }
        pairing.partners = pairing.take_fitting();
        pairing
    }

    /// Takes the spare values that fit a pattern which has its value already.
    pub fn take_copies(&mut self) -> Vec<&'a Value> {
        self.take_fitting().into_iter().flatten().map(|at| &self.values[at]).collect()
    }

    /// Pairs what is left until one side runs out: the most alike first, and then in order.
    pub fn pair_the_rest(&mut self) {
        let mut candidates = Vec::new();
        for pattern in self.single_patterns() {
            let wanted = clues::of_pattern(&self.patterns[pattern]);
            for value in self.candidates(pattern, &wanted) {
                let shared = self.spare_by(&wanted).filter(|values| values.contains(&value)).count();
                let likeness = (has_its_name(&self.patterns[pattern], &self.values[value]), shared);
                candidates.push((Reverse(likeness), pattern.abs_diff(value), pattern, value));
            }
        }
        candidates.sort_unstable();
        for (_, _, pattern, value) in candidates {
            if self.partners[pattern].is_none() && self.spare.contains(&value) {
                self.partners[pattern] = Some(self.take(value));
            }
        }
        for (pattern, value) in self.single_patterns().into_iter().zip(self.spare.clone()) {
            self.partners[pattern] = Some(self.take(value));
        }
    }

    pub fn spare(&self) -> impl Iterator<Item = &'a Value> {
        self.spare.iter().map(|&at| &self.values[at])
    }

    /// The strictest patterns choose first, or a loose one might take the only value that fits them.
    fn take_fitting(&mut self) -> Vec<Option<usize>> {
        let mut taken = vec![None; self.patterns.len()];
        if self.spare.is_empty() {
            return taken;
        }
        let mut turns: Vec<(usize, Clues)> =
            self.patterns.iter().map(clues::of_pattern).enumerate().collect();
        turns.sort_by_key(|(_, wanted)| Reverse(wanted.len()));
        for (pattern, wanted) in turns {
            let none = BTreeSet::new();
            let by_clue = wanted.iter().map(|clue| self.by_clue.get(clue).unwrap_or(&none));
            let fewest = by_clue.min_by_key(|values| values.len()).unwrap_or(&self.spare);
            let fitting =
                fewest.iter().copied().find(|&value| self.patterns[pattern].fits(&self.values[value]));
            taken[pattern] = fitting.map(|value| self.take(value));
        }
        taken
    }

    /// Values that share its rarest clues, and lie near its own place in the list.
    fn candidates(&self, pattern: usize, wanted: &Clues) -> BTreeSet<usize> {
        let mut by_clue: Vec<_> = self.spare_by(wanted).collect();
        by_clue.sort_by_key(|values| values.len());
        let mut candidates = BTreeSet::new();
        for values in by_clue {
            let room = CANDIDATES.saturating_sub(candidates.len()).div_ceil(2);
            candidates
                .extend(values.range(..pattern).rev().take(room).chain(values.range(pattern..).take(room)));
        }
        candidates
    }

    fn spare_by(&self, clues: &Clues) -> impl Iterator<Item = &BTreeSet<usize>> {
        clues.iter().filter_map(|clue| self.by_clue.get(clue))
    }

    fn single_patterns(&self) -> Vec<usize> {
        (0..self.patterns.len()).filter(|&pattern| self.partners[pattern].is_none()).collect()
    }

    fn take(&mut self, value: usize) -> usize {
        self.spare.remove(&value);
        for clue in clues::of_value(&self.values[value]) {
            self.by_clue.entry(clue).or_default().remove(&value);
        }
        value
    }
}

/// A campaign that has lost its notifications is still more like itself than like another.
fn has_its_name(pattern: &Pattern, value: &Value) -> bool {
    let Pattern::Object { fields, .. } = pattern else { return false };
    matches!(fields.get("name"), Some(Pattern::Exactly(name)) if *name == value["name"])
}
