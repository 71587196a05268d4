//! Holds input to the fields and bounds in its schema, so that what is documented and what is checked are one.

use serde_json::Value;

use super::{MOST_LISTED, REQUIRED};
use crate::json::problems::Problems;
use crate::json::schemas::{Schemas, type_of};

pub struct Checker<'a> {
    pub schemas: &'a Schemas,
    pub problems: Problems,
    /// How many more unknown fields to refuse.
    pub unknown_to_list: usize,
}

impl Checker<'_> {
    /// Checks the fields of `object`, whose own dotted path is `parent`.
    pub fn check(&mut self, schema: &Value, object: &Value, parent: &str) {
        self.refuse_unknown(schema, object, parent);
        let required = schema["required"].as_array().map_or(&[][..], Vec::as_slice);
        for (name, property) in schema["properties"].as_object().into_iter().flatten() {
            let value = &object[name];
            if value.is_null() && !required.iter().any(|required| required == name) {
                continue;
            }
            let path = format!("{parent}{name}");
            let property = self.schemas.resolve(property);
            // A value that could not be read was taken out, and is not also missing.
            if let Some(advice) = broken_bound(property, value).filter(|_| !self.problems.has_within(&path)) {
                self.problems.add(&path, advice);
            }
            if value.is_object() {
                self.check(property, value, &format!("{path}."));
            }
            let items = value.as_array().into_iter().flatten().take(MOST_LISTED).enumerate();
            for (at, item) in items.filter(|(_, item)| item.is_object()) {
                self.check(self.schemas.resolve(&property["items"]), item, &format!("{path}.{at}."));
            }
        }
    }

    fn refuse_unknown(&mut self, schema: &Value, object: &Value, parent: &str) {
        if type_of(schema) != Some("object") || schema.get("additionalProperties").is_some() {
            return;
        }
        let names = object.as_object().into_iter().flat_map(|fields| fields.keys());
        for name in names.filter(|name| schema["properties"].get(name).is_none()).take(self.unknown_to_list) {
            self.problems.add(format!("{parent}{name}"), "This field is unknown or read-only. Leave it out.");
            self.unknown_to_list -= 1;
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
