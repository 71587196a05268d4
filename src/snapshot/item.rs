//! One object of a snapshot: the body that the API would take, and the few fields that a snapshot adds.

use std::collections::HashSet;

use serde::Deserialize;
use serde_json::value::RawValue;
use uuid::Uuid;

use crate::admission::memory::{MOST_JSON_MEBIBYTES, mebibytes_for_json};
use crate::domain::error::{Error, Result};
use crate::json::input::{Body, MOST_LISTED, Object};
use crate::json::problems::Problems;
use crate::json::raw::Json;

pub struct Item<'a> {
    pub path: String,
    json: Json<'a>,
}

impl<'a> Item<'a> {
    pub fn new(path: String, json: &'a RawValue) -> Self {
        Self { path, json: json.into() }
    }

    /// An added field. None if it is absent or null, or once `advice` is listed.
    pub fn field<T: Deserialize<'a>>(&self, name: &str, advice: &str, problems: &mut Problems) -> Option<T> {
        let [value] = self.json.pick([name]);
        let value = serde_json::from_str(value?.source()).map_err(|_| advice.into());
        problems.note(&format!("{}.{name}", self.path), value)
    }

    /// Its own id or a new one, which joins those that are `taken`.
    pub fn id(&self, taken: &mut HashSet<Uuid>, problems: &mut Problems) -> Uuid {
        let id = self.field("id", "Send an id, which is a UUID.", problems).unwrap_or_else(Uuid::now_v7);
        if id.is_nil() {
            self.refuse("id", "Send an id that is not all zeros.", problems);
        } else if !taken.insert(id) {
            self.refuse("id", "An earlier item has this id. Give each its own.", problems);
        }
        id
    }

    /// What `read` makes of all but the fields that are `read_apart`. None once its problems are listed under this item's path.
    pub fn read<I, T>(
        &self,
        read_apart: &[&str],
        problems: &mut Problems,
        read: impl FnOnce(Body<I>) -> Result<T>,
    ) -> Option<T> {
        let refusal = match self.body(read_apart).and_then(read) {
            Ok(value) => return Some(value),
            Err(refusal) => refusal,
        };
        for (field, advice) in refusal.problems.clone().unwrap_or(Problems::one("", &refusal.message)).iter()
        {
            self.refuse(field, advice, problems);
        }
        None
    }

    pub fn refuse(&self, field: &str, advice: &str, problems: &mut Problems) {
        problems
            .add(if field.is_empty() { self.path.clone() } else { format!("{}.{field}", self.path) }, advice);
    }

    fn body<I>(&self, read_apart: &[&str]) -> Result<Body<I>> {
        let unreadable = |advice: String| Error::invalid("", advice);
        if !self.json.source().starts_with('{') {
            return Err(unreadable("Send an object.".into()));
        }
        let mut fields = Object::new();
        let mut mebibytes = 0;
        for (at, (name, value)) in self.json.members().enumerate() {
            let name = name.text().map_err(unreadable)?;
            let value = value.source();
            if at == MOST_LISTED {
                return Err(unreadable("This has too many fields. Leave out the unknown ones.".into()));
            } else if read_apart.contains(&&*name) {
                continue;
            }
            mebibytes += mebibytes_for_json(value.as_bytes());
            if mebibytes > MOST_JSON_MEBIBYTES {
                return Err(Error::invalid(name, "This has too many objects and lists. Send fewer."));
            }
            let not_json = |error| Error::invalid(&*name, format!("This is not valid JSON: {error}."));
            fields.insert(name.to_string(), serde_json::from_str(value).map_err(not_json)?);
        }
        Ok(Body::new(fields, self.json.source().to_owned().into()))
    }
}
