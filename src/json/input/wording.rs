//! What serde and validator report, in the API's own words.

use serde_json::Value;
use validator::{ValidationError, ValidationErrors, ValidationErrorsKind};

use super::REQUIRED;
use crate::json::problems::Problems;

/// Messages of our own types pass through.
pub fn explain(error: &serde_json::Error) -> String {
    let message = error.to_string();
    if message.starts_with("UUID") {
        return "Send an id, which is a UUID.".into();
    }
    let Some((found, expected)) = message.rsplit_once(", expected ") else { return message };
    let expected = match expected {
        "i32" | "i64" => "a whole number in range",
        "f64" => "a number",
        "a sequence" => "a list",
        "a map" => "an object",
        _ if expected.starts_with("struct") => "an object",
        _ => expected,
    };
    if found.ends_with(": null") {
        format!("Send {expected}, not null.")
    } else {
        format!("Send {expected}.")
    }
}

pub fn add_broken_rules(errors: &ValidationErrors, parent: &str, problems: &mut Problems) {
    for (field, kind) in errors.errors() {
        let path = format!("{parent}{}", field.trim_start_matches("r#"));
        match kind {
            ValidationErrorsKind::Struct(inner) => add_broken_rules(inner, &format!("{path}."), problems),
            ValidationErrorsKind::List(items) => {
                items
                    .iter()
                    .for_each(|(at, inner)| add_broken_rules(inner, &format!("{path}.{at}."), problems));
            }
            // A value that could not be read was taken out, and is not also missing.
            ValidationErrorsKind::Field(_) if problems.has(&path) => {}
            ValidationErrorsKind::Field(rules) => {
                rules.iter().for_each(|rule| problems.add(&path, describe(rule)))
            }
        }
    }
}

fn describe(rule: &ValidationError) -> String {
    if let Some(message) = &rule.message {
        return message.to_string();
    }
    let bound = |name: &str| rule.params.get(name).map_or("0".into(), Value::to_string);
    let (least, most) = (bound("min"), bound("max"));
    match (&*rule.code, rule.params.get("value")) {
        ("required", _) => REQUIRED.into(),
        ("length", Some(Value::String(text))) if text.is_empty() => {
            format!("This field is missing or blank. Send {least} to {most} characters.")
        }
        ("length", Some(Value::String(_))) => format!("Send at most {most} characters."),
        ("length", _) => format!("Send {least} to {most} items."),
        _ => format!("Send a number from {least} to {most}."),
    }
}
