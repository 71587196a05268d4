//! Whose a token is.

use std::sync::Arc;

use super::credentials::Bearer;
use super::{App, Settings};
use crate::domain::error::{Code, Error, Result};
use crate::domain::operator::Operator;
use crate::domain::token::{Scope, Token, TokenName};
use crate::domain::workspace::DEFAULT_NAME;

/// An expired or revoked token still names its workspace.
pub struct Identity {
    pub settings: Arc<Settings>,
    pub scopes: Result<Vec<Scope>>,
}

impl App {
    pub async fn identify(&self, token: &str) -> Result<Identity> {
        match self.credentials.read(token) {
            Some(Bearer::Signed(name)) => {
                let settings = self.settings_for(name).await?;
                let scopes = self.live_token(&settings, name).await.map(|token| token.scopes.clone());
                Ok(Identity { settings, scopes })
            }
            Some(Bearer::Fixed) => {
                let settings = self.default_settings().await?.ok_or_else(workspace_gone)?;
                Ok(Identity { settings, scopes: Ok(Scope::PLATFORM.to_vec()) })
            }
            None => Err(refused("This is not an API token of this server. `bubbl-server token` prints one.")),
        }
    }

    /// For the admin token, or one with the scope `control`.
    pub async fn identify_operator(&self, token: &str) -> Result<Operator> {
        match self.credentials.read(token) {
            _ if self.credentials.is_admin(token) => Ok(Operator::Admin),
            Some(Bearer::Signed(name)) => self.operator_named(name).await,
            _ => Err(not_an_operator()),
        }
    }

    pub(super) async fn operator_named(&self, name: TokenName) -> Result<Operator> {
        let settings = self.settings_for(name).await?;
        let token = self.live_token(&settings, name).await?.clone();
        let controls = token.scopes.contains(&Scope::Control);
        controls.then_some(Operator::Token { workspace: name.workspace, token }).ok_or_else(not_an_operator)
    }

    async fn settings_for(&self, name: TokenName) -> Result<Arc<Settings>> {
        let settings = self.cache.get(name.workspace).await?.ok_or_else(workspace_gone)?;
        if find(&settings, name).is_some() || self.revoked.lock().contains(&name.id) {
            return Ok(settings);
        }
        // Another process may have made it a moment ago.
        let settings = self.cache.reload(name.workspace).await?.ok_or_else(workspace_gone)?;
        if find(&settings, name).is_none() {
            self.revoked.lock().insert(name.id);
        }
        Ok(settings)
    }

    async fn live_token<'a>(&self, settings: &'a Settings, name: TokenName) -> Result<&'a Token> {
        let token = find(settings, name).ok_or_else(|| refused("This token was revoked. Get a new one."))?;
        if token.expires_at.is_some_and(|expiry| expiry <= settings.workspace.clock.now()) {
            return Err(refused("This token has expired. Get a new one."));
        }
        if let Some(maker) = token.maker {
            let ended = || refused("The control token that made this token has expired or was revoked.");
            Box::pin(self.operator_named(maker))
                .await
                .map_err(|error| if error.is_ours() { error } else { ended() })?;
        }
        Ok(token)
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

fn find(settings: &Settings, name: TokenName) -> Option<&Token> {
    settings.tokens.binary_search_by_key(&name.id, |token| token.id).ok().map(|at| &settings.tokens[at])
}

fn refused(message: &str) -> Error {
    Error::new(Code::Unauthenticated, message)
}

fn workspace_gone() -> Error {
    refused("This token's workspace no longer exists. Get a token for another.")
}

fn not_an_operator() -> Error {
    refused(
        "This is not the admin token, or a token with the scope control. `bubbl-server admin-token` prints the first.",
    )
}
