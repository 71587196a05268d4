use serde::Serialize;
use utoipa::ToSchema;

use super::{BASE, object};
use crate::actions::devices as actions;
use crate::api::operation::{Access, Operation, Route};
use crate::api::reply::{Data, WithStatus};
use crate::api::request::Call;
use crate::domain::device::attributes::Attributes;
use crate::domain::device::config::Config;
use crate::domain::device::credential::Credential;
use crate::domain::device::{Device, Install};
use crate::domain::error::Result;
use crate::idempotency::Transaction;

pub fn operations() -> Vec<Operation> {
    vec![
        Route::new(BASE, "POST /installs", Access::SdkKey)
            .named("install", "Register a device, and get its credential")
            .described(
                "The same `install_id` is the same device, and gets a new credential that revokes the old.",
            )
            .body::<InstallInput>()
            // A stored answer would keep a secret, and replay it after it was revoked.
            .ignoring_keys()
            .changes(install),
    ]
}

#[derive(ToSchema)]
#[expect(dead_code, reason = "only describes the body, whose parts are read one by one")]
#[schema(example = json!({
    "api_key": "pk_test_6f1c0b7e52d94a38b0c7e19a4d2f8c35", "install_id": "3c9e1f52-8d07-4b6a-a1e4-72f5c0d9b813", "platform": "ios"
}))]
struct InstallInput {
    /// The workspace's `sdk_key`.
    api_key: String,
    #[serde(flatten)]
    #[schema(inline)]
    install: Install,
    #[serde(flatten)]
    #[schema(inline)]
    attributes: Attributes,
}

#[derive(Serialize, ToSchema)]
struct Installation {
    credential: Credential,
    device: Device,
    config: Config,
}

async fn install(tx: &mut Transaction<'_>, call: &Call) -> Result<WithStatus<201, Data<Installation>>> {
    let device = actions::install(tx, object(call)?).await?;
    call.notes.borrow_mut().device_id = Some(device.id);
    let (credential, config) =
        (device.credential(call.workspace_id()), Config::new(call.workspace(), &device));
    Ok(WithStatus(Data { data: Installation { credential, device, config } }))
}
