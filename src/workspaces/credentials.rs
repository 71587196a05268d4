//! The server's secrets, and the API tokens that it signs.

use jsonwebtoken::{Algorithm, DecodingKey, EncodingKey, Header, Validation};
use serde::{Deserialize, Serialize};
use subtle::ConstantTimeEq;
use uuid::Uuid;

use crate::domain::error::{Error, Result};
use crate::store::database::Database;
use crate::store::secrets;

/// The secrets that the operator chose.
#[derive(Default)]
pub struct Given {
    pub admin_token: Option<String>,
    pub jwt_secret: Option<String>,
    pub default_api_token: Option<String>,
    pub default_sdk_key: Option<String>,
}

pub struct Credentials {
    pub admin_token: String,
    pub default_sdk_key: Option<String>,
    default_api_token: Option<String>,
    encoding: EncodingKey,
    decoding: DecodingKey,
    validation: Validation,
}

pub enum Bearer {
    Signed {
        workspace: Uuid,
        id: Uuid,
    },
    /// The operator's token for the workspace `default`.
    Fixed,
}

/// Scopes and expiry stay in the database, where they follow revocation and the workspace's clock.
#[derive(Serialize, Deserialize)]
struct Claims {
    sub: Uuid,
    jti: Uuid,
}

impl Credentials {
    /// A secret that is not given is made at the first start, and kept in the database.
    pub async fn load(database: &Database, given: Given) -> Result<Self> {
        let or_stored = async |given: Option<String>, name: &str| match given {
            Some(secret) => Ok(secret),
            None => {
                let fresh = const_hex::encode(rand::random::<[u8; 32]>());
                database.with(async |db| secrets::get_or_insert(db, name, &fresh).await).await
            }
        };
        let secret = or_stored(given.jwt_secret, "jwt_secret").await?;
        let mut validation = Validation::new(Algorithm::HS256);
        validation.required_spec_claims.clear();
        Ok(Self {
            admin_token: or_stored(given.admin_token, "admin_token").await?,
            default_sdk_key: given.default_sdk_key,
            default_api_token: given.default_api_token,
            encoding: EncodingKey::from_secret(secret.as_bytes()).map_err(Error::bug)?,
            decoding: DecodingKey::from_secret(secret.as_bytes()).map_err(Error::bug)?,
            validation,
        })
    }

    pub fn is_admin(&self, token: &str) -> bool {
        same(token, &self.admin_token)
    }

    pub fn sign(&self, workspace: Uuid, token: Uuid) -> Result<String> {
        jsonwebtoken::encode(&Header::default(), &Claims { sub: workspace, jti: token }, &self.encoding)
            .map_err(Error::bug)
    }

    pub(super) fn read(&self, token: &str) -> Option<Bearer> {
        if self.default_api_token.as_ref().is_some_and(|fixed| same(token, fixed)) {
            return Some(Bearer::Fixed);
        }
        let Claims { sub, jti } = jsonwebtoken::decode(token, &self.decoding, &self.validation).ok()?.claims;
        Some(Bearer::Signed { workspace: sub, id: jti })
    }

    pub(super) fn fixes_default_workspace(&self) -> bool {
        self.default_api_token.is_some() || self.default_sdk_key.is_some()
    }
}

fn same(given: &str, secret: &str) -> bool {
    given.as_bytes().ct_eq(secret.as_bytes()).into()
}
