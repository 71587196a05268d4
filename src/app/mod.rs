//! Workspaces at run time: their cached settings, tokens, rate limits, faults and request logs.

mod cache;
pub mod credentials;
pub mod devices;
pub mod rate_limits;
mod request_log;

use std::sync::Arc;

use parking_lot::Mutex;
use serde_json::Value;
use uuid::Uuid;

use self::cache::Cache;
use self::credentials::{Bearer, Credentials};
use self::rate_limits::RateLimits;
use self::request_log::RequestLog;
use crate::actions;
use crate::clock::real_now;
use crate::domain::error::{Code, Error, Result};
use crate::domain::fault::{Attempt, Fault};
use crate::domain::token::Scope;
use crate::domain::workspace::{DEFAULT_NAME, Workspace};
use crate::idempotency::{Changes, Gate};
use crate::json::input::Object;
use crate::store::database::Database;
pub use crate::store::workspaces::Settings;
use crate::store::{faults, workspaces};

pub struct Workspaces {
    pub database: Arc<Database>,
    pub changes: Changes,
    pub credentials: Credentials,
    pub cache: Cache,
    pub rate_limits: RateLimits,
    pub log: RequestLog,
    default_id: Mutex<Option<Uuid>>,
}

/// Whose API token a request carries. An expired or revoked one still names its workspace.
pub struct Identity {
    pub settings: Arc<Settings>,
    pub scopes: Result<Vec<Scope>>,
}

impl Workspaces {
    pub fn new(database: Arc<Database>, credentials: Credentials, shared_rate_limits: bool) -> Self {
        Self {
            changes: Changes::new(database.clone()),
            credentials,
            cache: Cache::new(database.clone()),
            rate_limits: RateLimits::new(shared_rate_limits.then(|| database.clone())),
            log: RequestLog::new(database.clone()),
            default_id: Mutex::default(),
            database,
        }
    }

    pub async fn identify(&self, token: &str) -> Result<Identity> {
        let refused = |message: &str| Error::new(Code::Unauthenticated, message);
        let gone = || refused("This token's workspace no longer exists. Get a token for another.");
        let (workspace, id) = match self.credentials.read(token) {
            Some(Bearer::Signed { workspace, id }) => (workspace, id),
            Some(Bearer::Fixed) => {
                let settings = self.default_settings().await?.ok_or_else(gone)?;
                return Ok(Identity { settings, scopes: Ok(Scope::ALL.to_vec()) });
            }
            None => {
                return Err(refused(
                    "This is not an API token of this server. `bubbl-server token` prints one.",
                ));
            }
        };
        let find = |settings: &Settings| settings.tokens.binary_search_by_key(&id, |token| token.id).ok();
        let mut settings = self.cache.get(workspace).await?.ok_or_else(gone)?;
        if find(&settings).is_none() {
            // Another process may have made it a moment ago.
            settings = self.cache.reload(workspace).await?.ok_or_else(gone)?;
        }
        let scopes = match find(&settings).map(|at| &settings.tokens[at]) {
            None => Err(refused("This token was revoked. Get a new one.")),
            Some(token)
                if token.expires_at.is_some_and(|expiry| expiry <= settings.workspace.clock.now()) =>
            {
                Err(refused("This token has expired. Get a new one."))
            }
            Some(token) => Ok(token.scopes.clone()),
        };
        Ok(Identity { settings, scopes })
    }

    /// The fault that this request is to suffer, if any. Postgres counts, so the count is exact.
    pub async fn take_fault(&self, settings: &Settings, attempt: &Attempt<'_>) -> Result<Option<Fault>> {
        let matching = settings.faults.iter().filter(|fault| fault.matches(attempt));
        let matching: Vec<Uuid> = matching.map(|fault| fault.id).collect();
        if matching.is_empty() {
            return Ok(None);
        }
        let fired = self
            .database
            .with(async |db| faults::take(db, settings.workspace.id, &matching, attempt).await)
            .await?;
        Ok(settings.faults.iter().find(|fault| Some(fault.id) == fired).cloned())
    }

    /// The new workspace, and a token for it with every scope.
    pub async fn create(&self, mut body: Object) -> Result<(Workspace, String)> {
        if let Some(key) = &self.credentials.default_sdk_key
            && body.get("name").and_then(Value::as_str) == Some(DEFAULT_NAME)
        {
            body.entry("sdk_key").or_insert_with(|| key.as_str().into());
        }
        let (workspace, with_demo) = Workspace::create(Uuid::now_v7(), Uuid::new_v4(), body, real_now())?;
        let token = self.changes.run_unkeyed(&workspace, Gate::Unborn, async |tx| {
            actions::workspaces::create(tx, with_demo).await?;
            actions::workspaces::add_token(tx, Object::new()).await
        });
        let token = self.credentials.sign(workspace.id, token.await?.id)?;
        Ok((workspace, token))
    }

    /// Safe when several processes ask for one name at once.
    pub async fn find_or_create(&self, name: &str) -> Result<Arc<Settings>> {
        let name = name.trim();
        self.delete_expired().await?;
        if let Some(found) = self.by_name(name).await? {
            return Ok(found);
        }
        let created = self.create(Object::from_iter([("name".into(), name.into())])).await;
        self.by_name(name)
            .await?
            .ok_or_else(|| created.err().unwrap_or_else(|| Error::not_found("workspace")))
    }

    /// Makes the workspace `default` exist as the fixed token and SDK key need it, if either is set.
    pub async fn prepare_default(&self) -> Result<()> {
        if !self.credentials.fixes_default_workspace() {
            return Ok(());
        }
        let workspace = &self.find_or_create(DEFAULT_NAME).await?.workspace;
        if let Some(key) = self.credentials.default_sdk_key.as_ref().filter(|key| **key != workspace.sdk_key)
        {
            let set_key = |workspace: &mut Workspace| {
                workspace.sdk_key.clone_from(key);
                Ok(())
            };
            self.changes
                .run_unkeyed(workspace, Gate::Shared, async |tx| {
                    actions::workspaces::update(tx, set_key).await
                })
                .await?;
            self.cache.forget(workspace.id);
        }
        Ok(())
    }

    pub async fn delete_expired(&self) -> Result<()> {
        for workspace in self.database.with(async |db| workspaces::expired(db, real_now()).await).await? {
            let delete =
                self.changes.run_unkeyed(&workspace, Gate::Exclusive, actions::workspaces::delete_if_expired);
            // Another process may have got there first.
            if let Some(error) = delete.await.err().filter(Error::is_ours) {
                return Err(error);
            }
        }
        Ok(())
    }

    async fn default_settings(&self) -> Result<Option<Arc<Settings>>> {
        let known = *self.default_id.lock();
        if let Some(id) = known
            && let Some(settings) = self.cache.get(id).await?
            && settings.workspace.name == DEFAULT_NAME
        {
            return Ok(Some(settings));
        }
        let found = self.by_name(DEFAULT_NAME).await?;
        *self.default_id.lock() = found.as_ref().map(|settings| settings.workspace.id);
        Ok(found)
    }

    async fn by_name(&self, name: &str) -> Result<Option<Arc<Settings>>> {
        match self.database.with(async |db| workspaces::id_by_name(db, name).await).await? {
            Some(id) => self.cache.reload(id).await,
            None => Ok(None),
        }
    }
}
