use super::*;

const SWALLOWED: [&str; 1] = ["replay_swallowed_change"];

#[test]
fn a_key_reused_after_a_success_is_found_but_not_one_reused_after_a_failure() {
    let workspace = Workspace::new();
    let create = |name: &str| workspace.post("/campaigns", json!({"name": name})).key("k").send();
    create("").expect(422);
    let campaign = format!("/campaigns/{}", create("Sale").id());
    assert_eq!(workspace.findings(), CLEAN);

    create("Other").expect(201);
    workspace.patch(&campaign, json!({})).key("k").send().expect(200);
    workspace.delete(&campaign).key("k").send().expect(422);
    assert_eq!(workspace.findings(), ["key_reused", "key_reused"]);
}

#[test]
fn publish_pause_publish_with_keys_made_from_the_request_is_found() {
    for also_pauses_again in [false, true] {
        let stage = Stage::new();
        let switch = |verb: &str| stage.switch(verb).key(verb);
        succeed([switch("publish"), switch("pause"), switch("publish")]);
        if also_pauses_again {
            succeed([switch("pause")]);
        }
        assert_eq!(stage.findings(), SWALLOWED);
        let ids: Value = stage.requests()[1..4].iter().map(|entry| entry["id"].clone()).collect();
        assert_eq!(stage.control.get("/audit").data()["findings"][0]["request_ids"], ids);
    }
}

#[test]
fn lost_answers_along_the_way_do_not_hide_it() {
    let stage = Stage::new();
    for verb in ["publish", "pause", "publish"] {
        stage.lose_answer(&stage.switch(verb).key(verb));
        succeed([stage.switch(verb).key(verb)]);
    }
    assert_eq!(stage.findings(), SWALLOWED);
}

#[test]
fn a_replay_is_fine_if_its_answer_was_never_heard_or_its_change_still_stands() {
    let stage = Stage::new();
    stage.lose_answer(&stage.switch("publish").key("a"));
    succeed([stage.switch("pause").key("b"), stage.switch("publish").key("a")]);
    succeed([stage.switch("publish").key("c"), stage.switch("publish").key("a")]);
    assert_eq!(stage.findings(), CLEAN);
}

#[test]
fn a_patch_is_undone_only_by_another_value_for_one_of_its_fields() {
    let stage = Stage::new();
    let patch = |body: Value| stage.patch(&stage.campaign, body.clone()).key(body.to_string());
    let describe = || patch(json!({"description": "A"}));
    succeed([describe(), patch(json!({"name": "B"})), stage.switch("publish"), stage.notify(), describe()]);
    succeed([patch(json!({"name": "C", "description": "A"})), describe()]);
    assert_eq!(stage.findings(), CLEAN);

    succeed([patch(json!({"description": "B"})), describe()]);
    assert_eq!(stage.findings(), SWALLOWED);
}

#[test]
fn a_create_is_undone_by_deleting_what_it_made_and_by_nothing_else() {
    let stage = Stage::new();
    let create = stage.notify().key("k");
    let made = format!("{}/{}", stage.notifications, create.send().id());
    let other = stage.add(&stage.notifications, json!({"headline": "Other"}));
    succeed([stage.delete(&other), stage.patch(&made, json!({"headline": "New"})), create.clone()]);
    assert_eq!(stage.findings(), CLEAN);

    succeed([stage.delete(&made), create]);
    assert_eq!(stage.findings(), SWALLOWED);
}

#[test]
fn a_table_is_judged_as_an_import_at_either_path() {
    for path in ["/locations/import", "/locations/import/table"] {
        let stage = Stage::new();
        let import = |name: &str| {
            let table = format!("external_id,name,lat,lng\n1,{name},51.5,-0.1\n");
            stage.request("POST", path).body("text/csv", table).key(name)
        };
        succeed([import("Soho"), import("Renamed"), import("Soho")]);
        assert_eq!(stage.findings(), SWALLOWED, "{path}");
    }
}

#[test]
fn an_import_is_undone_by_a_change_to_its_locations_and_not_by_the_next_batch() {
    for is_deleted in [false, true] {
        let stage = Stage::new();
        let import = |id: &str, name: &str| stage.import(json!({"external_id": id, "name": name})).key(name);
        let stale = stage.add("/locations", json!({"name": "Stale", "geometry": point(2.0, 2.0)}));
        stage.get(&stale).expect(200);
        let made = import("1", "Soho").send().data()["location_ids"][0].take();
        succeed([import("2", "Bath"), stage.delete(&stale), import("1", "Soho")]);
        assert_eq!(stage.findings(), CLEAN);

        let delete = stage.delete(&format!("/locations/{}", made.as_str().unwrap()));
        succeed([if is_deleted { delete } else { import("1", "Renamed") }, import("1", "Soho")]);
        assert_eq!(stage.findings(), SWALLOWED);
    }
}

#[test]
fn a_job_that_starts_over_with_its_old_keys_is_fine() {
    let stage = Stage::new();
    let job = || [stage.notify().key("1"), stage.switch("publish").key("2"), stage.switch("pause").key("3")];
    succeed(job());
    succeed(job());
    assert_eq!(stage.findings(), CLEAN);

    let stage = Stage::new();
    succeed([stage.switch("publish").key("1")]);
    stage.lose_answer(&stage.switch("pause").key("2"));
    succeed([stage.switch("publish").key("1"), stage.switch("pause").key("2")]);
    assert_eq!(stage.findings(), CLEAN);
}

#[test]
fn a_loop_that_does_new_work_between_its_old_keys_is_no_job_starting_over() {
    let stage = Stage::new();
    for headline in ["One", "Two"] {
        let new_work = stage.post(&stage.notifications, json!({"headline": headline}));
        succeed([stage.switch("publish").key("publish"), new_work, stage.switch("pause").key("pause")]);
    }
    assert!(stage.findings().contains(&SWALLOWED[0].to_owned()));
}
