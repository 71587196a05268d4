use std::collections::BTreeMap;

use serde::Serialize;
use utoipa::ToSchema;

/// What is wrong with a request, keyed by dotted path.
#[derive(Debug, Default, Clone, PartialEq, Serialize, ToSchema)]
#[schema(example = json!({"name": ["Send a name of 1 to 255 characters."]}))]
pub struct Problems(BTreeMap<String, Vec<String>>);

impl Problems {
    pub fn one(path: impl Into<String>, message: impl Into<String>) -> Self {
        let mut problems = Self::default();
        problems.add(path, message);
        problems
    }

    pub fn add(&mut self, path: impl Into<String>, message: impl Into<String>) {
        self.0.entry(path.into()).or_default().push(message.into());
    }

    /// The value, or nothing once the reason is listed.
    pub fn note<T>(&mut self, path: &str, result: Result<T, String>) -> Option<T> {
        result.map_err(|message| self.add(path, message)).ok()
    }

    /// Lists the reason, unless the value has already been found wanting.
    pub fn note_first(&mut self, path: &str, result: Result<(), String>) {
        if !self.has(path) {
            self.note(path, result);
        }
    }

    pub fn has(&self, path: &str) -> bool {
        self.0.contains_key(path)
    }

    /// Whether `path` has a problem, or anything inside it does.
    pub fn has_within(&self, path: &str) -> bool {
        self.0.keys().any(|known| {
            known.strip_prefix(path).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
        })
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Every path and message, in order of path.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().flat_map(|(path, messages)| messages.iter().map(move |m| (path.as_str(), m.as_str())))
    }

    pub fn into_result(self) -> Result<(), Self> {
        if self.is_empty() { Ok(()) } else { Err(self) }
    }
}
