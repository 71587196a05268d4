//! The device API, which Bubbl's mobile SDKs call. They cannot be changed, so the wire format is theirs.

mod admission;
mod conditional;
mod devices;
mod events;
mod geofences;
mod installs;
mod notifications;

pub use self::admission::{admit_install, admit_signed};
use super::operation::{Access, Operation, Route};
use super::request::Call;
use crate::actions::deliveries::Delivery;
use crate::domain::device::notification::DeviceNotification;
use crate::domain::device::{body, decision};
use crate::domain::error::Result;
use crate::json::input::Object;

pub const BASE: &str = "/api/v1";

pub fn operations() -> Vec<Operation> {
    let groups = [
        installs::operations(),
        devices::operations(),
        geofences::operations(),
        notifications::operations(),
        events::operations(),
    ];
    super::openapi::tagged(groups.map(|group| ("Device API", group)))
}

fn route(line: &str) -> Route {
    Route::new(BASE, line, Access::Signature)
}

/// The JSON body, whatever its Content-Type.
fn object(call: &Call) -> Result<Object> {
    body::object(&call.body.json_text())
}

/// Puts the decisions in the request log, and returns what is to be shown.
fn hand_over(call: &Call, delivery: Delivery) -> Vec<DeviceNotification> {
    call.notes.borrow_mut().decisions = Some(decision::loggable(delivery.decisions));
    delivery.shown
}
