//! What an operation declares for the OpenAPI file.

use serde_json::{Value, json};
use utoipa::ToSchema;
use utoipa::openapi::{RefOr, Schema};

use crate::domain::location::GeometrySchema;
use crate::json::schemas::{Schemas, reference, type_of, unless_null};

#[derive(Default)]
pub struct Docs {
    /// None keeps the operation out of the file.
    pub id: Option<&'static str>,
    pub tag: &'static str,
    pub summary: &'static str,
    pub description: Option<&'static str>,
    pub source: Source,
    pub query: Vec<Value>,
    query_schemas: Schemas,
    pub body: Option<BodyDoc>,
    pub success: SuccessDoc,
}

/// Whose an operation's method and path are. One that does not say is taken to be this project's.
#[derive(Default, Clone, Copy)]
pub enum Source {
    BubblDocs,
    BubblSdk,
    /// Bubbl's documentation speaks of it, without a path or fields.
    MentionedByBubbl,
    #[default]
    DesignedHere,
}

impl Docs {
    /// A parameter for each field of `T`, in their order.
    pub fn add_query<T: ToSchema>(&mut self) {
        let RefOr::T(Schema::Object(object)) = T::schema() else { unreachable!("a query is a struct") };
        let name = self.query_schemas.add::<T>();
        self.query_schemas.0.remove(&name);
        for (name, schema) in &object.properties {
            self.add_parameter(name, unless_null(&json!(schema)).clone(), object.required.contains(name));
        }
    }

    pub fn add_parameter(&mut self, name: &str, mut schema: Value, is_required: bool) {
        if let Some(kind) = type_of(&schema).map(str::to_owned) {
            schema["type"] = kind.into();
        }
        let mut parameter = json!({"name": name, "in": "query", "description": schema["description"]});
        // The width of a number is this program's own business.
        let is_text = schema["type"] == "string";
        schema
            .as_object_mut()
            .into_iter()
            .for_each(|schema| schema.retain(|key, _| key != "description" && (is_text || key != "format")));
        parameter["schema"] = schema;
        if is_required {
            parameter["required"] = true.into();
        }
        self.query.push(parameter);
    }

    pub(super) fn schemas(&self) -> impl Iterator<Item = &Schemas> {
        self.body.iter().map(|body| &body.schemas).chain([&self.query_schemas, &self.success.schemas])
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
        let required = schemas.0[&name]["required"].as_array().is_some_and(|fields| !fields.is_empty());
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

    pub fn geojson() -> Self {
        let mut schemas = Schemas::default();
        let content = json!({"application/json": {"schema": feature_collection(&mut schemas)}});
        let description = "It may also be one Feature a line or one geometry, be sent as `application/geo+json`, or be a \
                           table that is sent as `text/csv`.";
        Self { json: json!({"required": true, "description": description, "content": content}), schemas }
    }

    /// As `text/plain`, which generated clients know better than `text/csv`.
    pub fn table() -> Self {
        let example = "external_id,name,latitude,longitude\nstore-001,Market Street,53.4808,-2.2446\n";
        let content = json!({"text/plain": {"schema": {"type": "string"}, "example": example}});
        let description = "CSV, or cells that are separated by semicolons, tabs or pipes. It may be quoted as a JSON string.";
        let json = json!({"required": true, "description": description, "content": content});
        Self { json, schemas: Schemas::default() }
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
            // Kotlin and Swift clients cannot decode a choice of types, but can decode any value.
            "id": {"description": "A string or a number. In an export it is the location's id."},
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
