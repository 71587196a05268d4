//! The JSON that a phone sends. It is read leniently, because the SDK answers a 422 by throwing data away.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use crate::domain::error::{Error, Result};
use crate::domain::request_log::excerpt;
use crate::json::input::Object;

const CREDENTIAL_FIELDS: [&str; 3] = ["api_key", "code", "push_token"];

/// Without the NULs that Postgres cannot store.
pub fn object(text: &[u8]) -> Result<Object> {
    match without_nuls(parse(text)?) {
        Value::Object(object) => Ok(object),
        _ => Err(Error::invalid("body", "Send a JSON object.")),
    }
}

/// One field of an object, if it can be read as a `T`. The others are only skipped.
pub fn field<'a, T: Deserialize<'a>>(text: &'a [u8], name: &str) -> Result<Option<T>> {
    let fields: BTreeMap<String, &RawValue> = parse(text)?;
    Ok(fields.get(name).and_then(|value| serde_json::from_str(value.get()).ok()))
}

fn parse<'a, T: Deserialize<'a>>(text: &'a [u8]) -> Result<T> {
    serde_json::from_slice(text).map_err(|error| match error.is_data() {
        true => Error::invalid("body", "Send a JSON object."),
        false => Error::invalid("body", format!("This is not valid JSON: {error}.")),
    })
}

fn without_nuls(value: Value) -> Value {
    let clean = |text: String| if text.contains('\0') { text.replace('\0', "") } else { text };
    match value {
        Value::String(text) => clean(text).into(),
        Value::Array(items) => items.into_iter().map(without_nuls).collect(),
        Value::Object(fields) => {
            fields.into_iter().map(|(name, field)| (clean(name), without_nuls(field))).collect()
        }
        other => other,
    }
}

/// What the request log keeps of it. None of a body that cannot be read, where a credential may be anywhere.
pub fn loggable(text: &[u8]) -> Option<String> {
    let mut fields: BTreeMap<String, &RawValue> = parse(text).ok()?;
    if !CREDENTIAL_FIELDS.iter().any(|name| fields.contains_key(*name)) {
        return excerpt(text);
    }
    for (name, value) in &mut fields {
        if CREDENTIAL_FIELDS.contains(&name.as_str()) && value.get() != "null" {
            *value = parse(br#""[hidden]""#).ok()?;
        }
    }
    excerpt(&serde_json::to_vec(&fields).ok()?)
}
