//! Deserializes, going on past each value that cannot be read.

use serde::de::DeserializeOwned;
use serde_json::Value;
use serde_path_to_error::Segment;

use super::strict::Strict;
use crate::json::problems::Problems;

/// Each costs another pass over the body.
const MOST_UNREADABLE_VALUES: usize = 64;

pub fn read<T: DeserializeOwned>(body: &mut Value, problems: &mut Problems) -> Option<T> {
    // Serde stops at the first value that it cannot read, so take that one out and go again.
    for _ in 0..MOST_UNREADABLE_VALUES {
        match serde_path_to_error::deserialize(Strict(body)) {
            Ok(input) => return Some(input),
            Err(error) => take_out(&error, body, problems)?,
        };
    }
    None
}

fn take_out(
    error: &serde_path_to_error::Error<serde_json::Error>,
    body: &mut Value,
    problems: &mut Problems,
) -> Option<Value> {
    let segments: Vec<&Segment> = error.path().iter().collect();
    let path = segments.iter().map(|segment| name_of(segment)).collect::<Vec<_>>().join(".");
    problems.add(if path.is_empty() { "body".into() } else { path }, explain(error.inner()));
    remove_enclosing_field(body, &segments)
}

/// What serde reports, in the API's own words. Messages of our own types pass through.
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
