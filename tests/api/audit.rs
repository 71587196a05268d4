use std::time::Duration;

use crate::harness::*;

/// A workspace, and a change that does harm when it runs twice.
fn stage() -> (Workspace, Request) {
    let workspace = Workspace::new();
    let path = format!("{}/notifications", workspace.add("/campaigns", json!({"name": "Sale"})));
    let add = workspace.post(&path, json!({"headline": "Hello"}));
    (workspace, add)
}

/// Sends a request whose answer the client does not get. The socket keeps a late one pending.
fn lose(workspace: &Workspace, fault: &Value, request: &Request) -> std::net::TcpStream {
    let logged = workspace.requests().len();
    workspace.arm(fault.clone());
    let socket = request.on_socket();
    eventually("the request is logged", || workspace.requests().len() > logged);
    socket
}

fn ways_to_lose_a_committed_answer() -> [Value; 3] {
    [
        json!({"kind": "drop_response"}),
        json!({"kind": "error_after", "status": 504}),
        json!({"kind": "delay_response", "seconds": 100}),
    ]
}

#[test]
fn a_lost_answer_and_a_retry_with_no_key_is_found() {
    for fault in ways_to_lose_a_committed_answer() {
        let (workspace, add) = stage();
        let _pending = lose(&workspace, &fault, &add);
        add.send().expect(201);

        let (audit, log) = (workspace.control.get("/audit").data(), workspace.requests());
        assert_eq!((&audit["ok"], workspace.findings()), (&json!(false), vec!["retry_without_key".into()]));
        assert_eq!(audit["findings"][0]["request_ids"], json!([log[1]["id"], log[2]["id"]]));
    }
}

#[test]
fn repeats_with_no_key_that_can_do_no_harm_are_not() {
    let (workspace, add) = stage();
    let store =
        |properties: Value| json!({"type": "Feature", "geometry": point(1.0, 1.0), "properties": properties});
    let publish = workspace.request(
        "POST",
        &format!("/campaigns/{}/publish", workspace.all("/campaigns")[0]["id"].as_str().unwrap()),
    );
    let upsert = workspace.post("/locations/import", store(json!({"external_id": "a"})));
    for (kind, request) in [
        ("drop_request", &add),
        ("error_before", &add),
        ("drop_response", &publish),
        ("drop_response", &upsert),
    ] {
        lose(&workspace, &json!({"kind": kind}), request);
        assert!(request.send().status < 300);
    }
    assert_eq!(workspace.control.get("/audit").data(), json!({"ok": true, "findings": []}));

    let insert = workspace.post("/locations/import", store(json!({})));
    lose(&workspace, &json!({"kind": "drop_response"}), &insert);
    insert.send().expect(200);
    assert_eq!(workspace.findings(), ["retry_without_key"]);
}

#[test]
fn a_retry_under_another_key_or_none_is_found_whatever_came_of_the_first() {
    for fault in ways_to_lose_a_committed_answer().into_iter().chain([json!({"kind": "drop_request"})]) {
        for second_key in [Some("b"), None] {
            let (workspace, add) = stage();
            let _pending = lose(&workspace, &fault, &add.clone().key("a"));
            second_key.into_iter().fold(add, Request::key).send().expect(201);
            assert_eq!(workspace.findings(), ["key_changed_on_retry"], "{fault} {second_key:?}");
        }
    }
}

#[test]
fn sending_the_same_request_twice_on_purpose_is_fine() {
    let (workspace, add) = stage();
    let with_key = |key: &str| add.clone().key(key);
    for request in [&add, &add, &with_key("a"), &with_key("a"), &with_key("b")] {
        request.send().expect(201);
    }
    // One after a retry that was answered, and two side by side of which one is retried.
    lose(&workspace, &json!({"kind": "drop_response"}), &with_key("c"));
    [with_key("c"), with_key("d")].iter().for_each(|request| drop(request.send().expect(201)));
    lose(&workspace, &json!({"kind": "drop_response"}), &with_key("e"));
    [with_key("f"), with_key("e")].iter().for_each(|request| drop(request.send().expect(201)));
    // One after a late answer has come.
    workspace.arm(json!({"kind": "delay_response", "seconds": 0.05}));
    [&add, &add].iter().for_each(|request| drop(request.send().expect(201)));

    assert_eq!(workspace.findings(), [""; 0]);
}

#[test]
fn a_key_reused_after_a_success_is_found_but_not_one_reused_after_a_failure() {
    let workspace = Workspace::new();
    let create = |name: &str| workspace.post("/campaigns", json!({"name": name})).key("k").send();
    create("").expect(422);
    let campaign = format!("/campaigns/{}", create("Sale").id());
    assert!(workspace.findings().is_empty());

    create("Other").expect(201);
    workspace.patch(&campaign, json!({})).key("k").send().expect(200);
    workspace.delete(&campaign).key("k").send().expect(422);
    assert_eq!(workspace.findings(), ["key_reused", "key_reused"]);
}

#[test]
fn coming_back_before_retry_after_is_found_even_if_the_clock_was_moved() {
    let (workspace, add) = stage();
    workspace.arm(json!({"kind": "error_before", "status": 429, "seconds": 100}));
    add.clone().key("k").send().expect(429);
    add.clone().key("other").send().expect(201);
    assert!(workspace.findings().is_empty());

    workspace.advance(30);
    add.key("k").send().expect(201);
    assert_eq!(workspace.findings(), ["retry_after_ignored"]);
}

#[test]
fn a_fault_that_is_still_armed_is_found() {
    let (workspace, add) = stage();
    workspace.arm(json!({"kind": "error_before", "times": 2}));
    add.clone().key("k").send().expect(503);
    assert_eq!(workspace.findings(), ["fault_never_fired"]);

    add.key("k").send().expect(503);
    assert!(workspace.findings().is_empty());
}

#[test]
fn a_client_that_keeps_its_key_and_backs_off_is_clean_under_every_fault() {
    let faults = [
        json!({"kind": "drop_request", "times": 2}),
        json!({"kind": "drop_response", "times": 2}),
        json!({"kind": "delay_response", "seconds": 100}),
        json!({"kind": "hold", "seconds": 15}),
        json!({"kind": "error_before", "status": 429, "seconds": 2}),
        json!({"kind": "error_before"}),
        json!({"kind": "error_after", "times": 2}),
    ];
    at_once(faults.len(), |at| {
        let (workspace, add) = stage();
        let add = add.key("k");
        workspace.arm(faults[at].clone());
        // The client gives up on its first attempt, whatever becomes of it.
        let _pending = add.on_socket();
        eventually("the fault fires", || {
            workspace.control.all("/faults").iter().all(|fault| fault["remaining"] != fault["times"])
        });
        eventually("it is held or over", || faults[at]["kind"] == "hold" || workspace.requests().len() == 2);
        let is_done = |attempt: u32| {
            std::thread::sleep(Duration::from_secs(2_u64.pow(attempt)));
            add.try_send().is_ok_and(|reply| reply.status == 201)
        };
        assert!((1..5).any(is_done));
        assert_eq!((workspace.findings(), workspace.rows("notifications")), (vec![], 1), "{}", faults[at]);
    });
}

#[test]
fn a_late_answer_to_a_retry_settles_the_key_and_a_lost_one_does_not() {
    let (workspace, add) = stage();
    let with_key = |key: &str| add.clone().key(key);
    lose(&workspace, &json!({"kind": "drop_request"}), &with_key("a"));
    workspace.arm(json!({"kind": "delay_response", "seconds": 0.05}));
    with_key("a").send().expect(201);
    workspace.arm(json!({"kind": "delay_response", "seconds": 0.05}));
    with_key("b").send().expect(201);
    assert_eq!(workspace.findings(), [""; 0]);

    lose(&workspace, &json!({"kind": "drop_response"}), &with_key("b"));
    with_key("c").send().expect(201);
    assert_eq!(workspace.findings(), ["key_changed_on_retry"]);
}

#[test]
fn a_changed_key_is_found_while_the_first_request_is_still_held() {
    let (workspace, add) = stage();
    workspace.arm(json!({"kind": "hold", "seconds": 100}));
    let _pending = add.clone().key("a").on_socket();
    eventually("the fault fires", || workspace.control.all("/faults").is_empty());
    add.key("b").send().expect(201);

    assert_eq!(workspace.findings(), ["key_changed_on_retry"]);
}

#[test]
fn moving_the_clock_past_retry_after_counts_as_waiting() {
    let (workspace, add) = stage();
    workspace.arm(json!({"kind": "error_before", "status": 429, "seconds": 100}));
    add.clone().key("k").send().expect(429);
    workspace.advance(100);
    add.key("k").send().expect(201);

    assert_eq!(workspace.findings(), [""; 0]);
}

#[test]
fn dry_runs_need_no_care_with_keys() {
    let workspace = Workspace::new();
    let dry_run = workspace.post("/locations/import?dry_run=true", point(1.0, 1.0));
    lose(&workspace, &json!({"kind": "drop_response"}), &dry_run.clone().key("a"));
    dry_run.key("b").send().expect(200);

    assert_eq!(workspace.findings(), [""; 0]);
}
