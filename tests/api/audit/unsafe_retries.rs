use super::*;

fn ways_to_lose_a_committed_answer() -> [Value; 4] {
    [
        json!({"kind": "drop_response"}),
        json!({"kind": "cut_response"}),
        json!({"kind": "error_after", "status": 504}),
        json!({"kind": "delay_response", "seconds": 100}),
    ]
}

#[test]
fn a_lost_answer_with_no_key_is_found_whether_or_not_the_retry_has_one() {
    for fault in ways_to_lose_a_committed_answer() {
        for second_key in [None, Some("late")] {
            let stage = Stage::new();
            let _pending = stage.suffer(fault.clone(), &stage.notify());
            succeed([second_key.into_iter().fold(stage.notify(), Request::key)]);

            assert_eq!(stage.findings(), ["retry_without_key"], "{fault} {second_key:?}");
            let log = stage.requests();
            let ids = stage.control.get("/audit").data()["findings"][0]["request_ids"].take();
            assert_eq!(ids, json!([log[1]["id"], log[2]["id"]]));
        }
    }
}

#[test]
fn with_no_key_only_a_change_that_was_made_can_be_doubled() {
    let stage = Stage::new();
    stage.lose_request(&stage.notify());
    stage.refuse(500, &stage.notify());
    succeed([stage.notify()]);
    assert_eq!(stage.findings(), CLEAN);

    stage.lose_answer(&stage.notify());
    stage.lose_request(&stage.notify());
    succeed([stage.notify()]);
    assert_eq!(stage.findings(), ["retry_without_key"]);
}

#[test]
fn a_retry_under_another_key_or_none_is_found_whatever_came_of_the_first() {
    for fault in ways_to_lose_a_committed_answer().into_iter().chain([json!({"kind": "drop_request"})]) {
        for second_key in [Some("b"), None] {
            let stage = Stage::new();
            let _pending = stage.suffer(fault.clone(), &stage.notify().key("a"));
            succeed([second_key.into_iter().fold(stage.notify(), Request::key)]);
            assert_eq!(stage.findings(), ["key_changed_on_retry"], "{fault} {second_key:?}");
        }
    }
}

#[test]
fn a_refusal_that_says_nothing_of_the_first_attempt_does_not_free_its_key() {
    for status in [401, 409, 429] {
        let stage = Stage::new();
        stage.lose_answer(&stage.notify().key("a"));
        stage.refuse(status, &stage.notify().key("a"));
        stage.advance(100);
        succeed([stage.notify().key("b")]);
        assert_eq!(stage.findings(), ["key_changed_on_retry"], "{status}");
    }
}

#[test]
fn a_new_key_is_fine_once_the_client_knows_that_nothing_was_done() {
    let stage = Stage::new();
    for status in [401, 429] {
        stage.refuse(status, &stage.notify().key(format!("refused {status}")));
        stage.advance(100);
        succeed([stage.notify().key(format!("after {status}"))]);
    }
    let limit =
        |most: i64| stage.control.patch("", json!({"limits": {"max_notifications_per_campaign": most}}));
    succeed([limit(2)]);
    stage.lose_answer(&stage.notify().key("full"));
    stage.notify().key("full").send().expect_error(403, "limit_exceeded");
    succeed([limit(3), stage.notify().key("room")]);

    assert_eq!(stage.findings(), CLEAN);
}

#[test]
fn a_harmless_repeat_is_fine_with_no_key_a_new_key_or_an_expired_one() {
    for keys in [[None, None], [Some("a"), Some("b")], [None, Some("b")], [Some("a"), Some("a")]] {
        for kind in ["drop_request", "drop_response"] {
            let stage = Stage::new();
            let requests = [
                stage.switch("publish"),
                stage.import(json!({"external_id": "soho"})),
                stage.patch(&stage.campaign, json!({"description": "New"})),
                stage.delete(&stage.add(&stage.notifications, json!({"headline": "Old"}))),
            ];
            for request in requests {
                let [first, again] = keys.map(|key| key.into_iter().fold(request.clone(), Request::key));
                stage.suffer(json!({"kind": kind}), &first);
                stage.advance(90_000);
                again.send();
            }
            assert_eq!(stage.findings(), CLEAN, "{kind} {keys:?}");
        }
    }
}

#[test]
fn an_import_with_no_external_ids_is_not_harmless_even_if_its_next_attempt_never_runs() {
    let stage = Stage::new();
    stage.lose_answer(&stage.import(json!({})));
    stage.lose_request(&stage.import(json!({})));
    succeed([stage.import(json!({}))]);
    assert_eq!(stage.findings(), ["retry_without_key"]);
}

#[test]
fn sending_the_same_request_twice_on_purpose_is_fine() {
    let stage = Stage::new();
    let keyed = |key: &str| stage.notify().key(key);
    succeed([stage.notify(), stage.notify(), keyed("a"), keyed("a"), keyed("b")]);
    // One after a retry that was answered, and two side by side of which one is retried.
    stage.lose_answer(&keyed("c"));
    succeed([keyed("c"), keyed("d")]);
    stage.lose_answer(&keyed("e"));
    succeed([keyed("f"), keyed("e")]);
    // Two side by side that are both retried, and one after a late answer has come.
    stage.lose_answer(&keyed("g"));
    stage.lose_answer(&keyed("h"));
    succeed([keyed("h"), keyed("g")]);
    stage.arm(json!({"kind": "delay_response", "seconds": 0.05}));
    succeed([stage.notify(), stage.notify()]);

    assert_eq!(stage.findings(), CLEAN);
}

#[test]
fn a_late_answer_to_a_retry_ends_the_doubt_and_a_lost_one_does_not() {
    let stage = Stage::new();
    let keyed = |key: &str| stage.notify().key(key);
    stage.lose_request(&keyed("a"));
    stage.arm(json!({"kind": "delay_response", "seconds": 0.05, "times": 2}));
    succeed([keyed("a"), keyed("b")]);
    assert_eq!(stage.findings(), CLEAN);

    stage.lose_answer(&keyed("b"));
    succeed([keyed("c")]);
    assert_eq!(stage.findings(), ["key_changed_on_retry"]);
}

#[test]
fn a_key_that_comes_back_after_its_day_is_found_only_if_a_lost_change_ran_again() {
    let day = 86_400;
    for (kind, seconds, expected) in [
        ("drop_response", day + 1, &["key_expired_on_retry"][..]),
        ("drop_response", day - 3600, &[]),
        ("drop_request", day + 1, &[]),
    ] {
        let stage = Stage::new();
        stage.suffer(json!({"kind": kind}), &stage.notify().key("k"));
        stage.advance(seconds);
        succeed([stage.notify().key("k")]);
        assert_eq!(stage.findings(), expected, "{kind} {seconds}");

        // Its answer has been heard by now, so this is another change.
        stage.advance(day + 1);
        succeed([stage.notify().key("k")]);
        assert_eq!(stage.findings(), expected);
    }
}

#[test]
fn starting_the_whole_job_over_is_found_even_if_the_step_that_failed_is_harmless() {
    for (keys, hours, expected) in [
        ([Some("a"), Some("b")], 0, &["key_changed_on_retry"][..]),
        ([None, None], 0, &["retry_without_key"]),
        ([Some("a"), Some("a")], 25, &["key_expired_on_retry"]),
        ([Some("a"), Some("a")], 0, &[]),
    ] {
        let stage = Stage::new();
        let job = |key: Option<&str>| {
            [stage.notify(), stage.switch("publish")].map(|step| key.into_iter().fold(step, Request::key))
        };
        let [notify, publish] = job(keys[0]);
        succeed([notify]);
        stage.lose_answer(&publish);
        stage.advance(hours * 3600);
        succeed(job(keys[1]));
        assert_eq!(stage.findings(), expected, "{keys:?} {hours}");
    }
}

#[test]
fn a_twin_from_one_thread_while_another_waits_to_retry_is_fine() {
    for key in [Some("k"), None] {
        let stage = Stage::new();
        let publish = key.into_iter().fold(stage.switch("publish"), Request::key);
        succeed([stage.notify().key("a")]);
        stage.lose_answer(&publish);
        succeed([stage.notify().key("b"), publish]);
        assert_eq!(stage.findings(), CLEAN, "{key:?}");
    }
}

#[test]
fn dry_runs_need_no_care_with_keys() {
    let stage = Stage::new();
    let dry_run = stage.post("/locations/import?dry_run=true", point(1.0, 1.0));
    stage.lose_answer(&dry_run.clone().key("a"));
    stage.lose_answer(&dry_run.key("b"));
    assert_eq!(stage.findings(), CLEAN);
}
