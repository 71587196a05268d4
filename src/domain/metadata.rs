//! A location's metadata, in the one spelling that lets equal objects be compared as text: compact,
//! names sorted at every depth, strings escaped one way, and numbers kept digit for digit.

use std::borrow::Cow;

use serde_json::value::RawValue;

use crate::json::raw::{HAS_NUL, Json, Kind};

const MAX_BYTES: usize = 64 * 1024;
const MAX_DEPTH: usize = 32;
/// More members than this cannot fit in [`MAX_BYTES`], so there is no need to gather them.
const MAX_MEMBERS: usize = MAX_BYTES / 4;
const TOO_LARGE: &str = "The metadata is over the limit of 64 KiB. Leave out the largest values.";

#[derive(Debug, Clone, Copy)]
pub enum Value<'a> {
    Json(Json<'a>),
    Text(&'a str),
}

pub type Member<'a> = (Cow<'a, str>, Value<'a>);

pub fn canonical(json: &RawValue) -> Result<String, String> {
    let json = Json::from(json);
    if json.kind() != Kind::Object {
        return Err("Send a JSON object, such as {\"floor\": 2}.".into());
    }
    let mut out = String::new();
    write(members(json)?, &mut out)?;
    Ok(out)
}

pub fn members(object: Json<'_>) -> Result<Vec<Member<'_>>, String> {
    let mut members = Vec::new();
    for (name, value) in object.members() {
        if members.len() == MAX_MEMBERS {
            return Err(TOO_LARGE.into());
        }
        members.push((name.text()?, Value::Json(value)));
    }
    Ok(members)
}

/// Writes the object that has these members to an empty `out`. Of two with one name, the later counts.
pub fn write(members: Vec<Member>, out: &mut String) -> Result<(), String> {
    write_object(members, 1, out)
}

fn write_object(mut members: Vec<Member>, depth: usize, out: &mut String) -> Result<(), String> {
    members.reverse();
    members.sort_by(|a, b| a.0.cmp(&b.0));
    members.dedup_by(|a, b| a.0 == b.0);
    append("{", out)?;
    for (index, (name, value)) in members.into_iter().enumerate() {
        append(if index == 0 { "" } else { "," }, out)?;
        write_text(&name, out)?;
        append(":", out)?;
        match value {
            Value::Json(json) => write_json(json, depth, out)?,
            Value::Text(text) => write_text(text, out)?,
        }
    }
    append("}", out)
}

fn write_json(json: Json, depth: usize, out: &mut String) -> Result<(), String> {
    match json.kind() {
        Kind::Object | Kind::List if depth == MAX_DEPTH => {
            Err(format!("The metadata is nested more than {MAX_DEPTH} levels deep. Flatten it."))
        }
        Kind::Object => write_object(members(json)?, depth + 1, out),
        Kind::List => {
            append("[", out)?;
            for (index, item) in json.items().enumerate() {
                append(if index == 0 { "" } else { "," }, out)?;
                write_json(item, depth + 1, out)?;
            }
            append("]", out)
        }
        Kind::Text => write_text(&json.text()?, out),
        Kind::Null | Kind::Boolean | Kind::Number => append(json.source(), out),
    }
}

fn write_text(text: &str, out: &mut String) -> Result<(), String> {
    if text.len() > MAX_BYTES {
        Err(TOO_LARGE.into())
    } else if text.bytes().all(|byte| byte >= b' ' && byte != b'"' && byte != b'\\') {
        ["\"", text, "\""].into_iter().try_for_each(|part| append(part, out))
    } else if text.contains('\0') {
        Err(HAS_NUL.into())
    } else {
        append(&serde_json::Value::from(text).to_string(), out)
    }
}

fn append(text: &str, out: &mut String) -> Result<(), String> {
    if out.len() + text.len() > MAX_BYTES {
        return Err(TOO_LARGE.into());
    }
    out.push_str(text);
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spelled(json: &str) -> Result<String, String> {
        canonical(serde_json::from_str(json).unwrap())
    }

    #[test]
    fn equal_objects_get_one_spelling_and_numbers_keep_their_digits() {
        let json =
            r#"{ "b": [1.50, {"z": null, "\u0061": "\/\u00e9\n"}], "a": 0, "a": 12345678901234567890123 }"#;
        let expected = r#"{"a":12345678901234567890123,"b":[1.50,{"a":"/é\n","z":null}]}"#;
        assert_eq!(spelled(json).unwrap(), expected);
        assert_eq!(spelled(expected).unwrap(), expected);
    }

    #[test]
    fn the_limits_are_exact() {
        let sized = |bytes: usize| format!(r#"{{"a":"{}"}}"#, "x".repeat(bytes - 8));
        assert_eq!(spelled(&sized(MAX_BYTES)).unwrap().len(), MAX_BYTES);
        assert_eq!(spelled(&sized(MAX_BYTES + 1)).unwrap_err(), TOO_LARGE);

        let nested = |depth: usize| format!("{}1{}", r#"{"a":"#.repeat(depth), "}".repeat(depth));
        assert!(spelled(&nested(MAX_DEPTH)).is_ok());
        assert!(spelled(&nested(MAX_DEPTH + 1)).unwrap_err().contains("nested"));
    }

    #[test]
    fn what_cannot_be_stored_is_refused() {
        assert!(spelled("[]").unwrap_err().contains("object"));
        assert!(spelled(r#"{"a": ["\u0000"]}"#).unwrap_err().contains("NUL"));
        assert!(spelled(r#"{"\u0000": 1}"#).unwrap_err().contains("NUL"));
        assert!(spelled(r#"{"\ud800": 1}"#).unwrap_err().contains("surrogate"));
    }
}
