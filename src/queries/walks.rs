//! The edges that a phone crosses on a path.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use futures_util::TryStreamExt;
use uuid::Uuid;

use crate::domain::device::walk::{self, EdgeCrossing, MOST_CROSSINGS};
use crate::domain::error::Result;
use crate::domain::geometry::Path;
use crate::domain::location::Location;
use crate::domain::notification::Trigger;
use crate::offload::offload_if;
use crate::store::{Connection, location_bounds, locations};

/// Few, because a location may be large.
const READ_AT_ONCE: usize = 32;

#[derive(Default)]
pub struct Walk {
    /// In the order of the path.
    pub crossings: Vec<EdgeCrossing>,
    /// Of the locations in `crossings`.
    pub tags: HashMap<Uuid, Vec<String>>,
    /// The locations that it ends in.
    pub inside: Vec<Uuid>,
}

/// One of `was_inside` that has been deleted is forgotten and not left, as by the SDK.
pub async fn along(
    db: &mut Connection,
    workspace: Uuid,
    path: &Arc<Path>,
    was_inside: Vec<Uuid>,
) -> Result<Walk> {
    let was_inside: Arc<HashSet<Uuid>> = Arc::new(was_inside.into_iter().collect());
    let mut ids = near(db, workspace, path).await?;
    ids.retain(|id| !was_inside.contains(id));
    ids.extend(was_inside.iter());

    let mut walk = Walk::default();
    for ids in ids.chunks(READ_AT_ONCE) {
        let found = locations::get_many(db, workspace, ids).await?;
        let path = path.clone();
        let was_inside = was_inside.clone();
        let pass = move || {
            found.into_iter().try_fold(walk, |walk, location| {
                let was_inside = was_inside.contains(&location.id);
                walk.past(location, &path, was_inside)
            })
        };
        walk = offload_if(true, pass).await??;
    }
    walk.crossings.sort_by(|a, b| a.place.total_cmp(&b.place).then(a.location_id.cmp(&b.location_id)));
    Ok(walk)
}

async fn near(db: &mut Connection, workspace: Uuid, path: &Arc<Path>) -> Result<Vec<Uuid>> {
    let mut near: Vec<_> = location_bounds::near(db, workspace, &path.boxes()).try_collect().await?;
    let path = path.clone();
    let is_long = near.len() > 100;
    let sift = move || {
        near.retain(|(_, bounds)| path.may_meet(bounds));
        near.into_iter().map(|(id, _)| id).collect::<Vec<_>>()
    };
    let ids = offload_if(is_long, sift).await?;
    if ids.len() > 2 * MOST_CROSSINGS { Err(walk::too_far()) } else { Ok(ids) }
}

impl Walk {
    fn past(mut self, Location { id, content, .. }: Location, path: &Path, was_inside: bool) -> Result<Self> {
        let passages = path.passages(&content.footprint, was_inside);
        if passages.last().map_or(was_inside, |last| last.is_entry) {
            self.inside.push(id);
        }
        if !passages.is_empty() {
            self.tags.insert(id, content.tags);
        }
        self.crossings.extend(passages.into_iter().map(|passage| EdgeCrossing {
            location_id: id,
            event: if passage.is_entry { Trigger::Enter } else { Trigger::Exit },
            place: passage.place,
        }));
        if self.crossings.len().max(self.inside.len()) > MOST_CROSSINGS {
            Err(walk::too_far())
        } else {
            Ok(self)
        }
    }
}
