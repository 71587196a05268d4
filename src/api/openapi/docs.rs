//! What an operation declares for the OpenAPI file.

use std::ops::RangeInclusive;

use serde_json::{Value, json};
use utoipa::ToSchema;

use super::schemas::{Schemas, reference};
use crate::domain::location::GeometrySchema;

#[derive(Default)]
pub struct Docs {
    /// None keeps the operation out of the file.
    pub id: Option<&'static str>,
    pub tag: &'static str,
    pub summary: &'static str,
    pub description: Option<&'static str>,
    pub query: Vec<Parameter>,
    pub body: Option<BodyDoc>,
    pub success: SuccessDoc,
}

impl Docs {
    pub(super) fn schemas(&self) -> impl Iterator<Item = &Schemas> {
        let body = self.body.iter().map(|body| &body.schemas);
        self.query.iter().map(|parameter| &parameter.schemas).chain(body).chain([&self.success.schemas])
    }
}

pub struct Parameter {
    pub(super) json: Value,
    schemas: Schemas,
}

impl Parameter {
    fn new(name: &str, schema: Value, description: &str) -> Self {
        Self {
            json: json!({"name": name, "in": "query", "description": description, "schema": schema}),
            schemas: Schemas::default(),
        }
    }

    pub fn text(name: &str, description: &str) -> Self {
        Self::new(name, json!({"type": "string"}), description)
    }

    pub fn id(name: &str, description: &str) -> Self {
        Self::new(name, json!({"type": "string", "format": "uuid"}), description)
    }

    pub fn boolean(name: &str, description: &str) -> Self {
        Self::new(name, json!({"type": "boolean"}), description)
    }

    pub fn integer(name: &str, range: RangeInclusive<i64>, description: &str) -> Self {
        Self::new(
            name,
            json!({"type": "integer", "minimum": range.start(), "maximum": range.end()}),
            description,
        )
    }

    pub fn number(name: &str, range: RangeInclusive<i64>, description: &str) -> Self {
        Self::new(
            name,
            json!({"type": "number", "minimum": range.start(), "maximum": range.end()}),
            description,
        )
    }

    pub fn choice<T: ToSchema>(name: &str, description: &str) -> Self {
        let mut schemas = Schemas::default();
        Self { json: Self::new(name, reference(&schemas.add::<T>()), description).json, schemas }
    }

    pub fn required(mut self) -> Self {
        self.json["required"] = true.into();
        self
    }
}

pub struct BodyDoc {
    pub(super) json: Value,
    schemas: Schemas,
}

impl BodyDoc {
    pub fn of<T: ToSchema>() -> Self {
        let mut schemas = Schemas::default();
        let name = schemas.add::<T>();
        let required = schemas.0[&name].get("required").is_some();
        Self {
            json: json!({"required": required, "content": {"application/json": {"schema": reference(&name)}}}),
            schemas,
        }
    }

    pub fn patch_of<T: ToSchema>(fixed: &[&str]) -> Self {
        let mut schemas = Schemas::default();
        let name = schemas.add::<T>();
        let input = &schemas.0[&name];
        let mut properties = input["properties"].as_object().cloned().unwrap_or_default();
        properties.retain(|field, _| !fixed.contains(&field.as_str()));
        let description = "A field that is left out stays, `null` restores its default, and a list or object is replaced whole.";
        let patch = json!({"type": "object", "description": description, "properties": properties, "example": input["example"]});
        let schema = schemas.define(&name.replace("Input", "Patch"), patch);
        Self {
            json: json!({"required": false, "content": {"application/json": {"schema": schema}}}),
            schemas,
        }
    }

    pub fn location_file() -> Self {
        let mut schemas = Schemas::default();
        let geojson = json!({"schema": feature_collection(&mut schemas)});
        let table = |separator: &str| {
            let example = "external_id,name,latitude,longitude\nstore-001,Market Street,53.4808,-2.2446\n"
                .replace(',', separator);
            json!({"schema": {"type": "string", "format": "binary"}, "example": example})
        };
        let description = "GeoJSON may also be one Feature or one geometry, or be sent as `application/geo+json`. A table \
                           has one Point a row, and may also be sent as `text/tab-separated-values`.";
        let content = json!({"application/json": geojson, "text/csv": table(",")});
        Self { json: json!({"required": true, "description": description, "content": content}), schemas }
    }
}

#[derive(Default)]
pub struct SuccessDoc {
    pub status: u16,
    pub content: Option<Value>,
    /// Beyond those of every answer. Each is defined in `responses`.
    pub headers: Vec<&'static str>,
    pub schemas: Schemas,
}

impl SuccessDoc {
    /// `{"data": T}`.
    pub fn one<T: ToSchema>(status: u16) -> Self {
        let mut schemas = Schemas::default();
        let name = schemas.add::<T>();
        let envelope =
            json!({"type": "object", "required": ["data"], "properties": {"data": reference(&name)}});
        Self::new(status, "application/json", schemas.define(&format!("{name}Response"), envelope), schemas)
    }

    pub fn whole<T: ToSchema>() -> Self {
        let mut schemas = Schemas::default();
        Self::new(200, "application/json", reference(&schemas.add::<T>()), schemas)
    }

    pub fn page<T: ToSchema>() -> Self {
        let mut schemas = Schemas::default();
        let name = schemas.add::<T>();
        let cursor = json!({"type": ["string", "null"], "description": "Null on the last page."});
        let meta = schemas.define(
            "PageMeta",
            json!({"type": "object", "required": ["next_cursor"], "properties": {"next_cursor": cursor}}),
        );
        let properties = json!({"data": {"type": "array", "items": reference(&name)}, "meta": meta});
        let envelope = json!({"type": "object", "required": ["data", "meta"], "properties": properties});
        Self::new(200, "application/json", schemas.define(&format!("{name}List"), envelope), schemas)
    }

    pub fn feature_collection(content_type: &str) -> Self {
        let mut schemas = Schemas::default();
        Self::new(200, content_type, feature_collection(&mut schemas), schemas)
    }

    pub fn with_header(mut self, name: &'static str) -> Self {
        self.headers.push(name);
        self
    }

    fn new(status: u16, content_type: &str, schema: Value, schemas: Schemas) -> Self {
        Self {
            status,
            content: Some(json!({content_type: {"schema": schema}})),
            headers: Vec::new(),
            schemas,
        }
    }
}

fn feature_collection(schemas: &mut Schemas) -> Value {
    let kind = |name: &str| json!({"type": "string", "enum": [name]});
    let feature = json!({
        "type": "object",
        "required": ["type", "geometry"],
        "properties": {
            "type": kind("Feature"),
            "id": {"type": ["string", "number"]},
            "geometry": reference(&schemas.add::<GeometrySchema>()),
            "properties": {
                "type": ["object", "null"],
                "additionalProperties": true,
                "description": "`external_id`, `name`, `radius_meters` and `tags` are read. The rest becomes metadata.",
            },
        },
    });
    let features = json!({"type": "array", "items": schemas.define("Feature", feature)});
    let properties = json!({"type": kind("FeatureCollection"), "features": features});
    schemas.define(
        "FeatureCollection",
        json!({"type": "object", "required": ["type", "features"], "properties": properties}),
    )
}
