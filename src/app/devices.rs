//! Whose a request of the device API is.

use std::sync::Arc;

use super::{Settings, Workspaces};
use crate::clock::real_now;
use crate::domain::device::Device;
use crate::domain::device::credential::KeyId;
use crate::domain::device::signature::Signed;
use crate::domain::error::{Code, Error, Result};
use crate::store::{devices, workspaces};

/// The device that truly signed a request.
pub struct Signer {
    pub settings: Arc<Settings>,
    pub device: Device,
    /// Fails if the signature is stale or the credential was revoked.
    pub standing: Result<()>,
}

impl Workspaces {
    pub async fn by_sdk_key(&self, key: &str) -> Result<Arc<Settings>> {
        let wrong = || {
            Error::new(Code::InvalidKey, "Send a workspace's sdk_key as api_key. The control API shows it.")
        };
        // Postgres would refuse to compare such a key.
        if key.contains('\0') {
            return Err(wrong());
        }
        let id = self.database.with(async |db| workspaces::id_by_sdk_key(db, key).await).await?;
        self.cache.get(id.ok_or_else(wrong)?).await?.ok_or_else(wrong)
    }

    /// Devices are not cached, so a new install or an erasure holds at once in every process.
    pub async fn identify_signer(
        &self,
        key_id: &str,
        signature: &str,
        request: &Signed<'_>,
    ) -> Result<Signer> {
        let key = KeyId::parse(key_id).ok_or_else(KeyId::unknown)?;
        let device =
            self.database.with(async |db| devices::find(db, key.workspace, key.device).await).await?;
        let device = device.filter(|device| (1..=device.generation).contains(&key.generation));
        let device = device.ok_or_else(KeyId::unknown)?;
        let settings = self.cache.get(key.workspace).await?.ok_or_else(KeyId::unknown)?;
        request.verify(&device.seed.secret(key.generation), signature)?;

        let mut standing = request.check_timestamp(real_now());
        if standing.is_ok() && key.generation < device.generation {
            let message = "A later install revoked this credential. Use the new one, or install again.";
            standing = Err(Error::new(Code::CredentialRevoked, message));
        }
        Ok(Signer { settings, device, standing })
    }
}
