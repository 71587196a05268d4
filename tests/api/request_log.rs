use crate::harness::*;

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
    let (refused, _, _) = (send(""), send("Sale"), send("Other"));
    let mut entries = workspace.requests();

    assert!(entries[0]["duration_ms"].as_f64().unwrap() > 0.0);
    let expected = json!({
        "id": refused.header("x-request-id"), "at": entries[0]["at"], "method": "POST", "path": "/platform/v1/campaigns", "query": "x=1",
        "status": 422, "code": "validation_failed", "duration_ms": entries[0]["duration_ms"], "user_agent": "shop/1.0",
        "idempotency_key": "k", "idempotency": "not_stored", "request_mismatch": false, "committed": false, "fault": null, "client_hung_up": false,
        "request_body": r#"{"name":""}"#, "response_body": refused.text(), "device_id": null,
    });
    assert_eq!(entries.remove(0), expected);
    let outcomes: Vec<_> = entries
        .iter()
        .map(|entry| {
            json!([
                entry["idempotency"],
                entry["committed"],
                entry["request_mismatch"],
                entry["response_body"].is_string()
            ])
        })
        .collect();
    assert_eq!(outcomes, [json!(["stored", true, false, true]), json!(["replayed", false, true, true])]);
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
fn bodies_are_cut_at_4_kib_and_any_bytes_can_be_logged_but_no_token_is() {
    let workspace = Workspace::new();
    workspace.post("/campaigns", json!({"name": "€".repeat(3000)})).send().expect(422);
    workspace.request("POST", "/campaigns").body("application/json", b"\0\xff").send().expect(400);
    let entries = workspace.requests();

    assert_eq!(entries[0]["request_body"], format!(r#"{{"name":"{}"#, "€".repeat(1362)));
    assert_eq!(entries[1]["request_body"], "\u{fffd}\u{fffd}");
    assert!(!json!(entries).to_string().contains(workspace.token.as_ref().unwrap()));
}

#[test]
fn entries_are_in_order_of_arrival_and_can_be_filtered_and_paged_both_ways() {
    let workspace = Workspace::new();
    let mut lock = workspace.block_commits();
    let slow = workspace.post("/campaigns", json!({"name": "Sale"})).key("k").in_background();
    lock.wait_until_blocking(1);
    let (missing, read) = (workspace.get("/nothing"), workspace.get("/workspace"));
    assert_eq!(workspace.requests().len(), 2);
    drop(lock);
    let ids =
        [slow.join().unwrap(), missing, read].map(|reply| reply.header("x-request-id").unwrap().to_owned());

    let found = |query: &str| {
        workspace
            .control
            .all(&format!("/requests?{query}"))
            .iter()
            .map(|entry| entry["id"].as_str().unwrap().to_owned())
            .collect::<Vec<_>>()
    };
    assert_eq!(found(""), ids);
    for (query, at) in [
        ("method=post", 0),
        ("idempotency_key=k", 0),
        ("status=404", 1),
        ("path=/platform/v1/workspace", 2),
        (&format!("id={}", ids[1]), 1),
    ] {
        assert_eq!(found(query), [ids[at].clone()], "{query}");
    }
    let newest = workspace.control.get("/requests?order=desc&limit=1").json();
    assert_eq!(newest["data"][0]["id"], ids[2]);
    assert_eq!(
        found(&format!("order=desc&cursor={}", newest["meta"]["next_cursor"].as_str().unwrap())),
        [ids[1].clone(), ids[0].clone()]
    );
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
fn the_log_keeps_the_last_10_000_and_the_audit_says_when_it_is_incomplete() {
    let workspace = Workspace::new();
    workspace.get("/workspace?oldest").expect(200);
    assert_eq!(workspace.requests().len(), 1);
    // Sending them all would take long, so the first is copied.
    Database::shared().session().run(&format!(
        "CREATE TEMP TABLE copies AS SELECT e.*, n FROM request_log_entries e, generate_series(1, 9998) n WHERE workspace_id = '{0}';
         UPDATE copies SET arrival = arrival + n, query = NULL; ALTER TABLE copies DROP n;
         INSERT INTO request_log_entries SELECT * FROM copies; UPDATE request_logs SET entries = 9999 WHERE workspace_id = '{0}'",
        workspace.id
    ));
    let oldest_query = || workspace.control.get("/requests?limit=1").data()[0]["query"].take();

    workspace.get("/workspace").expect(200);
    assert_eq!((oldest_query(), workspace.findings()), (json!("oldest"), vec![]));
    workspace.get("/workspace").expect(200);
    assert_eq!((oldest_query(), workspace.findings()), (json!(null), vec!["log_incomplete".into()]));
    assert_eq!(workspace.rows("request_log_entries"), 10_000);

    workspace.control.delete("/requests").send().expect(204);
    assert!(workspace.findings().is_empty());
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
