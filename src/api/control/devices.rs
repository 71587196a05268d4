use std::rc::Rc;

use super::route;
use crate::actions::devices as actions;
use crate::api::arguments::{Ids, NoBody, Query};
use crate::api::operation::Operation;
use crate::api::reply::{Data, NoContent, WithStatus};
use crate::api::request::{Call, Reader};
use crate::api::wait::Wait;
use crate::domain::device::approval::TestDeviceCode;
use crate::domain::device::reported::{EventFilter, ReportedEvent};
use crate::domain::device::{Device, DeviceFilter};
use crate::domain::error::{Error, Result};
use crate::domain::page::{Page, Paging};
use crate::idempotency::Transaction;
use crate::store::{device_events, devices};

pub fn operations() -> Vec<Operation> {
    vec![
        route("GET /workspaces/{workspace_id}/devices").named("listDevices", "List devices").reads(list),
        route("GET /workspaces/{workspace_id}/devices/{device_id}")
            .named("getDevice", "Get a device")
            .reads(get),
        route("DELETE /workspaces/{workspace_id}/devices/{device_id}")
            .named("deleteDevice", "Erase a device, with all that it reported")
            .changes(erase),
        route("POST /workspaces/{workspace_id}/devices/{device_id}/approve")
            .named("approveDevice", "Approve a pending device")
            .changes(approve),
        route("POST /workspaces/{workspace_id}/devices/{device_id}/unapprove")
            .named("unapproveDevice", "Take a device's approval back")
            .changes(unapprove),
        route("POST /workspaces/{workspace_id}/test-device-codes")
            .named("createTestDeviceCode", "Make a code with which a device approves itself")
            .described("It works for one device, within a day.")
            .changes(add_code),
        route("GET /workspaces/{workspace_id}/events")
            .named("listEvents", "List what phones reported")
            .answers(events),
    ]
}

async fn list(
    reader: &mut Reader<'_>,
    Query(filter): Query<DeviceFilter>,
    paging: Paging,
) -> Result<Page<Device>> {
    devices::list(reader.db, reader.workspace.id, &filter, paging).await
}

async fn get(reader: &mut Reader<'_>, Ids([id]): Ids<1>) -> Result<Data<Device>> {
    let device = devices::find(reader.db, reader.workspace.id, id).await?;
    Ok(Data { data: device.ok_or_else(|| Error::not_found("device"))? })
}

async fn erase(tx: &mut Transaction<'_>, Ids([id]): Ids<1>) -> Result<NoContent> {
    actions::erase(tx, id).await.map(|()| NoContent)
}

async fn approve(tx: &mut Transaction<'_>, Ids([id]): Ids<1>, _: NoBody) -> Result<Data<Device>> {
    Ok(Data { data: actions::approve(tx, id).await? })
}

async fn unapprove(tx: &mut Transaction<'_>, Ids([id]): Ids<1>, _: NoBody) -> Result<Data<Device>> {
    Ok(Data { data: actions::unapprove(tx, id).await? })
}

async fn add_code(tx: &mut Transaction<'_>, _: NoBody) -> Result<WithStatus<201, Data<TestDeviceCode>>> {
    Ok(WithStatus(Data { data: actions::add_code(tx).await? }))
}

async fn events(
    call: Rc<Call>,
    Query(filter): Query<EventFilter>,
    paging: Paging<i64>,
    wait: Wait,
) -> Result<Page<ReportedEvent>> {
    let list = async |reader: &mut Reader<'_>| {
        device_events::list(reader.db, reader.workspace.id, &filter, paging).await
    };
    wait.for_items(async || call.read(&list).await).await
}
