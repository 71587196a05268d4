//! What makes a generated client fail to build or to decode, found without running a generator.

use std::collections::HashSet;

use crate::harness::*;

fn schemas() -> impl Iterator<Item = (&'static String, &'static Value)> {
    specification()["components"]["schemas"].as_object().unwrap().iter()
}

/// Generators differ in how they case and join words, so names are compared without either.
fn letters(name: &str) -> String {
    name.chars().filter(char::is_ascii_alphanumeric).collect::<String>().to_lowercase()
}

#[track_caller]
fn assert_distinct(names: impl IntoIterator<Item = String>, scope: &str) {
    let mut seen = HashSet::new();
    let repeated: Vec<_> = names.into_iter().filter(|name| !seen.insert(name.clone())).collect();
    assert!(
        repeated.is_empty(),
        "{scope} would declare {repeated:?} twice. Rename with #[schema(as = ...)]."
    );
}

#[test]
fn no_two_names_collide_in_a_go_package() {
    let of_the_client =
        ["APIClient", "APIKey", "APIResponse", "BasicAuth", "Configuration", "ServerConfiguration"];
    let types = schemas().map(|(name, _)| name.as_str()).chain(of_the_client);
    let declared = types.flat_map(|name| {
        [name.into(), format!("New{name}"), format!("New{name}WithDefaults"), format!("Nullable{name}")]
    });
    assert_distinct(declared, "Go");

    let constants = schemas().filter_map(|(_, schema)| schema.get("x-enum-varnames").or(schema.get("enum")));
    assert_distinct(
        constants.flat_map(|all| all.as_array().unwrap()).map(|name| letters(name.as_str().unwrap())),
        "Go",
    );
}

#[test]
fn no_field_collides_with_the_accessor_of_another() {
    for (name, schema) in schemas() {
        let fields = schema["properties"].as_object().into_iter().flatten().map(|(field, _)| letters(field));
        let members = fields
            .flat_map(|f| [format!("get{f}"), format!("get{f}ok"), format!("has{f}"), format!("set{f}"), f]);
        assert_distinct(members, name);
    }
}

/// Go leaves out a file such as `model_device_ios.go` or `model_smoke_test.go`.
#[test]
fn no_schema_is_named_like_a_build_constraint() {
    for (name, _) in schemas() {
        let last_word = &name[name.rfind(char::is_uppercase).unwrap()..];
        assert!(
            !["Test", "Android", "Ios", "Js", "Linux", "Darwin", "Windows"].contains(&last_word),
            "{name}"
        );
    }
}

/// Kotlin and Swift make an empty class of a choice, which then decodes nothing.
#[test]
fn no_value_has_a_choice_of_types_other_than_null() {
    fn check(value: &Value, path: &str) {
        for keyword in ["type", "oneOf", "anyOf"] {
            let choices = value[keyword].as_array().into_iter().flatten();
            assert!(
                choices.filter(|choice| *choice != "null" && choice["type"] != "null").count() <= 1,
                "{path}"
            );
        }
        let children = value["properties"].as_object().into_iter().flatten();
        children.for_each(|(name, child)| check(child, &format!("{path}.{name}")));
        ["items", "additionalProperties"]
            .iter()
            .filter_map(|key| value.get(key))
            .for_each(|child| check(child, path));
    }
    schemas().for_each(|(name, schema)| check(schema, name));
}

/// Given two, orval sends no Content-Type, and the others send only the first.
#[test]
fn every_request_body_has_one_content_type() {
    for (path, item) in specification()["paths"].as_object().unwrap() {
        for body in item.as_object().unwrap().values().filter_map(|operation| operation.get("requestBody")) {
            assert_eq!(body["content"].as_object().unwrap().len(), 1, "{path}");
        }
    }
}
