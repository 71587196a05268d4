use crate::harness::*;

const LEEDS: &str = "00000000-0000-0000-0000-000000000001";
const WELCOME: &str = "00000000-0000-0000-0000-000000000002";
const HELLO: &str = "00000000-0000-0000-0000-000000000003";

/// As a person might write it: campaigns first, and most things left to their defaults.
pub fn by_hand() -> String {
    format!(
        r#"{{"campaigns": [
            {{"id": "{WELCOME}", "name": "Welcome", "location_ids": ["{LEEDS}"], "published": true,
              "notifications": [{{"id": "{HELLO}", "headline": "Hello"}}, {{"headline": "Bye", "trigger": "exit"}}]}},
            {{"name": "News", "type": "push"}}],
           "locations": [
            {{"id": "{LEEDS}", "name": "Leeds", "tags": ["stores"], "metadata": {{"price": 1.50}},
              "geometry": {{"type": "Point", "coordinates": [-1.5436, 53.7974]}}}},
            {{"name": "Yard", "geometry": {{"type": "Polygon", "coordinates": [[[0,0],[0.1,0],[0.1,0.1],[0,0]]]}}}}],
           "version": 1}}"#
    )
}

pub fn load(workspace: &Workspace, file: impl Into<Vec<u8>>) -> Request {
    workspace.control.request("PUT", "/snapshot").body("application/json", file)
}

/// From the OpenAPI file, so that a new one is tested too.
pub fn quotas() -> impl Iterator<Item = &'static str> {
    let limits = specification()["components"]["schemas"]["Limits"]["properties"].as_object().unwrap();
    limits.keys().map(String::as_str).filter(|name| name.starts_with("max_"))
}

pub fn take(workspace: &Workspace) -> String {
    workspace.control.get("/snapshot").expect(200).text()
}

#[test]
fn a_file_written_by_hand_replaces_the_data_and_keeps_its_ids() {
    let workspace = Workspace::with(json!({"demo": true}));
    let report = load(&workspace, format!("\u{feff}{}", by_hand().replace('\n', "\r\n"))).send().data();

    assert_eq!(report, json!({"locations": 2, "campaigns": 2, "notifications": 2}));
    assert_eq!(workspace.usage(), json!({"campaigns": 2, "published_campaigns": 1, "locations": 2}));
    let campaign = workspace.get(&format!("/campaigns/{WELCOME}")).data();
    assert_eq!(json!([campaign["status"], campaign["notifications_count"]]), json!(["active", 2]));
    workspace.get(&format!("/campaigns/{WELCOME}/notifications/{HELLO}")).expect(200);
    assert_eq!(workspace.all("/locations?tag=stores&bbox=-2,53,-1,54")[0]["id"], LEEDS);
    assert!(take(&workspace).contains(r#""metadata":{"price":1.50}"#));
}

#[test]
fn a_snapshot_that_is_loaded_and_taken_again_is_the_same_file_with_an_item_on_each_line() {
    let workspace = Workspace::with(json!({"demo": true}));
    // More than a page, and more than a batch.
    let rows: String =
        (0..2500).map(|at| format!("{at},\"Café \"\"{at}\"\"\",1.{at},2,{}\n", "x".repeat(500))).collect();
    let table = format!("external_id,name,latitude,longitude,note\n{rows}");
    workspace.request("POST", "/locations/import").body("text/csv", table).send().expect(200);
    let huge_number = r#"{"type": "Feature", "properties": {"x": 1e400}, "geometry": {"type": "Point", "coordinates": [1, 2]}}"#;
    workspace.request("POST", "/locations/import").body("application/json", huge_number).send().expect(200);
    let file = take(&workspace);
    let other = Workspace::new();
    load(&other, file.clone()).send().expect(200);

    assert!(take(&other) == file);
    assert_eq!(file.lines().filter(|line| line.trim().starts_with(r#"{"id""#)).count(), 2505 + 3 + 3);
    assert!(!file.contains(workspace.created["sdk_key"].as_str().unwrap()));
    assert_eq!(
        take(&Workspace::new()).parse::<Value>().unwrap(),
        json!({"version": 1, "locations": [], "campaigns": []})
    );
}

#[test]
fn a_bad_file_changes_nothing_and_has_every_problem_under_its_path() {
    let workspace = Workspace::with(json!({"demo": true}));
    let before = take(&workspace);
    let store = json!({"id": LEEDS, "name": "A", "external_id": "a", "geometry": point(1.0, 1.0)});
    let file = json!({
        "version": 1,
        "locations": [store, store, {"id": 7, "name": "", "radius": 5, "geometry": point(1.0, 99.0)}, "Leeds"],
        "campaigns": [
            {"name": "Sale", "published": "yes", "location_ids": [WELCOME], "notifications": [{"headline": "Hi"}, {}]},
            {"name": "SALE", "type": "push", "notifications": [{"headline": "Hi", "trigger": "exit"}]},
        ],
    });
    load(&workspace, file.to_string()).send().expect_invalid(&[
        "locations.1.id",
        "locations.1.external_id",
        "locations.2.id",
        "locations.2.name",
        "locations.2.radius",
        "locations.2.geometry",
        "locations.3",
        "campaigns.0.published",
        "campaigns.0.location_ids",
        "campaigns.0.notifications.1.headline",
        "campaigns.1.name",
        "campaigns.1.notifications.0.trigger",
    ]);
    for (file, path) in [
        ("[]", "body"),
        ("{}", "version"),
        (r#"{"version": 2}"#, "version"),
        (r#"{"version": 1, "location": []}"#, "location"),
        (r#"{"version": 1, "locations": {}}"#, "locations"),
        (r#"{"version": 1, "locations": [], "locations": []}"#, "locations"),
    ] {
        load(&workspace, file).send().expect_invalid(&[path]);
    }
    for file in ["", &before[..before.len() - 3], &format!("{before}{before}")] {
        load(&workspace, file).send().expect_error(400, "bad_request");
    }
    assert_eq!(take(&workspace), before);
}

#[test]
fn every_quota_applies_and_so_does_protection() {
    for limit in quotas() {
        let workspace = Workspace::with(json!({"limits": {limit: 0}}));
        assert_eq!(load(&workspace, by_hand()).send().expect(403).json()["limit"], limit);
        assert_eq!(workspace.rows("locations") + workspace.rows("campaigns"), 0);
    }
    load(&Workspace::with(json!({"protected": true})), by_hand()).send().expect_error(403, "forbidden");
}

#[test]
fn a_snapshot_is_of_one_moment() {
    let server = Server::start(&Database::empty(), &[]);
    let workspace = Workspace::on(&server);
    load(&workspace, by_hand()).send().expect(200);
    let before = take(&workspace);
    let mut lock = server.database.session();
    lock.run("BEGIN; LOCK campaigns");
    let taking = workspace.control.request("GET", "/snapshot").in_background();
    lock.wait_until_blocking(1);
    lock.run("UPDATE locations SET name = 'Later'; UPDATE campaigns SET name = 'Later'; COMMIT");

    assert_eq!(taking.join().unwrap().text(), before);
}

#[test]
fn seeds_fill_the_workspaces_of_their_names_once() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("default.json"), by_hand()).unwrap();
    std::fs::write(folder.path().join("empty.json"), r#"{"version": 1}"#).unwrap();
    std::fs::write(folder.path().join("notes.txt"), "Not a seed").unwrap();
    let database = Database::empty();
    let token = "a-fixed-api-token";
    let start = |seed: &std::path::Path| {
        Server::start(
            &database,
            &[("BUBBL_SEED", seed.to_str().unwrap()), ("BUBBL_DEFAULT_API_TOKEN", token)],
        )
    };
    let leeds = format!("/platform/v1/locations/{LEEDS}");

    let servers = at_once(2, |_| start(folder.path()));
    let names: Vec<_> =
        servers[0].admin().all("/workspaces").iter().map(|found| found["name"].clone()).collect();
    assert_eq!(names, ["default", "empty"]);
    servers[1].anonymous().with_token(token).delete(&leeds).send().expect(204);
    start(&folder.path().join("default.json")).anonymous().with_token(token).get(&leeds).expect(404);
}

#[test]
fn a_bad_seed_stops_the_start_and_leaves_no_workspace() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("shop.json"), by_hand().replace("\"Yard\"", "\"\"")).unwrap();
    let database = Database::empty();
    let settings = [("DATABASE_URL", &*database.url), ("BUBBL_LISTEN", "127.0.0.1:0")];
    let output = program().envs(settings).env("BUBBL_SEED", folder.path()).output().unwrap();

    let message = String::from_utf8_lossy(&output.stderr);
    assert!(
        !output.status.success() && message.contains("shop.json") && message.contains("locations.1.name"),
        "{message}"
    );
    assert_eq!(database.session().count("workspaces"), 0);
}
