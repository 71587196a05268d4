use chrono::{DateTime, Datelike, Utc};
use serde::{Deserialize, Deserializer, de};

/// A time sent by a client: RFC 3339 with an offset, cut to the microseconds that Postgres keeps.
#[derive(Debug, Clone, Copy, PartialEq, PartialOrd)]
pub struct Timestamp(pub DateTime<Utc>);

impl<'de> Deserialize<'de> for Timestamp {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        DateTime::parse_from_rfc3339(&String::deserialize(from)?)
            .ok()
            .and_then(|time| DateTime::from_timestamp_micros(time.timestamp_micros()))
            .filter(|time| (1..=9999).contains(&time.year()))
            .map(Self)
            .ok_or_else(|| {
                de::Error::custom("Send an RFC 3339 time with an offset, such as 2030-06-01T09:00:00Z.")
            })
    }
}
