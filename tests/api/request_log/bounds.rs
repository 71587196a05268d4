use super::*;

/// Sending a great many requests would take long, so the one in the log is copied.
fn copy_the_entry(workspace: &Workspace, copies: usize) {
    assert_eq!(workspace.requests().len(), 1);
    Database::shared().session().run(&format!(
        "CREATE TEMP TABLE copies AS SELECT e.*, n FROM request_log_entries e, generate_series(1, {copies}) n WHERE workspace_id = '{0}';
         UPDATE copies SET arrival = arrival + n, query = NULL; ALTER TABLE copies DROP n;
         INSERT INTO request_log_entries SELECT * FROM copies;
         UPDATE request_logs SET entries = entries * (1 + {copies}), bulk = bulk * (1 + {copies}) WHERE workspace_id = '{0}'",
        workspace.id
    ));
}

#[test]
fn the_log_keeps_the_last_10_000_and_the_audit_says_when_it_is_incomplete() {
    let workspace = Workspace::new();
    workspace.get("/workspace?oldest").expect(200);
    copy_the_entry(&workspace, 9998);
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
fn past_32_mib_the_oldest_bodies_go_and_their_entries_stay() {
    let workspace = Workspace::new();
    let body = json!({"name": "x".repeat(70_000)});
    let send = || workspace.post("/locations/import?dry_run=true", body.clone()).send();
    send();
    copy_the_entry(&workspace, 505);
    let count_of = |condition: &str| {
        workspace.control.get("/requests?limit=1").expect(200);
        let rows = format!("request_log_entries WHERE workspace_id = '{}' AND {condition}", workspace.id);
        Database::shared().session().count(&rows)
    };
    assert_eq!(count_of("request_body IS NULL"), 0);

    for sent in [20, 40] {
        (0..20).for_each(|_| drop(send()));
        assert!((500..512).contains(&count_of("request_body IS NOT NULL")));
        assert_eq!(count_of("true"), 506 + sent);
    }
    let end =
        |order: &str| workspace.control.get(&format!("/requests?limit=1&order={order}")).data()[0].take();
    assert_eq!(pick(&end("asc"), &["response_body", "response_body_cut"]), json!([null, true]));
    assert!(end("desc")["request_body"].is_string());
    assert!(!workspace.findings().contains(&"log_incomplete".into()));
}

#[test]
fn a_page_is_bounded_in_bytes_however_its_text_is_escaped() {
    for (filling, copies) in [(b'x', 149), (1, 29)] {
        let workspace = Workspace::new();
        workspace
            .request("POST", "/campaigns")
            .body("application/json", [filling; 65_536])
            .send()
            .expect(400);
        copy_the_entry(&workspace, copies);

        let page = workspace.control.get("/requests?limit=1000");
        assert!((4 << 20..5 << 20).contains(&page.body.len()), "{}", page.body.len());
        for order in ["asc", "desc"] {
            assert_eq!(workspace.control.all(&format!("/requests?order={order}")).len(), 1 + copies);
        }
    }
}

#[test]
fn a_flood_of_refusals_is_counted_and_pushes_nothing_else_out() {
    let workspace = Workspace::with(json!({"limits": {"requests_per_minute": 1}}));
    workspace.get("/workspace?oldest").expect(200);
    copy_the_entry(&workspace, 9989);
    let request = workspace.post("/campaigns", json!({"name": "x".repeat(5000)}));
    let refused = (0..1200).filter(|_| request.send().status == 429).count();

    let kept = workspace.control.all("/requests?status=429");
    assert_eq!(kept.len(), 1000);
    assert_eq!(kept[0]["request_body"].as_str().unwrap().len(), 4096);
    let first = workspace.control.get("/requests?limit=1").json();
    assert_eq!(first["meta"]["refusals_not_kept"], refused - 1000);
    assert_eq!(first["data"][0]["query"], "oldest");
    assert!(!workspace.findings().contains(&"log_incomplete".into()));

    workspace.control.delete("/requests").send().expect(204);
    assert_eq!(workspace.control.get("/requests").json()["meta"]["refusals_not_kept"], 0);
}

#[test]
fn an_audit_that_lacks_some_refusals_is_never_ok() {
    let workspace = Workspace::with(json!({"limits": {"requests_per_minute": 1}}));
    (0..1100).for_each(|at| drop(workspace.get(&format!("/workspace?{at}"))));
    assert_eq!(workspace.findings(), ["log_incomplete"]);
}
