mod bounds;
mod reading;

use std::io::Read;

use crate::device::Phone;
use crate::harness::*;

/// These fields of an entry.
fn pick(entry: &Value, names: &[&str]) -> Value {
    names.iter().map(|name| entry[name].clone()).collect()
}

#[test]
fn an_entry_says_what_was_asked_and_what_came_of_it() {
    let workspace = Workspace::new();
    let send = |name: &str| {
        workspace
            .post("/campaigns?x=1", json!({"name": name}))
            .key("k")
            .header("User-Agent", "shop/1.0")
            .send()
    };
    let [refused, created, _] = ["", "Sale", "Other"].map(send);
    let mut entries = workspace.requests();

    assert!(entries[0]["duration_ms"].as_f64().unwrap() > 0.0);
    let expected = json!({
        "id": refused.header("x-request-id"), "at": entries[0]["at"], "method": "POST", "path": "/platform/v1/campaigns", "query": "x=1",
        "status": 422, "code": "validation_failed", "duration_ms": entries[0]["duration_ms"], "user_agent": "shop/1.0",
        "idempotency_key": "k", "idempotency": "not_stored", "request_mismatch": false, "committed": false, "fault": null, "client_hung_up": false,
        "request_body": r#"{"name":""}"#, "response_body": refused.text(), "device_id": null,
        "content_type": "application/json", "request_bytes": 11, "request_body_cut": false, "request_body_binary": false,
        "response_content_type": "application/json", "response_bytes": refused.body.len(), "response_body_cut": false,
        "url_cut": false, "running": false,
    });
    assert_eq!(entries.remove(0), expected);
    let outcome =
        |at: usize| pick(&entries[at], &["idempotency", "committed", "request_mismatch", "response_body"]);
    assert_eq!(outcome(0), json!(["stored", true, false, created.text()]));
    assert_eq!(outcome(1), json!(["replayed", false, true, created.text()]));
}

#[test]
fn a_change_that_changed_nothing_is_not_marked_committed() {
    let workspace = Workspace::new();
    let pause = format!("{}/pause", workspace.add("/campaigns", json!({"name": "Sale"})));
    workspace.request("POST", &pause).key("k").send().expect(200);

    let entry = &workspace.requests()[1];
    assert_eq!(json!([entry["idempotency"], entry["committed"]]), json!(["stored", false]));
}

#[test]
fn an_entry_says_whether_it_has_the_exact_request() {
    let workspace = Workspace::new();
    let send = |body: &[u8]| workspace.request("POST", "/campaigns").body("application/json", body).send();
    let exactly_the_limit = format!(r#"{{"name":"{}"}}"#, "x".repeat(65_536 - 11));
    send(exactly_the_limit.as_bytes()).expect(422);
    send(json!({"name": "€".repeat(30_000)}).to_string().as_bytes()).expect(422);
    send(b"\0\xff").expect(400);
    workspace.post("/campaigns", json!({})).header("Content-Encoding", "br").send().expect(415);
    workspace.get(&format!("/campaigns?x={}", "y".repeat(5000))).expect(200);
    let entries = workspace.requests();

    let body = |at: usize| {
        pick(
            &entries[at],
            &["request_body", "request_bytes", "request_body_cut", "request_body_binary", "url_cut"],
        )
    };
    assert_eq!(body(0), json!([exactly_the_limit, 65_536, false, false, false]));
    assert_eq!(body(1), json!([format!(r#"{{"name":"{}"#, "€".repeat(21_842)), 90_011, true, false, false]));
    assert_eq!(body(2), json!(["\u{fffd}\u{fffd}", 2, false, true, false]));
    assert_eq!(body(3), json!([null, 0, true, false, false]));
    assert_eq!(body(4), json!([null, 0, false, false, true]));
    assert!(!json!(entries).to_string().contains(workspace.token.as_ref().unwrap()));
}

#[test]
fn a_refused_key_is_kept() {
    let workspace = Workspace::new();
    let create = || workspace.post("/campaigns", json!({"name": "Sale"}));
    for request in [create().key("clé"), create().key(""), create().key("a").key("b")] {
        request.send().expect_error(400, "invalid_idempotency_key");
    }
    let keys: Value = workspace.requests().iter().map(|entry| entry["idempotency_key"].clone()).collect();
    assert_eq!(keys, json!(["clé", "", "a, b"]));
}

#[test]
fn an_answer_is_kept_as_far_as_it_was_sent_and_up_to_64_kib() {
    let workspace = Workspace::new();
    let rows: String = (0..3000).map(|row| format!("{row},1,1\n")).collect();
    let table = format!("name,latitude,longitude\n{rows}");
    let report = workspace.request("POST", "/locations/import").body("text/csv", table).send().expect(200);
    let export = workspace.get("/locations/export").expect(200);
    let nothing = workspace.get("/locations/export?tag=none").expect(200);
    workspace.arm(json!({"kind": "cut_response"}));
    let mut cut = String::new();
    workspace.request("GET", "/campaigns").on_socket().read_to_string(&mut cut).unwrap();
    let entries = workspace.requests();

    let answer = |at: usize| pick(&entries[at], &["response_body", "response_bytes", "response_body_cut"]);
    assert_eq!(answer(0), json!([report.text()[..65_536], report.body.len(), true]));
    assert_eq!(answer(1), json!([export.text()[..65_536], export.body.len(), true]));
    assert_eq!(answer(2), json!([nothing.text(), nothing.body.len(), false]));
    assert_eq!(entries[3]["response_body"], cut.split_once("\r\n\r\n").unwrap().1);
    assert!(entries.iter().all(|entry| entry["client_hung_up"] == false));
}

#[test]
fn an_answer_to_a_phone_is_kept_without_its_credential() {
    let workspace = Workspace::new();
    let phone = Phone::with(&workspace, json!({"push_token": "token-one"}));
    let log = Value::from(workspace.requests());

    for secret in [&phone.secret, &phone.key_id, "token-one"] {
        assert!(!log.to_string().contains(secret), "{secret}");
    }
    let answer: Value = serde_json::from_str(log[0]["response_body"].as_str().unwrap()).unwrap();
    assert_eq!(answer["data"]["credential"]["secret"], "[hidden]");
    assert_eq!(answer["data"]["device"]["id"], log[0]["device_id"]);
}

#[test]
fn a_client_that_hangs_up_on_slow_work_or_a_delayed_answer_is_noted() {
    for with_reset in [false, true] {
        let workspace = Workspace::new();
        let create = |name: &str| workspace.post("/campaigns", json!({"name": name})).on_socket();
        let mut lock = workspace.block_commits();
        let socket = create("Slow");
        lock.wait_until_blocking(1);
        hang_up(socket, with_reset);
        // Connections are served in order, so by this answer the hang-up has been seen.
        drop(open_all([workspace.control.request("GET", "/clock")]));
        drop(lock);
        let first = workspace.control.get("/requests?wait_seconds=60").data()[0].take();
        assert_eq!(pick(&first, &["status", "committed", "client_hung_up"]), json!([201, true, true]));

        workspace.arm(json!({"kind": "delay_response", "seconds": 100}));
        let socket = create("Delayed");
        eventually("it is logged", || workspace.requests().len() == 2);
        assert_eq!(workspace.requests()[1]["client_hung_up"], false);
        hang_up(socket, with_reset);
        eventually("it is noted", || workspace.requests()[1]["client_hung_up"] == true);
    }
}

#[test]
fn an_entry_from_before_a_clear_never_reappears() {
    let workspace = Workspace::new();
    let mut lock = workspace.block_commits();
    let slow = workspace.post("/campaigns", json!({"name": "Sale"})).in_background();
    lock.wait_until_blocking(1);
    workspace.get("/workspace").expect(200);
    workspace.control.delete("/requests").send().expect(204);
    drop(lock);

    slow.join().unwrap().expect(201);
    assert!(workspace.requests().is_empty());
}

#[test]
fn a_blocked_log_does_not_hold_up_requests() {
    let server = Server::start(&Database::empty(), &[]);
    let workspace = Workspace::on(&server);
    let mut lock = server.database.session();
    lock.run("BEGIN; LOCK request_log_entries");
    workspace.add("/campaigns", json!({"name": "First"}));
    lock.wait_until_blocking(1);
    workspace.add("/campaigns", json!({"name": "Second"}));
    drop(lock);

    assert_eq!(workspace.requests().len(), 2);
}
