//! Each workspace's settings, tokens and faults, trusted for under a second.
//!
//! That age limit is all that replicas need: there is no signal to miss while a connection is down.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::time::{Instant, timeout};
use uuid::Uuid;

use crate::admission::{Admission, Lane};
use crate::clock::real_now;
use crate::domain::error::{Error, Result};
use crate::store::database::PATIENCE;
use crate::store::workspaces::{self, Settings};

const TRUSTED_FOR: Duration = Duration::from_millis(900);

pub struct Cache {
    admission: Arc<Admission>,
    slots: Mutex<HashMap<Uuid, Arc<Slot>>>,
}

/// Held during a load, so that the requests behind it share the result.
type Slot = tokio::sync::Mutex<Option<Loaded>>;

struct Loaded {
    asked_at: Instant,
    settings: Option<Arc<Settings>>,
}

impl Cache {
    pub fn new(admission: Arc<Admission>) -> Self {
        Self { admission, slots: Mutex::default() }
    }

    /// None if the workspace does not exist or has expired.
    pub async fn get(&self, id: Uuid) -> Result<Option<Arc<Settings>>> {
        let slot = self.slots.lock().entry(id).or_default().clone();
        // Judged from now and not from the end of the wait, or a slow load would serve only one request.
        let now = Instant::now();
        let load = async {
            let mut slot = slot.lock().await;
            if let Some(loaded) = slot.as_ref().filter(|loaded| loaded.is_trusted_at(now)) {
                return Ok(loaded.settings.clone());
            }
            let asked_at = Instant::now();
            let settings =
                Box::pin(self.admission.with(Lane::Checks, async |db| workspaces::settings(db, id).await))
                    .await?;
            Ok(slot.insert(Loaded { asked_at, settings: settings.map(Arc::new) }).settings.clone())
        };
        let settings: Result<_> =
            timeout(PATIENCE, load).await.map_err(|_| Error::overloaded("settings did not load"))?;
        Ok(settings?.filter(|settings| !settings.workspace.has_expired(real_now())))
    }

    pub async fn reload(&self, id: Uuid) -> Result<Option<Arc<Settings>>> {
        self.forget(id);
        self.get(id).await
    }

    /// A load that is under way fills the old slot, which no later request sees.
    pub fn forget(&self, id: Uuid) {
        self.slots.lock().remove(&id);
    }

    pub fn sweep(&self) {
        let is_trusted = |loaded: &Loaded| loaded.is_trusted_at(Instant::now());
        self.slots
            .lock()
            .retain(|_, slot| slot.try_lock().map_or(true, |slot| slot.as_ref().is_some_and(is_trusted)));
    }
}

impl Loaded {
    fn is_trusted_at(&self, moment: Instant) -> bool {
        moment < self.asked_at + TRUSTED_FOR
    }
}
