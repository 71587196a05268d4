//! From a JSON body to a typed input, with every broken rule listed under its dotted path.
//!
//! A PATCH is laid over the stored resource and then read as a create is, so both obey one set of
//! rules, and `null` means the default in both.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};
use serde_path_to_error::Segment;
use validator::{Validate, ValidationError, ValidationErrors, ValidationErrorsKind};

use super::error::{Error, Result};
use super::problems::Problems;

pub type Object = Map<String, Value>;

pub const REQUIRED: &str = "This field is required.";

/// These bound the work and the answer for a body that is wrong all over.
const MOST_UNREADABLE_VALUES: usize = 64;
const MOST_UNKNOWN_FIELDS: usize = 100;

/// The input and what is wrong with it so far. The caller adds the rules that span fields.
pub fn read<T: DeserializeOwned + Validate>(body: Object) -> Result<(T, Problems)> {
    let mut body = Value::Object(body);
    let mut problems = Problems::default();
    tidy(&mut body, &mut Vec::new(), &mut problems);
    deserialize(body, problems, MOST_UNKNOWN_FIELDS)
}

/// As `read`, for a device: text stays as it was sent, and a newer SDK may send fields that are unknown here.
pub fn read_ignoring_unknown<T: DeserializeOwned + Validate>(body: Object) -> Result<(T, Problems)> {
    deserialize(Value::Object(body), Problems::default(), 0)
}

fn deserialize<T: DeserializeOwned + Validate>(
    mut body: Value,
    mut problems: Problems,
    unknown_fields_to_report: usize,
) -> Result<(T, Problems)> {
    // Serde stops at the first value that it cannot read, so take that one out and go again.
    for _ in 0..MOST_UNREADABLE_VALUES {
        let mut unknown = Vec::new();
        let mut note_unknown = |path: serde_ignored::Path| unknown.push(path.to_string().replace(".?", ""));
        let error = match serde_path_to_error::deserialize::<_, T>(serde_ignored::Deserializer::new(
            &body,
            &mut note_unknown,
        )) {
            Ok(input) => {
                for path in unknown.into_iter().take(unknown_fields_to_report) {
                    problems.add(path, "This field is unknown or read-only. Leave it out.");
                }
                if let Err(errors) = input.validate() {
                    add_broken_rules(&errors, "", &mut problems);
                }
                return Ok((input, problems));
            }
            Err(error) => error,
        };
        let segments: Vec<&Segment> = error.path().iter().collect();
        let path = segments.iter().map(|segment| name_of(segment)).collect::<Vec<_>>().join(".");
        problems.add(if path.is_empty() { "body".into() } else { path }, explain(error.inner()));
        if remove_enclosing_field(&mut body, &segments).is_none() {
            break;
        }
    }
    Err(problems.into())
}

/// For an input with no rules beyond those of its fields.
pub fn read_valid<T: DeserializeOwned + Validate>(body: Object) -> Result<T> {
    let (input, problems) = read(body)?;
    problems.into_result()?;
    Ok(input)
}

/// As `read_valid`, for a device.
pub fn read_known_fields<T: DeserializeOwned + Validate>(body: Object) -> Result<T> {
    let (input, problems) = read_ignoring_unknown(body)?;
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
pub fn overlay(stored: &impl Serialize, patch: Object) -> Result<Object> {
    let Value::Object(mut fields) = serde_json::to_value(stored).map_err(Error::bug)? else {
        return Err(Error::bug("a resource is not a JSON object"));
    };
    fields.extend(patch);
    Ok(fields)
}

/// Checks the length of each text in a list, which `validator` has no rule for.
pub fn check_each_length(path: &str, texts: &[String], most: usize, problems: &mut Problems) {
    let bad = texts.iter().enumerate().filter(|(_, text)| !(1..=most).contains(&text.chars().count()));
    for (index, _) in bad.take(MOST_UNKNOWN_FIELDS) {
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

fn name_of(segment: &Segment) -> String {
    match segment {
        Segment::Seq { index } => index.to_string(),
        other => other.to_string(),
    }
}

fn remove_enclosing_field(body: &mut Value, segments: &[&Segment]) -> Option<Value> {
    let field = segments.iter().rposition(|segment| matches!(segment, Segment::Map { .. }))?;
    let parent = segments[..field].iter().try_fold(body, |value, segment| match segment {
        Segment::Seq { index } => value.get_mut(index),
        other => value.get_mut(name_of(other)),
    })?;
    parent.as_object_mut()?.remove(&name_of(segments[field]))
}

/// Serde's message in the API's words. Messages of our own types pass through.
fn explain(error: &serde_json::Error) -> String {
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

fn add_broken_rules(errors: &ValidationErrors, parent: &str, problems: &mut Problems) {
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
