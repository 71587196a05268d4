//! Deserializes and validates, going on past each value that cannot be read.

use serde::de::DeserializeOwned;
use serde_json::Value;
use serde_path_to_error::Segment;
use validator::Validate;

use super::strict::Strict;
use super::wording::{add_broken_rules, explain};
use crate::json::problems::Problems;

/// Each costs another pass over the body.
const MOST_UNREADABLE_VALUES: usize = 64;

pub fn read<T: DeserializeOwned + Validate>(
    mut body: Value,
    mut problems: Problems,
    unknown_fields_to_report: usize,
) -> Result<(T, Problems), Problems> {
    // Serde stops at the first value that it cannot read, so take that one out and go again.
    for _ in 0..MOST_UNREADABLE_VALUES {
        let mut unknown = Vec::new();
        let mut note_unknown = |path: serde_ignored::Path| unknown.push(path.to_string().replace(".?", ""));
        let source = serde_ignored::Deserializer::new(Strict(&body), &mut note_unknown);
        let error = match serde_path_to_error::deserialize::<_, T>(source) {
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
    Err(problems)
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
