//! The console's sessions and one-time links.
//!
//! Each is a pass: a random secret whose digest is kept in Postgres, so that every replica honours it and
//! none does once it is spent. The digest is keyed by the admin token, so changing that token signs
//! everybody out.

use chrono::TimeDelta;

use super::App;
use crate::admission::Lane;
use crate::clock::real_now;
use crate::domain::device::signature::hmac_sha256;
use crate::domain::error::Result;
use crate::domain::operator::Operator;
use crate::store::Writer;
use crate::store::console_passes::{self, Holder};

pub struct Pass {
    purpose: &'static str,
    pub lasts: TimeDelta,
}

pub const SESSION: Pass = Pass { purpose: "session", lasts: TimeDelta::days(7) };
pub const LINK: Pass = Pass { purpose: "link", lasts: TimeDelta::days(1) };

impl Pass {
    pub async fn issue(&self, app: &App, holder: &Operator) -> Result<String> {
        let secret = const_hex::encode(rand::random::<[u8; 16]>());
        let digest = self.digest(app, &secret);
        let now = real_now();
        let insert = async |db: &mut Writer| {
            console_passes::insert(db, &digest, holder.token_name(), now + self.lasts, now).await
        };
        app.admission.with(Lane::Checks, insert).await?;
        Ok(secret)
    }

    /// A pass that a `control` token was given lasts no longer than that token.
    pub async fn holder(&self, app: &App, secret: &str) -> Result<Operator> {
        let digest = self.digest(app, secret);
        match app.look_up(async |db| console_passes::find(db, &digest, real_now()).await).await? {
            None => Ok(Operator::Nobody),
            Some(Holder { token: None }) => Ok(Operator::Admin),
            Some(Holder { token: Some(name) }) => match app.operator_named(name).await {
                Err(error) if !error.is_ours() => Ok(Operator::Nobody),
                operator => operator,
            },
        }
    }

    /// Whether it was good until now.
    pub async fn spend(&self, app: &App, secret: &str) -> Result<bool> {
        let digest = self.digest(app, secret);
        app.admission
            .with(Lane::Checks, async |db| console_passes::delete(db, &digest, real_now()).await)
            .await
    }

    fn digest(&self, app: &App, secret: &str) -> [u8; 32] {
        let key = app.credentials.admin_token.as_bytes();
        hmac_sha256(key, &[self.purpose.as_bytes(), b" ", secret.as_bytes()])
    }
}
