use super::*;

fn shop() -> Value {
    json!({"name": "Shop", "geometry": point(-2.24, 53.48)})
}

fn shop_with(field: &str, value: Value) -> Value {
    let mut body = shop();
    body[field] = value;
    body
}

#[test]
fn a_location_is_created_with_its_defaults_then_read_and_deleted() {
    let workspace = Workspace::new();
    let created = workspace.post("/locations", shop_with("name", json!(" Shop "))).send().expect(201);
    let path = format!("/locations/{}", created.id());
    assert_eq!(created.header("location").unwrap(), format!("/platform/v1{path}"));
    assert_eq!(workspace.get(&path).data(), created.data());
    let expected = json!({
        "name": "Shop", "external_id": null, "geometry": point(-2.24, 53.48), "shape": "circle",
        "center": {"latitude": 53.48, "longitude": -2.24}, "radius_meters": 100, "tags": [], "metadata": {}
    });
    assert_eq!(contents(&workspace), [expected]);
    Workspace::new().get(&path).expect_error(404, "not_found");
    Workspace::new().delete(&path).send().expect_error(404, "not_found");

    workspace.delete(&path).send().expect(204);
    workspace.get(&path).expect_error(404, "not_found");
    workspace.delete(&path).send().expect_error(404, "not_found");
    assert_eq!(workspace.usage()["locations"], 0);
}

#[test]
fn every_broken_rule_is_named() {
    let workspace = Workspace::new();
    workspace.post("/locations", json!({})).send().expect_invalid(&["name", "geometry"]);
    let body = json!({
        "name": " ", "external_id": "x".repeat(256), "geometry": point(0.0, 91.0), "radius_meters": 9,
        "tags": ["fine", ""], "metadata": [], "shape": "circle"
    });
    let paths = ["name", "external_id", "geometry", "radius_meters", "tags.1", "metadata", "shape"];
    workspace.post("/locations", body).send().expect_invalid(&paths);
    for (field, value) in [
        ("radius_meters", json!(100_001)),
        ("radius_meters", json!(10.5)),
        ("tags", (0..21).map(|tag| tag.to_string()).collect()),
        ("metadata", json!({"note": "x".repeat(64 * 1024)})),
        ("metadata", json!({"note": "a\0b"})),
    ] {
        workspace.post("/locations", shop_with(field, value)).send().expect_invalid(&[field]);
    }
    assert_eq!(workspace.rows("locations"), 0);
}

#[test]
fn an_external_id_is_unique_and_case_sensitive() {
    let workspace = Workspace::new();
    workspace.add("/locations", shop_with("external_id", json!("a")));
    workspace
        .post("/locations", shop_with("external_id", json!("a")))
        .send()
        .expect_invalid(&["external_id"]);
    let other = workspace.add("/locations", shop_with("external_id", json!("A")));
    workspace.patch(&other, json!({"external_id": "a"})).send().expect_invalid(&["external_id"]);
    assert_eq!(column(&workspace, "", "external_id"), json!(["a", "A"]));
    Workspace::new().add("/locations", shop_with("external_id", json!("a")));
}

#[test]
fn a_taken_external_id_is_listed_beside_the_other_problems() {
    let workspace = Workspace::new();
    let owner = workspace.add("/locations", shop_with("external_id", json!("a")));
    let other = workspace.add("/locations", shop());
    let body = json!({"name": " ", "external_id": " a ", "geometry": point(1.0, 2.0)});
    workspace.post("/locations", body.clone()).send().expect_invalid(&["name", "external_id"]);
    workspace.patch(&other, body.clone()).send().expect_invalid(&["name", "external_id"]);
    workspace.patch(&owner, body.clone()).send().expect_invalid(&["name"]);
    Workspace::new().post("/locations", body).send().expect_invalid(&["name"]);
}

#[test]
fn a_patch_keeps_what_is_absent_and_resets_what_is_null() {
    let workspace = Workspace::new();
    let full = json!({
        "name": "Shop", "geometry": point(1.0, 2.0), "external_id": "a", "radius_meters": 250,
        "tags": ["x"], "metadata": {"floor": 2}
    });
    let path = workspace.add("/locations", full);
    let mut expected = contents(&workspace);

    workspace.patch(&path, json!({"geometry": point(3.0, 4.0)})).send().expect(200);
    expected[0]["geometry"] = point(3.0, 4.0);
    expected[0]["center"] = json!({"latitude": 4.0, "longitude": 3.0});
    assert_eq!(contents(&workspace), expected);

    let nulls = json!({"external_id": null, "radius_meters": null, "tags": null, "metadata": null});
    let reset = workspace.patch(&path, nulls).send().data();
    let fields = ["external_id", "radius_meters", "tags", "metadata"].map(|field| &reset[field]);
    assert_eq!(json!(fields), json!([null, 100, [], {}]));
    assert_eq!(column(&workspace, "tag=x", "name"), json!([]));
    workspace
        .patch(&path, json!({"name": null, "geometry": null}))
        .send()
        .expect_invalid(&["name", "geometry"]);
}

#[test]
fn only_a_real_change_moves_updated_at() {
    let workspace = Workspace::new();
    let path = workspace.add("/locations", shop_with("metadata", json!({"a": 1})));
    let before = workspace.get(&path).data();
    workspace.advance(60);
    assert_eq!(workspace.patch(&path, shop_with("metadata", json!({"a": 1}))).send().data(), before);
    let after = workspace.patch(&path, json!({"name": "Other"})).send().data();
    assert_eq!(after["created_at"], before["created_at"]);
    assert!(after["updated_at"].as_str() > before["updated_at"].as_str());
}

#[test]
fn a_polygon_takes_no_radius_and_lends_none_to_a_point() {
    let workspace = Workspace::new();
    let path = workspace.add("/locations", shop_with("radius_meters", json!(250)));
    let area = polygon(json!([ring(0.0, 0.0, 1.0, 1.0)]));
    workspace
        .patch(&path, json!({"geometry": area, "radius_meters": 50}))
        .send()
        .expect_invalid(&["radius_meters"]);
    assert_eq!(workspace.patch(&path, json!({"geometry": area})).send().data()["shape"], "polygon");
    workspace.patch(&path, json!({"radius_meters": 50})).send().expect_invalid(&["radius_meters"]);
    assert_eq!(
        workspace.patch(&path, json!({"geometry": point(0.0, 0.0)})).send().data()["radius_meters"],
        100
    );
}

#[test]
fn metadata_keeps_every_digit_and_space() {
    let workspace = Workspace::new();
    let metadata = r#"{"big":123456789012345678901234567890,"price":1.10,"text":" as sent "}"#;
    let body = format!(r#"{{"name": "Shop", "geometry": {}, "metadata": {metadata}}}"#, point(1.0, 2.0));
    let id = workspace.request("POST", "/locations").body("application/json", body).send().id();
    let patched = workspace.patch(&format!("/locations/{id}"), json!({"name": "Other"})).send().text();
    assert!(patched.contains(metadata), "{patched}");
}

#[test]
fn deleting_a_location_takes_it_out_of_campaigns() {
    let workspace = Workspace::new();
    let [gone, kept] = [(); 2].map(|()| workspace.post("/locations", shop()).send().id());
    let campaign = workspace.add("/campaigns", json!({"name": "Sale", "location_ids": [gone, kept]}));
    workspace.delete(&format!("/locations/{gone}")).send().expect(204);
    assert_eq!(workspace.get(&campaign).data()["location_ids"], json!([kept]));
}
