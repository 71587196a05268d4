//! The device API, which Bubbl's mobile SDKs call. They cannot be changed, so the wire format is theirs.

mod conditional;
mod devices;
mod events;
mod geofences;
mod installs;
mod notifications;

use super::declaration::{Access, DEVICE_BASE as BASE};
use super::docs::Source;
use super::operation::{Operation, Route, tagged};
use super::request::Call;
use crate::actions::deliveries::Delivery;
use crate::domain::device::notification::DeviceNotification;

pub fn operations() -> Vec<Operation> {
    let groups = [
        installs::operations(),
        devices::operations(),
        geofences::operations(),
        notifications::operations(),
        events::operations(),
    ];
    tagged(groups.map(|group| ("Device API", group)))
}

fn route(line: &str) -> Route {
    Route::new(BASE, line, Access::Signature).sourced(Source::BubblSdk)
}

/// Puts the decisions in the request log, and returns what is to be shown.
fn hand_over(call: &Call, delivery: Delivery) -> Vec<DeviceNotification> {
    call.notes.borrow_mut().decisions = Some(delivery.decisions);
    delivery.shown
}
