//! The query parameters of an import.

use serde_json::json;

use super::fields::{FEATURE_ID, Field, squashed};
use super::values;
use crate::domain::metadata::Value;
use crate::json::problems::Problems;
use crate::json::raw::{HAS_NUL, abridged};

#[derive(Debug, Clone, Default)]
pub struct Options {
    pub dry_run: bool,
    pub skip_errors: bool,
    pub delete_missing: bool,
    pub default_radius: Option<i32>,
    pub tags: Vec<String>,
    pub(super) id_field: Option<String>,
    pub(super) name_field: Option<String>,
    pub(super) radius_field: Option<String>,
    pub(super) lat_field: Option<String>,
    pub(super) lng_field: Option<String>,
    /// The names of the parameters that were sent, by whether they are understood.
    pub(super) used: Vec<String>,
    pub(super) unknown: Vec<String>,
}

impl Options {
    pub const PARAMETERS: &[(&str, &str)] = &[
        ("dry_run", "`true` gives the same answer, refusals and quotas included, and changes nothing."),
        (
            "on_error",
            "`skip` imports the good features and lists the rest in `errors`. The default is `refuse`.",
        ),
        ("id_field", "The property or column that holds the external id. `$id` is the Feature's own `id`."),
        ("name_field", "The property or column that holds the name."),
        ("radius_field", "The property or column that holds the radius in metres."),
        ("lat_field", "The column of a table that holds the latitude."),
        ("lng_field", "The column of a table that holds the longitude."),
        ("default_radius", "The radius in metres for new Points that have none."),
        ("tags", "Comma-separated tags to add to every location in the file."),
        (
            "delete_missing",
            "`true` deletes the locations that have all of `tags` and an external id not in the file.",
        ),
    ];

    pub fn from_query(pairs: &[(String, String)]) -> Result<Self, Problems> {
        let mut options = Self::default();
        let mut problems = Problems::default();
        for (name, value) in pairs {
            if !Self::PARAMETERS.iter().any(|(known, _)| known == name) {
                options.unknown.push(abridged(name));
            } else if options.used.contains(name) && name != "tags" {
                problems.add(name, "This is sent more than once. Send one value.");
            } else {
                options.set(name, value.trim()).unwrap_or_else(|message| problems.add(name, message));
                options.used.push(name.clone());
            }
        }
        for names in [&mut options.used, &mut options.unknown] {
            names.sort();
            names.dedup();
        }
        if options.delete_missing && options.tags.is_empty() {
            problems
                .add("delete_missing", "Add `tags`, to say which locations this file is the whole list of.");
        }
        if options.delete_missing && options.skip_errors {
            let message =
                "With on_error=skip, a location whose row has a mistake would be deleted. Drop one of them.";
            problems.add("delete_missing", message);
        }
        problems.into_result().map(|()| options)
    }

    /// For a query that is refused: whether it has a `dry_run` that is anything but false.
    pub fn may_be_dry_run(pairs: &[(String, String)]) -> bool {
        pairs.iter().any(|(name, value)| name == "dry_run" && flag(value.trim()) != Ok(false))
    }

    fn set(&mut self, name: &str, value: &str) -> Result<(), String> {
        if value.contains('\0') {
            return Err(HAS_NUL.into());
        }
        match (name, value) {
            ("dry_run", _) => self.dry_run = flag(value)?,
            ("delete_missing", _) => self.delete_missing = flag(value)?,
            ("on_error", "skip" | "refuse") => self.skip_errors = value == "skip",
            ("on_error", _) => return Err("Send skip or refuse.".into()),
            (_, "") => return Err("This is empty. Give it a value, or leave it out.".into()),
            ("default_radius", _) => self.default_radius = Some(values::radius(Value::Text(value))?),
            ("tags", _) => value.split(',').try_for_each(|tag| values::add_tag(&mut self.tags, tag))?,
            ("id_field", _) => self.id_field = Some(value.into()),
            ("name_field", _) => self.name_field = Some(value.into()),
            ("radius_field", _) => self.radius_field = Some(value.into()),
            ("lat_field", _) => self.lat_field = Some(value.into()),
            ("lng_field", _) => self.lng_field = Some(value.into()),
            _ => unreachable!("every parameter is handled"),
        }
        Ok(())
    }

    /// The option that says where a field is, and its value, if it was sent.
    pub(super) fn source_of(&self, field: Field) -> Option<(&'static str, &str)> {
        match field {
            Field::Id => Some(("id_field", self.id_field.as_deref()?)),
            Field::Name => Some(("name_field", self.name_field.as_deref()?)),
            Field::Radius => Some(("radius_field", self.radius_field.as_deref()?)),
            Field::Tags | Field::Metadata => None,
        }
    }

    pub(super) fn wants_feature_id(&self) -> bool {
        self.id_field.as_deref() == Some(FEATURE_ID)
    }

    /// The same for two queries that ask for the same import, however they are written.
    pub fn fingerprint(&self) -> String {
        let mut tags: Vec<_> = self.tags.iter().collect();
        tags.sort();
        let fields = [&self.id_field, &self.name_field, &self.radius_field, &self.lat_field, &self.lng_field]
            .map(|name| name.as_deref().map(squashed));
        json!([self.dry_run, self.skip_errors, self.delete_missing, self.default_radius, tags, fields])
            .to_string()
    }
}

fn flag(value: &str) -> Result<bool, String> {
    match value.to_ascii_lowercase().as_str() {
        "true" | "1" => Ok(true),
        "false" | "0" => Ok(false),
        _ => Err("Send true or false.".into()),
    }
}
