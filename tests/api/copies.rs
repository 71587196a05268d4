use crate::device::Phone;
use crate::harness::*;
use crate::snapshots::{by_hand, load, take};

fn source(settings: Value) -> Workspace {
    let source = Workspace::with(settings);
    load(&source, by_hand()).send().expect(200);
    source
}

#[test]
fn a_copy_has_the_data_ids_time_and_behaviour_of_its_source_and_its_own_name_and_keys() {
    let source = source(json!({
        "limits": {"max_campaigns": 9}, "strict_idempotency": true, "environment": "production", "now": "2040-01-01T00:00:00Z",
    }));
    let settings =
        source.control.patch("", json!({"protected": true, "expires_in_seconds": 3600})).send().data();
    let copy = Workspace::with(json!({"from": settings["name"], "limits": {"max_locations": 1}}));

    for list in ["/locations", "/campaigns", "/locations?tag=stores", "/locations?bbox=-2,53,-1,54"] {
        assert!(!copy.all(list).is_empty() && copy.all(list) == source.all(list), "{list}");
    }
    assert_eq!((take(&copy), copy.usage()), (take(&source), source.usage()));
    let made = &copy.created;
    assert_eq!(
        json!([
            made["limits"]["max_campaigns"],
            made["limits"]["max_locations"],
            made["strict_idempotency"],
            made["environment"]
        ]),
        json!([9, 1, true, "production"])
    );
    assert_eq!(json!([made["protected"], made["expires_at"]]), json!([false, null]));
    assert!(made["name"] != settings["name"] && made["sdk_key"] != settings["sdk_key"]);
    assert!(copy.control.get("/clock").data()["now"].as_str().unwrap().starts_with("2040"));
}

#[test]
fn what_happens_in_a_copy_stays_there_though_the_ids_are_the_same() {
    let source = Workspace::with(json!({"demo": true}));
    let before = take(&source);
    let copy = Workspace::with(json!({"from": source.id}));
    let phone = Phone::new(&copy);
    let store = phone.geofences(-2.2426, 53.4808)["data"][0]["id"].take();
    let shown = phone.enter(store.as_str().unwrap())[0]["campaign_notification_id"].take();
    let data = json!({"campaign_notification_id": shown});
    phone.report(json!([{"id": "1", "type": "notification.opened", "occurred_at": "2030-01-01T00:00:00Z", "data": data}]));

    let campaign = format!("/campaigns/{}", source.all("/campaigns")[0]["id"].as_str().unwrap());
    let counts = |workspace: &Workspace| {
        let stats = workspace.get(&format!("{campaign}/stats")).data()["notifications"][0].take();
        json!([stats["delivered"], stats["events"]])
    };
    assert_eq!([counts(&copy), counts(&source)], [json!([1, {"notification.opened": 1}]), json!([0, {}])]);
    copy.delete(&campaign).send().expect(204);
    copy.control.delete("").send().expect(204);
    assert_eq!(take(&source), before);
}

#[test]
fn a_reset_goes_back_to_the_source_or_changes_nothing() {
    let source = source(json!({}));
    let copy = Workspace::with(json!({"from": source.id}));
    let create = copy.post("/campaigns", json!({"name": "Extra"})).key("k");
    create.send().expect(201);
    for from in ["no such workspace", &copy.id] {
        copy.control.post("/reset", json!({"from": from})).send().expect_invalid(&["from"]);
    }
    assert_eq!(copy.usage()["campaigns"], 3);

    copy.control.post("/reset", json!({"from": source.id})).send().expect(200);
    assert_eq!((take(&copy), copy.usage()), (take(&source), source.usage()));
    assert!(!create.send().expect(201).is_replay());
    let admin = Server::shared().admin();
    admin.post("/workspaces", json!({"from": "no such workspace"})).send().expect_invalid(&["from"]);
    admin.post("/workspaces", json!({"from": source.id, "demo": true})).send().expect_invalid(&["demo"]);
}

#[test]
fn a_copy_is_of_one_moment_and_waits_for_no_change_in_its_source() {
    let server = Server::start(&Database::empty(), &[]);
    let source = Workspace::on(&server);
    load(&source, by_hand()).send().expect(200);
    let before = take(&source);
    let mut lock = server.database.session();
    // The copy stops among its locations, before it has read any campaign.
    lock.run(
        "CREATE FUNCTION pause() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM pg_advisory_xact_lock(1); RETURN NEW; END';
         CREATE TRIGGER pause BEFORE INSERT ON locations FOR EACH ROW EXECUTE FUNCTION pause()",
    );
    lock.run("SELECT pg_advisory_lock(1)");
    let copying = server.admin().post("/workspaces", json!({"from": source.id})).in_background();
    lock.wait_until_blocking(1);
    source
        .delete(&format!("/locations/{}", source.all("/locations")[0]["id"].as_str().unwrap()))
        .send()
        .expect(204);
    let mut commits = source.block_commits();
    let _running = source.post("/campaigns", json!({"name": "Later"})).on_socket();
    commits.wait_until_blocking(1);
    drop(lock);

    let copy = Workspace::reached(&server, copying.join().unwrap().data());
    assert_eq!(take(&copy), before);
    assert_eq!(copy.usage(), json!({"campaigns": 2, "published_campaigns": 1, "locations": 2}));
    assert_eq!(copy.all("/locations?tag=stores").len(), 1);
}
