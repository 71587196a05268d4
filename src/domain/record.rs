//! Idempotency keys, and the answers that are kept under them.

use bytes::Bytes;
use chrono::TimeDelta;
use serde_json::Value;
use sha2::{Digest, Sha256};
use uuid::Uuid;
use xxhash_rust::xxh3::Xxh3Default;

use super::error::{Code, Error, Result};
use crate::json::input;

pub const KEPT_FOR: TimeDelta = TimeDelta::hours(24);

/// What names a record: whose key it is, and for which path.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Key {
    pub workspace_id: Uuid,
    /// Nil on the Platform API.
    pub device_id: Uuid,
    pub path: String,
    pub text: String,
}

impl Key {
    /// Stands for the path and the text in the database.
    pub fn digest(&self) -> Uuid {
        let digest =
            Sha256::new().chain_update(&self.path).chain_update("\n").chain_update(&self.text).finalize();
        Uuid::from_bytes(std::array::from_fn(|at| digest[at]))
    }
}

/// A successful answer, as it is sent and as it is kept.
#[derive(Debug, Clone)]
pub struct Response {
    pub status: u16,
    pub location: Option<String>,
    /// JSON, or nothing.
    pub body: Bytes,
}

impl Response {
    pub fn created_id(&self) -> Option<Uuid> {
        self.location.as_ref()?.rsplit('/').next()?.parse().ok()
    }
}

#[derive(Debug)]
pub struct Record {
    pub method: String,
    pub fingerprint: Uuid,
    pub response: Response,
}

/// The key in a request's `Idempotency-Key` headers, if it has any.
pub fn key_text<'a>(headers: impl Iterator<Item = &'a [u8]>) -> Result<Option<String>> {
    let invalid = |message: &str| Error::new(Code::InvalidIdempotencyKey, message);
    let mut keys =
        headers.map(|key| key.strip_prefix(b"\"").and_then(|key| key.strip_suffix(b"\"")).unwrap_or(key));
    let Some(key) = keys.next() else { return Ok(None) };
    if keys.any(|other| other != key) {
        return Err(invalid("The request has two different Idempotency-Key headers. Send one."));
    }
    if !(1..=255).contains(&key.len()) || !key.iter().all(|byte| (b' '..=b'~').contains(byte)) {
        return Err(invalid(
            "Send an Idempotency-Key of 1 to 255 printable ASCII characters, such as a UUID.",
        ));
    }
    Ok(Some(String::from_utf8_lossy(key).into_owned()))
}

/// Equal for equal JSON values, whatever their member order, spacing and spelling.
pub fn fingerprint(value: &Value) -> Uuid {
    let mut hasher = Xxh3Default::new();
    feed(value, &mut hasher);
    Uuid::from_u128(hasher.digest128())
}

fn feed(value: &Value, hasher: &mut Xxh3Default) {
    fn text(kind: u8, text: &str, hasher: &mut Xxh3Default) {
        hasher.update(&[kind]);
        hasher.update(&(text.len() as u64).to_le_bytes());
        hasher.update(text.as_bytes());
    }
    match value {
        Value::Object(members) => {
            hasher.update(b"{");
            for (name, member) in members {
                text(b':', name, hasher);
                feed(member, hasher);
            }
            hasher.update(b"}");
        }
        Value::Array(items) => {
            hasher.update(b"[");
            items.iter().for_each(|item| feed(item, hasher));
            hasher.update(b"]");
        }
        Value::String(string) => text(b'"', string, hasher),
        Value::Number(number) => {
            text(
                b'#',
                &input::as_whole(number).map_or_else(|| number.to_string(), |whole| whole.to_string()),
                hasher,
            );
        }
        Value::Bool(_) | Value::Null => text(b'!', &value.to_string(), hasher),
    }
}
