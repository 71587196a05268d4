//! From a JSON body to a typed input, with every broken rule listed under its dotted path.
//!
//! A PATCH is laid over the stored resource and then read as a create is, so both obey one set of
//! rules, and `null` means the default in both.

mod strict;
mod typed;
mod wording;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};
use validator::{Validate, ValidationError};

use super::problems::Problems;

type Result<T, E = Problems> = std::result::Result<T, E>;

pub type Object = Map<String, Value>;

pub const REQUIRED: &str = "This field is required.";

/// Of one kind of problem, which bounds the answer to a body that is wrong all over.
const MOST_LISTED: usize = 100;

/// The input and what is wrong with it so far. The caller adds the rules that span fields.
pub fn read<T: DeserializeOwned + Validate>(body: Object) -> Result<(T, Problems)> {
    let mut body = Value::Object(body);
    let mut problems = Problems::default();
    tidy(&mut body, &mut Vec::new(), &mut problems);
    typed::read(body, problems, MOST_LISTED)
}

/// For an input with no rules beyond those of its fields.
pub fn read_valid<T: DeserializeOwned + Validate>(body: Object) -> Result<T> {
    read(body).and_then(valid)
}

/// Text stays as it was sent, and a newer SDK may send fields that are unknown here.
pub mod from_device {
    use super::*;

    pub fn read<T: DeserializeOwned + Validate>(body: Object) -> Result<(T, Problems)> {
        typed::read(Value::Object(body), Problems::default(), 0)
    }

    pub fn read_valid<T: DeserializeOwned + Validate>(body: Object) -> Result<T> {
        read(body).and_then(valid)
    }
}

fn valid<T>((input, problems): (T, Problems)) -> Result<T> {
    problems.into_result()?;
    Ok(input)
}

/// For a field whose type `validator` cannot require.
pub fn required<T>(path: &str, value: Option<T>, problems: &mut Problems) -> Option<T> {
    if value.is_none() && !problems.has(path) {
        problems.add(path, REQUIRED);
    }
    value
}

pub fn expect_no_fields(body: Object) -> Result<()> {
    #[derive(serde::Deserialize, Validate)]
    struct Nothing {}
    read_valid::<Nothing>(body).map(drop)
}

/// The fields of `stored`, with those of `patch` in their place.
pub fn overlay(stored: &impl Serialize, patch: Object) -> Object {
    let Value::Object(mut fields) = serde_json::json!(stored) else {
        unreachable!("a resource is a JSON object");
    };
    fields.extend(patch);
    fields
}

/// Checks the length of each text in a list, which `validator` has no rule for.
pub fn check_each_length(path: &str, texts: &[String], most: usize, problems: &mut Problems) {
    let bad = texts.iter().enumerate().filter(|(_, text)| !(1..=most).contains(&text.chars().count()));
    for (index, _) in bad.take(MOST_LISTED) {
        problems.add(format!("{path}.{index}"), format!("Send 1 to {most} characters."));
    }
}

pub fn broken_rule(message: impl Into<String>) -> ValidationError {
    ValidationError::new("rule").with_message(message.into().into())
}

/// Trims text, reads `5.0` as `5`, and reports the NULs that Postgres cannot store.
fn tidy(value: &mut Value, path: &mut Vec<String>, problems: &mut Problems) {
    let mut descend = |name: String, child: &mut Value| {
        path.push(name);
        tidy(child, path, problems);
        path.pop();
    };
    match value {
        Value::Object(fields) => fields.iter_mut().for_each(|(name, child)| descend(name.clone(), child)),
        Value::Array(items) => {
            items.iter_mut().enumerate().for_each(|(at, child)| descend(at.to_string(), child))
        }
        Value::String(text) if text.contains('\0') => {
            problems.add(path.join("."), "Remove the NUL character.");
            *text = text.replace('\0', "");
        }
        Value::String(text) if text.trim().len() < text.len() => *text = text.trim().to_owned(),
        Value::Number(number) => {
            if let Some(whole) = as_whole(number) {
                *number = whole.into();
            }
        }
        _ => {}
    }
}

/// The integer that a float such as `5.0` stands for.
pub fn as_whole(number: &serde_json::Number) -> Option<i64> {
    let float = number.as_f64().filter(|_| number.is_f64())?;
    (float.fract() == 0.0 && float.abs() < 9e15).then_some(float as i64)
}
