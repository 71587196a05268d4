//! Types, validation and rules. Nothing here does I/O or reads the time.

pub mod audit;
pub mod campaign;
pub mod device;
pub mod device_settings;
pub mod error;
pub mod external_id;
pub mod fault;
pub mod geometry;
pub mod limits;
pub mod location;
pub mod metadata;
pub mod named;
pub mod notification;
pub mod operator;
pub mod page;
pub mod record;
pub mod request_log;
pub mod survey;
pub mod tags;
pub mod text;
pub mod timestamp;
pub mod token;
pub mod workspace;
