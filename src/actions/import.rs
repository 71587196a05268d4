//! Merges a file's drafts into the stored locations.
//!
//! The import owns the workspace's locations from its first read to its commit, so what it compares
//! with cannot change under it, and overlapping imports run one after the other. Rows that would not
//! change are never written.

use std::collections::HashMap;

use chrono::{DateTime, Utc};
use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use super::locations::delete_owned;
use crate::domain::error::{Error, Result};
use crate::domain::geometry::{DEFAULT_RADIUS, Geometry};
use crate::domain::limits::Quota;
use crate::domain::location::{Location, LocationContent};
use crate::domain::problems::Problems;
use crate::domain::tags::{MOST_TAGS, PackedTags};
use crate::idempotency::Transaction;
use crate::import::{Draft, File, Options, Warning};
use crate::store::{locations, locks, usage};

/// Rows are built and written this many at a time, which bounds the memory and each statement.
const BATCH: usize = 4096;
/// Below this share of the workspace, looking each id up is quicker than reading them all.
const LOOK_UP_BELOW_ONE_IN: i64 = 3;

#[derive(Debug, Default, Serialize, ToSchema)]
pub struct ImportReport {
    pub created: usize,
    pub updated: usize,
    pub unchanged: usize,
    pub skipped: usize,
    pub deleted: usize,
    pub dry_run: bool,
    /// One for each feature or row, in the file's order. Null if skipped, or new in a dry run.
    pub location_ids: Vec<Option<Uuid>>,
    /// West, south, east and north of the file. Null if it has no locations.
    #[schema(required, value_type = Option<Vec<f64>>, min_items = 4, max_items = 4)]
    pub bbox: Option<[f64; 4]>,
    pub warnings: Vec<Warning>,
    /// Why features were skipped: the first 1,000 problems.
    pub errors: Problems,
}

/// The stored location that a draft's external id names.
struct Match {
    id: Uuid,
    digest: Uuid,
    name: String,
    circle_radius: Option<i32>,
    tags: PackedTags,
    created_at: DateTime<Utc>,
}

#[derive(Default)]
struct Tally {
    missing_name: usize,
    default_radius: usize,
    tags_removed: usize,
}

pub async fn run(tx: &mut Transaction<'_>, file: File, options: &Options) -> Result<ImportReport> {
    let File { drafts, bbox, warnings, errors, .. } = file;
    let mut report = ImportReport { dry_run: options.dry_run, bbox, warnings, errors, ..Default::default() };
    locks::own_locations(tx.db, tx.workspace.id).await?;
    let used = usage::read(tx.db, tx.workspace.id).await?.locations;
    let (matches, missing) = match_stored(tx, &drafts, used, options).await?;

    // The commit checks the quota too. Checking now refuses before the writing, and serves a dry run.
    let new =
        drafts.iter().zip(&matches).filter(|(draft, stored)| draft.is_some() && stored.is_none()).count();
    let growth = new as i64 - missing.len() as i64;
    if growth > 0 && used + growth > tx.workspace.limits.most(Quota::Locations) {
        return Err(tx.workspace.limits.exceeded(Quota::Locations));
    }

    let mut tally = Tally::default();
    let mut pairs = drafts.into_iter().zip(matches).peekable();
    while pairs.peek().is_some() {
        let (mut replaced, mut rows) = (Vec::new(), Vec::new());
        for (draft, stored) in pairs.by_ref().take(BATCH) {
            let Some(draft) = draft else {
                report.skipped += 1;
                report.location_ids.push(None);
                continue;
            };
            let content = merge(draft, stored.as_deref(), options, &mut tally)?;
            let (id, created_at) =
                stored.as_ref().map_or_else(|| (Uuid::now_v7(), tx.now), |old| (old.id, old.created_at));
            report.location_ids.push((stored.is_some() || !options.dry_run).then_some(id));
            match stored {
                Some(stored) if stored.equals(&content) => report.unchanged += 1,
                _ => {
                    replaced.extend(stored.map(|stored| stored.id));
                    rows.push(Location { id, content, created_at, updated_at: tx.now });
                }
            }
        }
        report.updated += replaced.len();
        report.created += rows.len() - replaced.len();
        if !options.dry_run && !replaced.is_empty() {
            locations::remove(tx.db, tx.workspace.id, &replaced).await?;
        }
        if !options.dry_run && !rows.is_empty() {
            locations::insert(tx.db, tx.workspace.id, &rows).await?;
        }
        tokio::task::yield_now().await;
    }

    report.deleted = missing.len();
    report.warnings.extend(tally.warnings());
    if options.dry_run || report.created + report.updated + report.deleted == 0 {
        tx.note_unchanged();
        return Ok(report);
    }
    if !missing.is_empty() {
        delete_owned(tx, &missing).await?;
    }
    tx.charge(Quota::Locations, report.created as i64);
    Ok(report)
}

/// The match of each draft, and the locations that `delete_missing` is to delete.
async fn match_stored(
    tx: &mut Transaction<'_>,
    drafts: &[Option<Draft>],
    used: i64,
    options: &Options,
) -> Result<(Vec<Option<Box<Match>>>, Vec<Uuid>)> {
    let (mut matches, mut missing): (Vec<_>, _) = (drafts.iter().map(|_| None).collect(), Vec::new());
    if used == 0 {
        return Ok((matches, missing));
    }
    let mut places: HashMap<&str, usize> = HashMap::with_capacity(drafts.len());
    places.extend(
        drafts
            .iter()
            .enumerate()
            .filter_map(|(at, draft)| Some((draft.as_ref()?.external_id.as_deref()?, at))),
    );
    let look_up = !options.delete_missing && places.len() as i64 * LOOK_UP_BELOW_ONE_IN < used;
    let wanted = look_up.then(|| places.keys().copied().collect());
    locations::visit_summaries(tx.db, tx.workspace.id, wanted, |stored| {
        match places.get(stored.external_id) {
            Some(&at) => {
                let locations::Summary { id, digest, name, circle_radius, tags, created_at, .. } = stored;
                let tags = PackedTags::new(&tags);
                matches[at] =
                    Some(Box::new(Match { id, digest, name: name.into(), circle_radius, tags, created_at }));
            }
            None if options.delete_missing && options.tags.iter().all(|tag| stored.tags.contains(tag)) => {
                missing.push(stored.id);
            }
            None => {}
        }
    })
    .await?;
    Ok((matches, missing))
}

/// What the file leaves out is kept from the stored location, or else takes its default.
fn merge(
    mut draft: Draft,
    stored: Option<&Match>,
    options: &Options,
    tally: &mut Tally,
) -> Result<LocationContent> {
    let name = draft.name.take().or_else(|| stored.map(|stored| stored.name.clone())).unwrap_or_else(|| {
        tally.missing_name += 1;
        draft.fallback_name()
    });
    let radius =
        draft.radius_meters.or(stored.and_then(|stored| stored.circle_radius)).or(options.default_radius);
    tally.default_radius += usize::from(radius.is_none() && matches!(draft.geometry, Geometry::Point(_)));

    let stored_tags = stored.map(|stored| stored.tags.to_vec()).unwrap_or_default();
    let mut tags = draft.tags.map_or_else(|| stored_tags.clone(), |tags| tags.to_vec());
    for added in &options.tags {
        if !tags.contains(added) {
            tags.push(added.clone());
        }
    }
    if tags.len() > MOST_TAGS {
        let message = format!(
            "These would give the stored location {name:?} more than {MOST_TAGS} tags. Remove some of its tags."
        );
        return Err(Error::invalid("tags", message));
    }
    tally.tags_removed += usize::from(stored_tags.iter().any(|tag| !tags.contains(tag)));

    let footprint = draft.geometry.into_footprint(radius.unwrap_or(DEFAULT_RADIUS));
    Ok(LocationContent { name, external_id: draft.external_id, footprint, tags, metadata: draft.metadata })
}

impl Match {
    fn equals(&self, content: &LocationContent) -> bool {
        self.digest == content.digest()
            && self.name == content.name
            && self.circle_radius == content.footprint.circle_radius()
            && self.tags.iter().count() == content.tags.len()
            && self.tags.iter().all(|tag| content.tags.iter().any(|kept| kept == tag))
    }
}

impl Tally {
    fn warnings(&self) -> impl Iterator<Item = Warning> {
        let all = [
            Warning::missing_name(self.missing_name),
            Warning::default_radius(self.default_radius),
            Warning::tags_removed(self.tags_removed),
        ];
        all.into_iter().filter(|warning| warning.count > 0)
    }
}
