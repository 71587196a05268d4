//! One function for each change. It borrows the transaction and never commits.

pub mod campaigns;
pub mod copies;
pub mod deliveries;
pub mod demo;
pub mod device_events;
pub mod devices;
pub mod import;
pub mod locations;
pub mod notifications;
pub mod snapshots;
pub mod workspaces;
