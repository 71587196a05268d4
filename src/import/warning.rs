use serde::Serialize;
use utoipa::ToSchema;

use super::Options;
use crate::domain::geometry::DEFAULT_RADIUS;

/// Something that did not stop an import, but may not be what was meant.
#[derive(Debug, Clone, PartialEq, Serialize, ToSchema)]
pub struct Warning {
    #[schema(example = "missing_external_id")]
    pub code: &'static str,
    /// How many locations, or parameters, it is about.
    pub count: usize,
    pub message: String,
}

impl Warning {
    fn new(code: &'static str, count: usize, message: impl Into<String>) -> Self {
        Self { code, count, message: message.into() }
    }

    pub fn missing_name(count: usize, likely: Option<&str>) -> Self {
        let advice = match likely {
            Some(name) => format!("If \"{name}\" is the name, add name_field={name}."),
            None => "Set name_field to the property or column that has it.".into(),
        };
        let message = format!("Locations without a name are named after their id or coordinates. {advice}");
        Self::new("missing_name", count, message)
    }

    pub fn default_radius(count: usize, likely: Option<&str>) -> Self {
        let advice = match likely {
            Some(name) => format!("If \"{name}\" is the radius, add radius_field={name}."),
            None => "Set radius_field or default_radius to choose.".into(),
        };
        let message = format!("Points without a radius get {DEFAULT_RADIUS} metres. {advice}");
        Self::new("default_radius", count, message)
    }

    pub fn unread_radius(count: usize, likely: &str) -> Self {
        let message = format!(
            "Points keep their stored radius, or get default_radius. If \"{likely}\" is the radius, add radius_field={likely}."
        );
        Self::new("unread_radius", count, message)
    }

    pub fn tags_removed(count: usize) -> Self {
        let message = "The file's tags replace the stored ones, and some were lost. \
            A campaign that relies on such a tag no longer covers those locations.";
        Self::new("tags_removed", count, message)
    }

    pub(super) fn missing_external_id(count: usize, likely: Option<String>) -> Self {
        let advice = match likely {
            Some(name) => format!("If \"{name}\" is a lasting id, add id_field={name}."),
            None => "Add an external_id to each, or set id_field.".into(),
        };
        let message = format!("Locations without an external_id are created again by every import. {advice}");
        Self::new("missing_external_id", count, message)
    }

    pub(super) fn partial_file(evidence: &str) -> Self {
        let message = format!("The file says that it is partial: it {evidence}. Import the other pages too.");
        Self::new("partial_file", 1, message)
    }

    pub(super) fn unsplit_tags(count: usize) -> Self {
        let message = "A tag has a semicolon or a pipe in it, and stays one tag. Only commas separate tags.";
        Self::new("unsplit_tags", count, message)
    }

    pub(super) fn null_island(count: usize) -> Self {
        let message =
            "Locations at 0, 0 are in the Atlantic. That usually stands for an address that was not found.";
        Self::new("null_island", count, message)
    }

    pub(super) fn metadata_overridden(count: usize) -> Self {
        let message = "A property has the same name as a member of `metadata`, and replaces it. Rename one to keep both.";
        Self::new("metadata_overridden", count, message)
    }

    pub(super) fn errors_not_listed(count: usize) -> Self {
        Self::new(
            "errors_not_listed",
            count,
            "There are more problems than `errors` lists. Fix those to see the rest.",
        )
    }

    pub(super) fn unknown_parameter(options: &Options) -> Self {
        let known: Vec<_> = Options::PARAMETERS.iter().map(|parameter| parameter.name).collect();
        let message =
            format!("Ignored: {}. The parameters are {}.", options.unknown.join(", "), known.join(", "));
        Self::new("unknown_parameter", options.unknown.len(), message)
    }

    pub(super) fn not_documented_by_bubbl(options: &Options, is_table: bool) -> Self {
        let used: Vec<_> =
            options.used.iter().map(String::as_str).chain(is_table.then_some("tables")).collect();
        let message =
            format!("Bubbl does not document {}, so the real service may behave otherwise.", used.join(", "));
        Self::new("not_documented_by_bubbl", used.len(), message)
    }
}
