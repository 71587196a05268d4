//! Names for the values of enums. A generated Go client declares them all in one package, so two enums that share
//! a value do not compile unless `x-enum-varnames` calls one of them something else.

use std::collections::HashSet;

use serde_json::Value;

use crate::json::schemas::Schemas;

/// The first schema in `order` to have a value keeps its plain name, so that the Platform API's stay as they are.
pub fn name_apart<'a>(schemas: &mut Schemas, order: impl IntoIterator<Item = &'a String>) {
    let mut taken = HashSet::new();
    for name in order {
        let Some(schema) = schemas.0.get_mut(name) else { continue };
        let values = schema["enum"].as_array().into_iter().flatten().filter_map(Value::as_str);
        let plain: Vec<_> = values.map(shouted).collect();
        let apart = plain.iter().map(|constant| match taken.insert(constant.clone()) {
            true => constant.clone(),
            false => format!("{}_{constant}", shouted(name)),
        });
        let apart: Vec<_> = apart.collect();
        if apart != plain {
            schema["x-enum-varnames"] = apart.into();
        }
    }
}

/// `NOT_DETERMINED`, from `notDetermined` or `not-determined`.
fn shouted(text: &str) -> String {
    let mut constant = String::new();
    let mut follows_lower_case = false;
    for letter in text.chars() {
        if follows_lower_case && letter.is_ascii_uppercase() {
            constant.push('_');
        }
        constant.push(if letter.is_ascii_alphanumeric() { letter.to_ascii_uppercase() } else { '_' });
        follows_lower_case = letter.is_ascii_lowercase();
    }
    constant
}
