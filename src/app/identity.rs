//! Whose an API token is.

use std::sync::Arc;

use super::credentials::Bearer;
use super::{App, Settings};
use crate::domain::error::{Code, Error, Result};
use crate::domain::token::Scope;
use crate::domain::workspace::DEFAULT_NAME;

/// An expired or revoked one still names its workspace.
pub struct Identity {
    pub settings: Arc<Settings>,
    pub scopes: Result<Vec<Scope>>,
}

impl App {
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
        if find(&settings).is_none() && !self.revoked.lock().contains(&id) {
            // Another process may have made it a moment ago.
            settings = self.cache.reload(workspace).await?.ok_or_else(gone)?;
            self.revoked.lock().extend(find(&settings).is_none().then_some(id));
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
}
