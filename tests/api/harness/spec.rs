//! Checks answers against the OpenAPI file.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex};

use jsonschema::Validator;
use serde_json::{Value, json};

use super::{Reply, program};

/// Headers of HTTP itself, which the file does not list.
const PLAIN_HEADERS: &[&str] =
    &["connection", "content-length", "content-type", "date", "transfer-encoding", "vary"];

/// What the binary prints. Another test holds the committed file to it.
pub fn specification() -> &'static Value {
    static SPECIFICATION: LazyLock<Value> =
        LazyLock::new(|| yaml_serde::from_slice(&program().arg("openapi").output().unwrap().stdout).unwrap());
    &SPECIFICATION
}

pub fn check(method: &str, path: &str, reply: &Reply) {
    let path = path.split('?').next().unwrap();
    let Some(operation) = operation(method, path) else {
        if reply.status >= 400 && reply.header("content-type") == Some("application/json") && method != "HEAD"
        {
            assert_fits(&json!({"$ref": "#/components/schemas/Error"}), &reply.json(), path);
        }
        return;
    };
    let context = format!("{method} {path} answered {} {:.500}", reply.status, reply.text());
    let response = resolve(&operation["responses"][reply.status.to_string()]);
    assert!(response.is_object(), "{context}, a status that is not documented");

    let documented = response["headers"].as_object().unwrap();
    for (name, header) in documented {
        assert!(
            resolve(header)["required"] != true || reply.header(name).is_some(),
            "{context} without {name}"
        );
    }
    for name in reply.headers.keys().map(|name| name.as_str()) {
        let is_known = PLAIN_HEADERS.contains(&name) || name.starts_with("access-control-");
        assert!(
            is_known || documented.keys().any(|known| known.eq_ignore_ascii_case(name)),
            "{context} with undocumented {name}"
        );
    }
    match response["content"].as_object() {
        // Metadata may hold a number that no float can, which this test's own parser refuses.
        Some(_) if reply.text().contains("1e400") => {}
        Some(content) => {
            assert_fits(&content[reply.header("content-type").unwrap()]["schema"], &reply.json(), &context)
        }
        None => assert!(reply.body.is_empty(), "{context}, and should have no body"),
    }
}

/// A field that the schema does not list is a failure too.
pub fn assert_fits(schema: &Value, value: &Value, context: &str) {
    static VALIDATORS: LazyLock<Mutex<HashMap<String, Arc<Validator>>>> = LazyLock::new(Mutex::default);
    let compile = || {
        let mut root =
            json!({"allOf": [schema], "components": {"schemas": specification()["components"]["schemas"]}});
        for named in root["components"]["schemas"].as_object_mut().unwrap().values_mut() {
            if named.get("properties").is_some() && named.get("additionalProperties").is_none() {
                named["additionalProperties"] = false.into();
            }
        }
        Arc::new(jsonschema::options().should_validate_formats(true).build(&root).unwrap())
    };
    let validator = VALIDATORS.lock().unwrap().entry(schema.to_string()).or_insert_with(compile).clone();
    if !validator.is_valid(value) {
        let error = validator.validate(value).unwrap_err();
        panic!(
            "{context}\nwhich is outside the specification at {}: {:.500}",
            error.instance_path(),
            error.to_string()
        );
    }
}

fn operation(method: &str, path: &str) -> Option<&'static Value> {
    let fits = |pattern: &str| {
        let is_alike = |(wanted, segment): (&str, &str)| {
            wanted == segment || (wanted.starts_with('{') && !segment.is_empty())
        };
        pattern.split('/').count() == path.split('/').count()
            && pattern.split('/').zip(path.split('/')).all(is_alike)
    };
    let paths = specification()["paths"].as_object().unwrap();
    let (_, item) = paths
        .iter()
        .filter(|(pattern, _)| fits(pattern))
        .min_by_key(|(pattern, _)| pattern.matches('{').count())?;
    item.get(method.to_ascii_lowercase())
}

fn resolve(value: &'static Value) -> &'static Value {
    value["$ref"].as_str().map_or(value, |pointer| specification().pointer(&pointer[1..]).unwrap())
}
