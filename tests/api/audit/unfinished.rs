use super::*;

#[test]
fn a_change_that_is_left_after_no_answer_or_a_passing_error_is_found_until_it_is_retried() {
    let errors = [409, 429, 500, 503].map(|status| json!({"kind": "error_before", "status": status}));
    let losses = ["drop_request", "drop_response", "cut_response"].map(|kind| json!({"kind": kind}));
    for fault in errors.into_iter().chain(losses) {
        let stage = Stage::new();
        let _connection = stage.suffer(fault.clone(), &stage.notify().key("k"));
        succeed([stage.switch("publish")]);
        assert_eq!(stage.findings(), ["never_retried"], "{fault}");

        stage.advance(2);
        succeed([stage.notify().key("k")]);
        assert_eq!(stage.findings(), CLEAN, "{fault}");
    }
}

#[test]
fn a_409_that_is_taken_for_a_success_is_found() {
    let stage = Stage::new();
    stage.lose_request(&stage.notify().key("k"));
    stage.refuse(409, &stage.notify().key("k"));
    stage.get(&stage.campaign).expect(200);
    assert_eq!(stage.findings(), ["never_retried"]);
}

#[test]
fn a_client_may_delete_the_campaign_and_start_again_with_new_keys() {
    let workspace = Workspace::new();
    let begin = |key: &str| {
        let id = workspace.post("/campaigns", json!({"name": "Sale"})).key(key).send().id();
        let add = workspace.post(&format!("/campaigns/{id}/notifications"), json!({"headline": "Hello"}));
        (format!("/campaigns/{id}"), add.key(key))
    };
    let (campaign, add) = begin("a");
    workspace.arm(json!({"kind": "error_after", "status": 500}));
    add.send().expect(500);
    succeed([workspace.delete(&workspace.add("/campaigns", json!({"name": "Other"})))]);
    assert_eq!(workspace.findings(), ["never_retried"]);

    succeed([workspace.delete(&campaign)]);
    succeed([begin("b").1]);
    assert_eq!(workspace.findings(), CLEAN);
}

#[test]
fn a_refusal_and_a_failed_read_need_no_retry() {
    let stage = Stage::new();
    stage.refuse(403, &stage.notify().key("a"));
    stage.lose_request(&stage.notify().key("b"));
    stage.refuse(403, &stage.notify().key("b"));
    stage.refuse(500, &stage.request("GET", "/workspace"));
    assert_eq!(stage.findings(), CLEAN);
}

#[test]
fn a_held_change_is_still_running_and_a_new_key_beside_it_is_found() {
    let stage = Stage::new();
    stage.arm(json!({"kind": "hold", "seconds": 100}));
    let _pending = stage.notify().key("a").on_socket();
    eventually("it is held", || stage.findings() == ["still_running"]);

    succeed([stage.notify().key("b")]);
    assert_eq!(stage.findings(), ["key_changed_on_retry", "still_running"]);
}

#[test]
fn a_delayed_answer_is_in_flight_only_until_the_client_has_another() {
    let stage = Stage::new();
    let _pending = stage.suffer(json!({"kind": "delay_response", "seconds": 100}), &stage.notify().key("k"));
    assert_eq!(stage.findings(), ["still_running"]);

    succeed([stage.notify().key("k")]);
    assert_eq!(stage.findings(), CLEAN);
}

#[test]
fn a_client_that_hung_up_has_no_answer_however_long_it_then_waits() {
    let stage = Stage::new();
    succeed([stage.switch("publish").key("1"), stage.switch("pause").key("2")]);
    let socket = stage.suffer(json!({"kind": "delay_response", "seconds": 100}), &stage.notify().key("3"));
    hang_up(socket, false);
    eventually("the hang-up is seen", || stage.findings() == ["never_retried"]);
    // As if the delay had run out since.
    Database::shared().session().run(&format!(
        "UPDATE request_log_entries SET answered = arrival + 1 WHERE workspace_id = '{}'",
        stage.id
    ));

    // A job that starts over may skip what it finds done, so the replay is no finding. The new key is.
    succeed([stage.switch("publish").key("1"), stage.notify().key("new")]);
    assert_eq!(stage.findings(), ["key_changed_on_retry"]);
}

#[test]
fn a_long_body_that_was_refused_unread_is_still_known_when_it_comes_again() {
    let workspace = Workspace::with(json!({"limits": {"requests_per_minute": 1}}));
    let padded = format!(r#"{{"name": "Sale"{}}}"#, " ".repeat(70_000));
    let create = workspace.request("POST", "/campaigns").body("application/json", padded);
    while workspace.get("/workspace").status != 429 {}
    create.send().expect(429);
    assert_eq!(workspace.findings(), ["never_retried"]);

    workspace.advance(60);
    succeed([create]);
    assert_eq!(workspace.findings(), CLEAN);
}
