use chrono::{DateTime, Datelike, SecondsFormat, Utc};
use serde::{Deserialize, Deserializer, Serializer, de};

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

/// For long lists. chrono's own `Serialize` gives the same text, but escapes it one character at a time.
pub fn write<S: Serializer>(time: &DateTime<Utc>, to: S) -> Result<S::Ok, S::Error> {
    to.serialize_str(&time.to_rfc3339_opts(SecondsFormat::AutoSi, true))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_is_written_as_chrono_writes_it() {
        for micros in [0, 1_900_000_000_000_000, 1_900_000_000_120_000, 1_900_000_000_000_001, i64::MAX / 30]
        {
            let time = DateTime::from_timestamp_micros(micros).unwrap();
            assert_eq!(write(&time, serde_json::value::Serializer).unwrap(), serde_json::json!(time));
        }
    }
}
