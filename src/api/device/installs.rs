use std::rc::Rc;

use serde::Serialize;
use utoipa::ToSchema;

use super::BASE;
use crate::actions::devices as actions;
use crate::api::declaration::Access;
use crate::api::docs::Source;
use crate::api::operation::{Operation, Route};
use crate::api::reply::{Data, WithStatus};
use crate::api::request::Call;
use crate::domain::device::config::Config;
use crate::domain::device::credential::Credential;
use crate::domain::device::{Device, InstallInput};
use crate::domain::error::Result;
use crate::idempotency::Transaction;
use crate::json::input::Body;

pub fn operations() -> Vec<Operation> {
    vec![
        Route::new(BASE, "POST /installs", Access::SdkKey)
            .sourced(Source::BubblSdk)
            .named("install", "Register a device, and get its credential")
            .described(
                "The same `install_id` is the same device, and gets a new credential that revokes the old.",
            )
            // A stored answer would keep a secret, and replay it after it was revoked.
            .ignoring_keys()
            .changes(install),
    ]
}

#[derive(Serialize, ToSchema)]
struct Installation {
    credential: Credential,
    device: Device,
    config: Config,
}

async fn install(
    tx: &mut Transaction<'_>,
    call: Rc<Call>,
    body: Body<InstallInput>,
) -> Result<WithStatus<201, Data<Installation>>> {
    let device = actions::install(tx, body.part(), body.part()).await?;
    call.notes.borrow_mut().device_id = Some(device.id);
    let credential = device.credential(tx.workspace.id);
    let config = Config::new(tx.workspace, &device);
    Ok(WithStatus(Data { data: Installation { credential, device, config } }))
}
