//! The locations nearest to a point.
//!
//! The grid finds what meets a box, but not what is nearest. So the search tries circles: wider while
//! one holds too few, narrower while one holds far too many. Its cost follows the size of the answer
//! and not that of the workspace.

use std::collections::HashMap;
use std::mem;

use futures_util::TryStreamExt;
use uuid::Uuid;

use crate::domain::error::Result;
use crate::domain::geometry::{Bounds, Position};
use crate::domain::location::{Location, PAGE_BULK};
use crate::domain::page::cut_at_bulk;
use crate::offload::offload_if;
use crate::store::location_search::{self, Among, Placed, Stack};
use crate::store::{Connection, locations};

const FIRST_RADIUS: f64 = 1000.0;

pub struct Search {
    pub from: Position,
    pub within_meters: f64,
    pub limit: usize,
}

/// Whole locations with the metres to their edge, nearest first, and no more than a page may hold.
pub async fn locations(
    db: &mut Connection,
    workspace: Uuid,
    search: &Search,
) -> Result<Vec<(Location, f64)>> {
    let nearest = nearest(db, workspace, Among::All, search, PAGE_BULK).await?;
    if nearest.is_empty() {
        return Ok(Vec::new());
    }
    let ids: Vec<Uuid> = nearest.iter().map(|(placed, _)| placed.id).collect();
    let found = locations::get_many(db, workspace, &ids).await?;
    let mut found: HashMap<Uuid, Location> =
        found.into_iter().map(|location| (location.id, location)).collect();
    Ok(nearest.iter().filter_map(|(placed, meters)| Some((found.remove(&placed.id)?, *meters))).collect())
}

/// Footprints with the metres to their edge, nearest first and then oldest first.
pub async fn nearest(
    db: &mut Connection,
    workspace: Uuid,
    among: Among<'_>,
    search: &Search,
    most_bulk: usize,
) -> Result<Vec<(Placed, f64)>> {
    // A list has no index to narrow, so it is read once.
    let is_list = matches!(among, Among::Listed(_));
    let mut radius = if is_list { search.within_meters } else { search.within_meters.min(FIRST_RADIUS) };
    let mut most = if is_list { i64::MAX } else { 6 * search.limit as i64 + 100 };
    let mut too_few_at = 0.0;
    let mut too_many_at = f64::INFINITY;
    let mut stack: Option<Stack> = None;
    loop {
        let area = Bounds::around(search.from, radius);
        let mut rows = location_search::meeting(db, workspace, among, &area, most, stack);
        let mut found = Ranking { search, radius, most_bulk, best: Vec::new(), is_full: false };
        let mut count = 0;
        let mut batch = Vec::new();
        let mut batch_bulk = 0;
        while let Some(placed) = rows.try_next().await? {
            count += 1;
            batch_bulk += placed.bulk as usize;
            batch.push(placed);
            if batch_bulk >= PAGE_BULK {
                found.add(mem::take(&mut batch)).await?;
                batch_bulk = 0;
            }
        }
        let growth = if count == most {
            let seen = stack_among(batch, search);
            if seen.is_some_and(|seen| stack.is_none_or(|known| seen.narrows(&known))) {
                stack = seen;
                continue;
            }
            too_many_at = radius;
            0.3
        } else {
            found.add(batch).await?;
            if found.is_full || radius >= search.within_meters {
                return Ok(found.best);
            }
            too_few_at = radius;
            (1.2 * (search.limit as f64 / found.best.len() as f64).sqrt()).min(8.0)
        };
        radius = (radius * growth).min(search.within_meters);
        if too_many_at - too_few_at <= (0.1 * too_few_at).max(20.0) {
            // A crowd at one distance: only reading all of it can tell which are nearest.
            radius = too_many_at;
            most = i64::MAX;
            too_many_at = f64::INFINITY;
        } else if radius <= too_few_at || radius >= too_many_at {
            radius = (too_few_at + too_many_at) / 2.0;
        }
    }
}

/// Circles about one centre, as a geocoder makes of the addresses that it cannot find, if most of `sample` are.
fn stack_among(sample: Vec<Placed>, search: &Search) -> Option<Stack> {
    let size = sample.len();
    let center = sample.get(size / 2)?.footprint.center;
    let mut stacked: Vec<_> = sample
        .into_iter()
        .filter(|placed| placed.footprint.outline.is_none() && placed.footprint.center == center)
        .map(|placed| placed.measured(search.from))
        .collect();
    if 2 * stacked.len() <= size {
        return None;
    }
    keep_nearest(&mut stacked, search.limit);
    let (last, meters) = stacked.get(search.limit - 1)?;
    Some(Stack { center, meters_to_center: center.meters_to(search.from), last_wanted: (*meters, last.id) })
}

/// Leaves at most `limit`, each once, nearest first and then oldest first.
pub(super) fn keep_nearest(found: &mut Vec<(Placed, f64)>, limit: usize) {
    found.sort_by(|(a, a_meters), (b, b_meters)| a_meters.total_cmp(b_meters).then(a.id.cmp(&b.id)));
    found.dedup_by_key(|(placed, _)| placed.id);
    found.truncate(limit);
}

/// The nearest so far. Candidates come in batches, so that a crowd of large polygons is never all in memory.
struct Ranking<'a> {
    search: &'a Search,
    radius: f64,
    most_bulk: usize,
    best: Vec<(Placed, f64)>,
    is_full: bool,
}

impl Ranking<'_> {
    async fn add(&mut self, candidates: Vec<Placed>) -> Result<()> {
        let measured = measure(candidates, self.search.from).await?;
        let best = &mut self.best;
        best.extend(measured.into_iter().filter(|(_, meters)| *meters <= self.radius));
        keep_nearest(best, self.search.limit);
        let is_bulky = cut_at_bulk(best, self.most_bulk, |(placed, _)| placed.bulk as usize);
        self.is_full = is_bulky || best.len() == self.search.limit;
        Ok(())
    }
}

async fn measure(candidates: Vec<Placed>, from: Position) -> Result<Vec<(Placed, f64)>> {
    let has_polygons = candidates.iter().any(|placed| placed.footprint.outline.is_some());
    let measure = move || candidates.into_iter().map(|placed| placed.measured(from)).collect();
    offload_if(has_polygons, measure).await
}
