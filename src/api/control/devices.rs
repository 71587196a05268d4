use super::route;
use crate::actions::devices as actions;
use crate::api::arguments::{Ids, NoBody};
use crate::api::operation::Operation;
use crate::api::reply::{Data, WithStatus};
use crate::api::request::Reader;
use crate::domain::device::Device;
use crate::domain::device::approval::TestDeviceCode;
use crate::domain::error::Result;
use crate::domain::page::{Page, Paging};
use crate::idempotency::Transaction;
use crate::store::devices;

pub fn operations() -> Vec<Operation> {
    vec![
        route("GET /workspaces/{workspace_id}/devices").named("listDevices", "List devices").reads(list),
        route("POST /workspaces/{workspace_id}/devices/{device_id}/approve")
            .named("approveDevice", "Approve a pending device")
            .changes(approve),
        route("POST /workspaces/{workspace_id}/test-device-codes")
            .named("createTestDeviceCode", "Make a code with which a device approves itself")
            .described("It works once, within a day.")
            .changes(add_code),
    ]
}

async fn list(reader: &mut Reader<'_>, paging: Paging) -> Result<Page<Device>> {
    devices::list(reader.db, reader.workspace.id, paging).await
}

async fn approve(tx: &mut Transaction<'_>, Ids([id]): Ids<1>, _: NoBody) -> Result<Data<Device>> {
    Ok(Data { data: actions::approve(tx, id).await? })
}

async fn add_code(tx: &mut Transaction<'_>, _: NoBody) -> Result<WithStatus<201, Data<TestDeviceCode>>> {
    Ok(WithStatus(Data { data: actions::add_code(tx).await? }))
}
