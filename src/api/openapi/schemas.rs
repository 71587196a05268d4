use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::{Value, json};
use utoipa::ToSchema;

/// Named JSON Schemas.
#[derive(Default, Clone, Serialize)]
pub struct Schemas(pub BTreeMap<String, Value>);

impl Schemas {
    /// Adds `T` and the types within it, and returns its name.
    pub fn add<T: ToSchema>(&mut self) -> String {
        let mut all = Vec::new();
        T::schemas(&mut all);
        all.push((T::name().into_owned(), T::schema()));
        self.0.extend(all.into_iter().map(|(name, schema)| (name, flattened(json!(schema)))));
        T::name().into_owned()
    }

    /// Adds `schema` under `name`, and returns a reference to it.
    pub fn define(&mut self, name: &str, schema: Value) -> Value {
        self.0.insert(name.into(), schema);
        reference(name)
    }

    pub fn extend<'a>(&mut self, others: impl IntoIterator<Item = &'a Self>) {
        self.0.extend(others.into_iter().flat_map(|other| other.0.clone()));
    }
}

pub fn reference(name: &str) -> Value {
    json!({"$ref": format!("#/components/schemas/{name}")})
}

/// `#[serde(flatten)]` comes out as `allOf`. One object makes for better generated clients.
fn flattened(mut schema: Value) -> Value {
    let Some(Value::Array(parts)) = schema.as_object_mut().and_then(|schema| schema.remove("allOf")) else {
        return schema;
    };
    let (mut properties, mut required) = (serde_json::Map::new(), Vec::new());
    for part in parts.into_iter().map(flattened) {
        properties.extend(part["properties"].as_object().cloned().unwrap_or_default());
        required.extend(part["required"].as_array().cloned().unwrap_or_default());
    }
    (schema["type"], schema["properties"], schema["required"]) =
        ("object".into(), properties.into(), required.into());
    schema
}
