//! Whose a request of the device API is.

use std::sync::Arc;

use super::{App, Settings};
use crate::clock::real_now;
use crate::domain::device::Device;
use crate::domain::device::credential::KeyId;
use crate::domain::device::signature::Signed;
use crate::domain::error::{Code, Error, Result};
use crate::store::{devices, workspaces};

/// The device that a key id names. Whether it signed the request is still to be seen.
pub struct Claimant {
    pub settings: Arc<Settings>,
    pub device: Device,
    generation: i64,
}

impl App {
    pub async fn by_sdk_key(&self, key: &str) -> Result<Arc<Settings>> {
        let wrong = || {
            Error::new(Code::InvalidKey, "Send a workspace's sdk_key as api_key. The control API shows it.")
        };
        // Postgres would refuse to compare such a key.
        if key.contains('\0') {
            return Err(wrong());
        }
        let id = self.look_up(async |db| workspaces::id_by_sdk_key(db, key).await).await?;
        self.cache.get(id.ok_or_else(wrong)?).await?.ok_or_else(wrong)
    }

    /// Devices are not cached, so a new install or an erasure holds at once in every process. None if it is gone.
    pub async fn device_of(&self, key_id: &str) -> Result<Option<Claimant>> {
        let KeyId { workspace, device, generation } = KeyId::parse(key_id).ok_or_else(KeyId::unknown)?;
        let device = self.look_up(async |db| devices::find(db, workspace, device).await).await?;
        let Some(device) = device else { return Ok(None) };
        if !(1..=device.generation).contains(&generation) {
            return Err(KeyId::unknown());
        }
        Ok(self.cache.get(workspace).await?.map(|settings| Claimant { settings, device, generation }))
    }
}

impl Claimant {
    pub fn verify(&self, request: &Signed<'_>, signature: &str) -> Result<()> {
        request.verify(&self.device.seed.secret(self.generation), signature)
    }

    /// Fails if a true signature is stale, or its credential was revoked.
    pub fn ensure_current(&self, request: &Signed<'_>) -> Result<()> {
        request.check_timestamp(real_now())?;
        if self.generation < self.device.generation {
            let message = "A later install revoked this credential. Use the new one, or install again.";
            return Err(Error::new(Code::CredentialRevoked, message));
        }
        Ok(())
    }
}
