//! A feature or a row, in the one form that both formats share, and how it becomes a draft.

use std::borrow::Cow;

use super::draft::Draft;
use super::fields::{Field, Measure, Role};
use super::place::{Part, Place, Problem};
use super::radius::Unit;
use super::{Options, radius, tags, values};
use crate::domain::geometry::Geometry;
use crate::domain::metadata::{self, Member, Value};
use crate::json::raw::{Kind, abridged};

pub(super) struct Property<'a> {
    pub name: Cow<'a, str>,
    pub role: Role,
    pub value: Value<'a>,
}

pub(super) struct Record<'a> {
    pub place: Place,
    pub geometry: Result<Geometry, Vec<Problem>>,
    pub properties: Vec<Property<'a>>,
}

/// For each field, the index of the property that gives it.
pub(super) type Chosen = [Option<usize>; Field::ALL.len()];

/// What came of a record.
pub(super) struct Reading {
    refused_id: Option<String>,
    pub draft: Result<Draft, Vec<Problem>>,
    pub overrides_metadata: bool,
}

impl Reading {
    /// Known even when the record has problems, so that a repeat of it is noticed.
    pub fn external_id(&self) -> Option<&str> {
        self.draft.as_ref().map_or(&self.refused_id, |draft| &draft.external_id).as_deref()
    }
}

impl<'a> Record<'a> {
    pub fn choose(&self) -> Chosen {
        Field::ALL.map(|field| self.best_for(field))
    }

    /// The property that a field is read from. A polygon's radius is not read.
    pub fn property_for(&self, field: Field, chosen: Chosen) -> Option<&Property<'a>> {
        let is_ignored = field == Field::Radius && matches!(self.geometry, Ok(Geometry::Polygon(_)));
        chosen[field as usize].filter(|_| !is_ignored).map(|at| &self.properties[at])
    }

    /// Reads every field, so that all of a record's problems are told at once. `scratch` must be empty.
    pub fn read(self, chosen: Chosen, options: &Options, scratch: &mut String) -> Reading {
        let value = |field| self.property_for(field, chosen).map(|property| property.value);
        let id = value(Field::Id).filter(|value| !values::is_printed_null(*value));
        let external_id = match id {
            None if options.delete_missing => {
                Err("With delete_missing, every location needs an id. Add one, or set id_field.".into())
            }
            _ => id.map(values::external_id).transpose(),
        };
        let name = value(Field::Name).map(values::name).transpose();
        let radius = self.property_for(Field::Radius, chosen);
        let radius = radius.map(|radius| radius::read(radius.value, self.unit_of(radius)?)).transpose();
        let tags = value(Field::Tags).filter(|value| !values::is_printed_null(*value));
        let tags = tags.map(|value| tags::read(value, &options.tags)).transpose();
        let written = write_metadata(self.properties, chosen, scratch);

        let mut refused_id = None;
        let overrides_metadata = written == Ok(true);
        let draft = match (self.geometry, external_id, name, radius, tags, written) {
            (Ok(geometry), Ok(external_id), Ok(name), Ok(radius_meters), Ok(tags), Ok(_)) => {
                let place = self.place;
                let metadata = scratch.clone();
                Ok(Draft { place, external_id, name, geometry, radius_meters, tags, metadata })
            }
            (geometry, id, name, radius, tags, written) => {
                refused_id = id.clone().unwrap_or_default();
                let messages = [id.err(), name.err(), radius.err(), tags.err(), written.err()];
                let of_fields = Field::ALL.into_iter().zip(messages);
                let of_fields = of_fields.filter_map(|(field, message)| Some((Part::Field(field), message?)));
                Err(geometry.err().into_iter().flatten().chain(of_fields).collect())
            }
        };
        Reading { refused_id, draft, overrides_metadata }
    }

    /// The unit that the radius's name gives it, or else another property, or else metres.
    fn unit_of(&self, radius: &Property) -> Result<Unit, String> {
        if let Some(Measure::In(unit)) = radius.role.measure {
            return Ok(unit);
        }
        let mut stated = Ok(Unit::METER);
        let mut follows_radius = false;
        for Property { name, role, value } in &self.properties {
            let text = || values::text(*value, "A unit").unwrap_or_default();
            let unit = || Unit::in_text(&text());
            let looks_like_its_unit =
                follows_radius && !role.is_field() && radius::is_plainly_a_unit(&text());
            follows_radius = *name == radius.name;
            match role.measure.or(looks_like_its_unit.then_some(Measure::UnitOfAnything)) {
                Some(Measure::UnitOfRadius) if !values::is_blank(*value) => {
                    return Ok(unit().unwrap_or(Unit::Unusable));
                }
                Some(Measure::UnitOfAnything) if unit().is_some_and(|unit| unit != Unit::METER) => {
                    stated = Err(format!(
                        "\"{}\" could be the unit of the radius. If it is, call it radius_unit. If not, call the \
                         radius radius_meters.",
                        abridged(name)
                    ));
                }
                _ => {}
            }
        }
        stated
    }

    /// The index of the best-named property that has a value for a field.
    fn best_for(&self, field: Field) -> Option<usize> {
        let suits = |&Property { role, value, .. }: &Property| match (field, value) {
            (Field::Name, _) if role.is_translated_name() => {
                values::text(value, "A name").is_ok_and(|text| text.contains(char::is_alphabetic))
            }
            (Field::Metadata, Value::Json(json)) => json.kind() == Kind::Object,
            (Field::Metadata, Value::Text(_)) => false,
            // OpenStreetMap's tags are names with values, which is metadata here.
            (Field::Tags, Value::Json(json)) if json.kind() == Kind::Object => false,
            _ => !values::is_blank(value),
        };
        let ranked = self.properties.iter().enumerate().filter_map(|(at, property)| {
            property.role.rank(field).filter(|_| suits(property)).map(|rank| (rank, at))
        });
        ranked.min().map(|(_, at)| at)
    }
}

/// Writes the properties that are no field, and the members of `metadata`. True if one replaces the other.
fn write_metadata(properties: Vec<Property>, chosen: Chosen, out: &mut String) -> Result<bool, String> {
    let mut members: Vec<Member> = match chosen[Field::Metadata as usize].map(|at| properties[at].value) {
        Some(Value::Json(object)) => metadata::members(object)?,
        _ => Vec::new(),
    };
    members.reserve(properties.len());
    members.sort_by(|a, b| a.0.cmp(&b.0));
    let nested = members.len();
    let mut overrides = false;
    for (at, Property { name, role, value }) in properties.into_iter().enumerate() {
        let is_empty_field = role.is_field() && values::is_blank(value);
        if !is_empty_field && !role.is_feature_id && !chosen.contains(&Some(at)) {
            overrides |= members[..nested].binary_search_by(|member| member.0.cmp(&name)).is_ok();
            members.push((name, value));
        }
    }
    metadata::write(members, out).map(|()| overrides)
}
