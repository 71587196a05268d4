//! A feature or a row, in the one form that both formats share, and how it becomes a draft.

use std::borrow::Cow;
use std::fmt;

use super::fields::{Field, Ranks};
use super::{Draft, Options, values};
use crate::domain::geometry::Geometry;
use crate::domain::metadata::{self, Member, Value};
use crate::domain::raw_json::Kind;

/// Where a record is in its file.
#[derive(Debug, Clone, Copy)]
pub(super) enum Place {
    Feature(usize),
    Line(usize),
}

/// The part of a record that a problem is about.
#[derive(Debug, Clone, Copy)]
pub(super) enum Part {
    Whole,
    /// Such as `geometry` or `latitude`.
    Named(&'static str),
    Field(Field),
}

pub(super) type Problem = (Part, String);

impl Place {
    pub fn path(self, part: Part) -> String {
        match (self, part) {
            (_, Part::Whole) | (Self::Line(_), Part::Field(Field::Metadata)) => self.to_string(),
            (_, Part::Named(name)) => format!("{self}.{name}"),
            (Self::Feature(_), Part::Field(Field::Metadata)) => format!("{self}.properties"),
            (Self::Feature(_), Part::Field(field)) => format!("{self}.properties.{}", field.names()[0]),
            (Self::Line(_), Part::Field(field)) => format!("{self}.{}", field.names()[0]),
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Feature(index) => write!(f, "features.{index}"),
            Self::Line(number) => write!(f, "lines.{number}"),
        }
    }
}

pub(super) struct Property<'a> {
    pub name: Cow<'a, str>,
    pub ranks: Ranks,
    pub value: Value<'a>,
}

pub(super) struct Record<'a> {
    pub place: Place,
    pub geometry: Result<Geometry, Vec<Problem>>,
    pub properties: Vec<Property<'a>>,
    /// A Feature's own `id`.
    pub own_id: Option<Value<'a>>,
}

/// What came of a record.
pub(super) struct Reading {
    /// Known even when the record has problems, so that a repeat of it is noticed.
    pub external_id: Option<String>,
    pub draft: Result<Draft, Vec<Problem>>,
    pub overrides_metadata: bool,
}

impl<'a> Record<'a> {
    /// Reads every field, so that all of a record's problems are told at once. `scratch` must be empty.
    pub fn read(self, options: &Options, scratch: &mut String) -> Reading {
        let chosen = Field::ALL.map(|field| self.choose(field));
        let value = |field: Field| chosen[field as usize].map(|at| self.properties[at].value);
        let is_polygon = matches!(self.geometry, Ok(Geometry::Polygon(_)));
        let id = if options.wants_feature_id() { self.own_id } else { value(Field::Id) };
        let id = id.filter(|id| !values::is_blank(*id));

        let mut problems = Vec::new();
        if id.is_none() && options.delete_missing {
            let message = "With delete_missing, every location needs an id. Add one, or set id_field.";
            problems.push((Part::Field(Field::Id), message.into()));
        }
        let external_id = noted(Field::Id, id.map(values::external_id), &mut problems);
        let name = noted(Field::Name, value(Field::Name).map(values::name), &mut problems);
        let radius = value(Field::Radius).filter(|_| !is_polygon).map(values::radius);
        let radius_meters = noted(Field::Radius, radius, &mut problems);
        let tags = noted(
            Field::Tags,
            value(Field::Tags).map(|tags| values::tags(tags, &options.tags)),
            &mut problems,
        );
        let written = write_metadata(self.properties, chosen, scratch);
        let overrides_metadata = noted(Field::Metadata, Some(written), &mut problems) == Some(true);

        let draft = match self.geometry {
            Ok(geometry) if problems.is_empty() => {
                let (external_id, metadata) = (external_id.clone(), scratch.clone());
                Ok(Draft { external_id, name, geometry, radius_meters, tags, metadata })
            }
            geometry => Err(geometry.err().into_iter().flatten().chain(problems).collect()),
        };
        Reading { external_id, draft, overrides_metadata }
    }

    /// The index of the best-named property that has a value for a field.
    fn choose(&self, field: Field) -> Option<usize> {
        let suits = |value| match (field, value) {
            (Field::Metadata, Value::Json(json)) => json.kind() == Kind::Object,
            (Field::Metadata, Value::Text(_)) => false,
            _ => !values::is_blank(value),
        };
        let ranked = self.properties.iter().enumerate().filter_map(|(at, property)| {
            property.ranks.of(field).filter(|_| suits(property.value)).map(|rank| (rank, at))
        });
        ranked.min().map(|(_, at)| at)
    }
}

fn noted<T>(field: Field, read: Option<Result<T, String>>, problems: &mut Vec<Problem>) -> Option<T> {
    read?.map_err(|message| problems.push((Part::Field(field), message))).ok()
}

/// Writes the properties that are no field, and the members of `metadata`. True if one replaces the other.
fn write_metadata(
    properties: Vec<Property>,
    chosen: [Option<usize>; Field::ALL.len()],
    out: &mut String,
) -> Result<bool, String> {
    let mut members: Vec<Member> = match chosen[Field::Metadata as usize].map(|at| properties[at].value) {
        Some(Value::Json(object)) => metadata::members(object)?,
        _ => Vec::new(),
    };
    members.sort_by(|a, b| a.0.cmp(&b.0));
    let nested = members.len();
    let mut overrides = false;
    for (at, Property { name, ranks, value }) in properties.into_iter().enumerate() {
        let is_empty_field =
            Field::ALL.iter().any(|field| ranks.of(*field).is_some()) && values::is_blank(value);
        if !is_empty_field && !chosen.contains(&Some(at)) {
            overrides |= members[..nested].binary_search_by(|member| member.0.cmp(&name)).is_ok();
            members.push((name, value));
        }
    }
    metadata::write(members, out).map(|()| overrides)
}
