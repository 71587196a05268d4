//! Each query parameter: what the OpenAPI file says of it, and how it is read.

use std::ops::RangeInclusive;

use super::Options;
use crate::domain::geometry::RADIUS_RANGE;
use crate::domain::metadata::Value;
use crate::import::radius::{self, Unit};
use crate::import::tags;

pub struct Parameter {
    pub name: &'static str,
    pub description: &'static str,
    pub takes: Takes,
    pub(super) set: fn(&mut Options, &str) -> Result<(), String>,
}

pub enum Takes {
    Flag,
    Text,
    Integer(RangeInclusive<i64>),
}

const MOST_DELETED: usize = 1_000_000_000;

impl Options {
    pub const PARAMETERS: &[Parameter] = &[
        Parameter {
            name: "dry_run",
            description: "`true` gives the same answer, refusals and quotas included, and changes nothing.",
            takes: Takes::Flag,
            set: |options, value| flag(value).map(|flag| options.dry_run = flag),
        },
        Parameter {
            name: "on_error",
            description: "`skip` imports the good features and lists the rest in `errors`. The default is `refuse`.",
            takes: Takes::Text,
            set: |options, value| is_skip(value).map(|is_skip| options.skip_errors = is_skip),
        },
        Parameter {
            name: "id_field",
            description: "The property or column that holds the external id. `$id` is the Feature's own `id`.",
            takes: Takes::Text,
            set: |options, value| set_text(&mut options.id_field, value),
        },
        Parameter {
            name: "name_field",
            description: "The property or column that holds the name.",
            takes: Takes::Text,
            set: |options, value| set_text(&mut options.name_field, value),
        },
        Parameter {
            name: "radius_field",
            description: "The property or column that holds the radius, in metres unless its name has a unit.",
            takes: Takes::Text,
            set: |options, value| set_text(&mut options.radius_field, value),
        },
        Parameter {
            name: "lat_field",
            description: "The column of a table that holds the latitude.",
            takes: Takes::Text,
            set: |options, value| set_text(&mut options.lat_field, value),
        },
        Parameter {
            name: "lng_field",
            description: "The column of a table that holds the longitude.",
            takes: Takes::Text,
            set: |options, value| set_text(&mut options.lng_field, value),
        },
        Parameter {
            name: "default_radius",
            description: "The radius in metres for new Points that have none.",
            takes: Takes::Integer(*RADIUS_RANGE.start() as i64..=*RADIUS_RANGE.end() as i64),
            set: |options, value| {
                options.default_radius = Some(radius::read(Value::Text(filled(value)?), Unit::METER)?);
                Ok(())
            },
        },
        Parameter {
            name: "tags",
            description: "Comma-separated tags to add to every location in the file.",
            takes: Takes::Text,
            set: |options, value| {
                filled(value)?.split(',').try_for_each(|tag| tags::add(&mut options.tags, tag))
            },
        },
        Parameter {
            name: "delete_missing",
            description: "`true` deletes the locations that have all of `tags` and an external id not in the file.",
            takes: Takes::Flag,
            set: |options, value| flag(value).map(|flag| options.delete_missing = flag),
        },
        Parameter {
            name: "max_deleted",
            description: "The most that `delete_missing` may delete. The default is ten, or a fifth of the \
                locations that it covers if that is more.",
            takes: Takes::Integer(0..=MOST_DELETED as i64),
            set: |options, value| {
                let most = value.parse().ok().filter(|most| *most <= MOST_DELETED);
                options.max_deleted =
                    Some(most.ok_or(format!("Send a whole number from 0 to {MOST_DELETED}."))?);
                Ok(())
            },
        },
        Parameter {
            name: "lat_lng_field",
            description: "The column of a table that holds both coordinates, as `53.48, -2.24` or as WKT.",
            takes: Takes::Text,
            set: |options, value| set_text(&mut options.lat_lng_field, value),
        },
    ];
}

fn filled(value: &str) -> Result<&str, String> {
    if value.is_empty() { Err("This is empty. Give it a value, or leave it out.".into()) } else { Ok(value) }
}

fn set_text(option: &mut Option<String>, value: &str) -> Result<(), String> {
    *option = Some(filled(value)?.into());
    Ok(())
}

fn is_skip(value: &str) -> Result<bool, String> {
    match value {
        "skip" => Ok(true),
        "refuse" => Ok(false),
        _ => Err("Send skip or refuse.".into()),
    }
}

pub(super) fn flag(value: &str) -> Result<bool, String> {
    match value.to_ascii_lowercase().as_str() {
        "true" | "1" => Ok(true),
        "false" | "0" => Ok(false),
        _ => Err("Send true or false.".into()),
    }
}
