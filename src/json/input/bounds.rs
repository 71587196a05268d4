//! Holds input to the bounds in its schema, so that what is documented and what is checked are one.

use serde_json::Value;

use super::{MOST_LISTED, REQUIRED};
use crate::json::problems::Problems;
use crate::json::schemas::Schemas;

/// Checks the fields of `object`, whose own dotted path is `parent`.
pub fn check(schemas: &Schemas, schema: &Value, object: &Value, parent: &str, problems: &mut Problems) {
    let required = schema["required"].as_array().map_or(&[][..], Vec::as_slice);
    for (name, property) in schema["properties"].as_object().into_iter().flatten() {
        let value = &object[name];
        if value.is_null() && !required.iter().any(|required| required == name) {
            continue;
        }
        let path = format!("{parent}{name}");
        let property = schemas.resolve(property);
        // A value that could not be read was taken out, and is not also missing.
        if let Some(advice) = broken_bound(property, value).filter(|_| !problems.has_within(&path)) {
            problems.add(&path, advice);
        }
        if value.is_object() {
            check(schemas, property, value, &format!("{path}."), problems);
        }
        let items = value.as_array().into_iter().flatten().take(MOST_LISTED).enumerate();
        for (at, item) in items.filter(|(_, item)| item.is_object()) {
            check(schemas, schemas.resolve(&property["items"]), item, &format!("{path}.{at}."), problems);
        }
    }
}

fn broken_bound(schema: &Value, value: &Value) -> Option<String> {
    let size = |name: &str| schema[name].as_u64().map(|size| size as usize);
    let blank = || match (size("minLength")?, size("maxLength")) {
        (least, Some(most)) => {
            Some(format!("This field is missing or blank. Send {least} to {most} characters."))
        }
        (_, None) => Some("This field is blank. Send some text, or null.".into()),
    };
    match value {
        Value::Null => blank().or(Some(REQUIRED.into())),
        Value::String(text) if text.is_empty() => blank(),
        Value::String(text) => match (text.chars().count(), size("minLength"), size("maxLength")) {
            (length, Some(least), _) if length < least => Some(format!("Send at least {least} characters.")),
            (length, _, Some(most)) if length > most => Some(format!("Send at most {most} characters.")),
            _ => None,
        },
        Value::Array(items) => {
            let least = size("minItems").unwrap_or(0);
            let most = size("maxItems")?;
            (!(least..=most).contains(&items.len())).then(|| format!("Send {least} to {most} items."))
        }
        Value::Number(number) => {
            let number = number.as_f64()?;
            let bound = |name: &str| schema[name].as_f64();
            let is_outside = bound("minimum").is_some_and(|least| number < least)
                || bound("exclusiveMinimum").is_some_and(|least| number <= least)
                || bound("maximum").is_some_and(|most| number > most);
            is_outside.then(|| number_advice(schema))
        }
        Value::Bool(_) | Value::Object(_) => None,
    }
}

pub fn number_advice(schema: &Value) -> String {
    match ["minimum", "exclusiveMinimum", "maximum"].map(|name| schema[name].as_f64()) {
        [Some(least), _, Some(most)] => format!("Send a number from {least} to {most}."),
        [_, Some(least), Some(most)] => format!("Send a number above {least} and at most {most}."),
        [Some(least), _, None] => format!("Send a number, {least} or more."),
        _ => "Send a number.".into(),
    }
}
