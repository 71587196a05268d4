//! What a reset, a delete and an expiry leave behind.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::device::Phone;
use crate::harness::*;

/// The tables whose rows a reset keeps.
const SETTINGS: [&str; 3] = ["request_logs", "tokens", "usage"];

fn reset(workspace: &Workspace) {
    // As `curl -d` sends it.
    workspace
        .control
        .request("POST", "/reset")
        .body("application/x-www-form-urlencoded", "{}")
        .send()
        .expect(200);
}

/// With a row in every table that workspaces have.
pub fn full_workspace(server: &Server) -> Workspace {
    let workspace = Workspace::create(server, json!({"demo": true}));
    workspace.post("/campaigns", json!({"name": "Sale"})).key("k").send().expect(201);
    let phone = Phone::new(&workspace);
    let store = phone.geofences(-2.2426, 53.4808)["data"][0]["id"].take();
    let data = json!({"campaign_notification_id": phone.enter(store.as_str().unwrap())[0]["campaign_notification_id"]});
    phone.report(json!([{"id": "1", "type": "notification.opened", "occurred_at": "2030-01-01T00:00:00Z", "data": data}]));
    let in_store = json!({"latitude": 53.4808, "longitude": -2.2426});
    workspace.control.post(&format!("/devices/{}/move", phone.id), in_store).send().expect(200);
    workspace.control.request("POST", "/test-device-codes").send().expect(201);
    workspace.arm(json!({"kind": "error_before", "path": "/platform/v1/locations", "each_change": true}));
    workspace.post("/locations", json!({})).send().expect(503);
    workspace.requests();
    workspace
}

#[test]
fn no_table_is_forgotten() {
    let workspace = full_workspace(Server::shared());
    let tables = Database::shared().session().run(
        "SELECT table_name FROM information_schema.columns
         WHERE table_schema = current_schema() AND column_name = 'workspace_id' ORDER BY 1",
    );
    let filled = || tables.iter().filter(|table| workspace.rows(table) > 0).cloned().collect::<Vec<_>>();
    assert_eq!(filled(), tables, "full_workspace must put a row in each");

    reset(&workspace);
    assert_eq!(filled(), SETTINGS);
    let workspace = full_workspace(Server::shared());
    workspace.control.delete("").send().expect(204);
    assert!(tables.iter().all(|table| workspace.rows(table) == 0));
}

#[test]
fn a_change_that_arrived_before_a_reset_leaves_nothing_after_it() {
    let workspace = Workspace::new();
    let create = workspace.post("/campaigns", json!({"name": "Sale"})).key("k");
    let mut lock = Database::shared().session();
    // One is kept waiting by its own slow body, and the other by a fault and then by the test.
    let mut slow = create.stalled(1);
    let mut slow_fault = workspace.control.post("/faults", json!({"kind": "drop_request"})).stalled(1);
    workspace.arm(json!({"kind": "hold", "seconds": 0.01, "method": "POST"}));
    lock.run(&format!("BEGIN; SELECT FROM faults WHERE workspace_id = '{}' FOR UPDATE", workspace.id));
    let waiting = create.in_background();
    lock.wait_until_blocking(1);
    let resetting = workspace.control.request("POST", "/reset").in_background();
    lock.wait_until_blocking(2);
    drop(lock);
    resetting.join().unwrap().expect(200);
    for socket in [&mut slow, &mut slow_fault] {
        std::io::Write::write_all(socket, b"}").unwrap();
    }

    waiting.join().unwrap().expect_error(410, "workspace_reset");
    for reply in read_replies(vec![slow, slow_fault]) {
        reply.expect_error(410, "workspace_reset");
    }
    assert_eq!((workspace.rows("campaigns"), workspace.requests().len()), (0, 0));
    assert!(!create.send().expect(201).is_replay());
}

#[test]
fn a_change_that_waited_for_a_reset_is_in_the_log() {
    let workspace = Workspace::new();
    let mut lock = workspace.block_commits();
    let _running = workspace.post("/campaigns", json!({"name": "Before"})).on_socket();
    lock.wait_until_blocking(1);
    let resetting = workspace.control.request("POST", "/reset").in_background();
    lock.wait_until_blocking(2);
    let later = open_all([workspace.post("/campaigns", json!({"name": "After"})).key("after")]);
    drop(lock);

    resetting.join().unwrap().expect(200);
    read_replies(later).remove(0).expect(201);
    let keys: Vec<_> = workspace.requests().iter().map(|entry| entry["idempotency_key"].clone()).collect();
    assert_eq!(keys, ["after"]);
}

#[test]
fn with_writers_across_resets_the_log_has_exactly_the_changes_that_are_there() {
    let workspace = Workspace::new();
    for round in 0..5 {
        let is_over = AtomicBool::new(false);
        at_once(7, |writer| {
            if writer == 0 {
                (0..4).for_each(|_| reset(&workspace));
                is_over.store(true, Relaxed);
            }
            for at in (0..).take_while(|_| !is_over.load(Relaxed)) {
                let name = format!("{round} {writer} {at}");
                workspace.post("/campaigns", json!({"name": name})).key(&name).send();
            }
        });
        let texts = |items: Vec<Value>, field: &str| {
            items.iter().map(|item| item[field].to_string()).collect::<BTreeSet<_>>()
        };
        let logged = texts(workspace.control.all("/requests?method=POST&status=201"), "idempotency_key");
        assert_eq!(texts(workspace.all("/campaigns"), "name"), logged);
    }
}

#[test]
fn a_reset_leaves_each_token_the_life_that_it_had() {
    let workspace = Workspace::new();
    let token = |seconds: i64| {
        let made = workspace.control.post("/tokens", json!({"expires_in_seconds": seconds})).send().data();
        workspace.with_token(made["token"].as_str().unwrap())
    };
    let expired = token(3600);
    workspace.advance(86_400);
    let live = token(3600);
    reset(&workspace);
    assert_eq!([&expired, &live].map(|client| client.get("/workspace").status), [401, 200]);

    workspace.advance(3600);
    live.get("/workspace").expect(401);
}

#[test]
fn a_large_workspace_is_deleted_in_short_statements() {
    let server = Server::start(&Database::empty(), &[]);
    let workspace = Workspace::on(&server);
    let table = format!("latitude,longitude\n{}", "1,2\n".repeat(12_000));
    workspace.request("POST", "/locations/import?tags=a").body("text/csv", table).send().expect(200);
    // As a statement_timeout would, on any machine.
    server.database.session().run(
        "CREATE FUNCTION time_out() RETURNS trigger LANGUAGE plpgsql AS
             'BEGIN IF (SELECT count(*) FROM gone) > 5000 THEN RAISE query_canceled; END IF; RETURN NULL; END';
         CREATE TRIGGER slow AFTER DELETE ON locations REFERENCING OLD TABLE AS gone EXECUTE FUNCTION time_out();
         CREATE TRIGGER slow AFTER DELETE ON location_tags REFERENCING OLD TABLE AS gone EXECUTE FUNCTION time_out()",
    );

    workspace.control.delete("").send().expect(204);
    assert_eq!(workspace.rows("locations") + workspace.rows("location_tags"), 0);
}

#[test]
fn an_expired_workspace_that_cannot_be_deleted_holds_up_nothing() {
    let server = Server::start(&Database::empty(), &[]);
    let stuck = Workspace::create(&server, json!({"name": "default", "demo": true}));
    let other = Workspace::create(&server, json!({"demo": true, "name": stuck.id}));
    let mut session = server.database.session();
    session.run(&format!(
        "CREATE FUNCTION time_out() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE query_canceled; END';
         CREATE TRIGGER slow BEFORE DELETE ON locations FOR EACH ROW WHEN (OLD.workspace_id = '{}') EXECUTE FUNCTION time_out();
         UPDATE workspaces SET expires_at = created_at",
        stuck.id
    ));
    eventually("the other is deleted", || other.rows("locations") == 0);

    let token = program().env("DATABASE_URL", &server.database.url).arg("token").output().unwrap();
    assert!(token.status.success(), "{}", String::from_utf8_lossy(&token.stderr));
    let fixed = "a-fixed-api-token";
    let started = Server::start(&server.database, &[("BUBBL_DEFAULT_API_TOKEN", fixed)]);
    assert_eq!(
        started.anonymous().with_token(fixed).get("/platform/v1/workspace").data()["usage"]["locations"],
        0
    );
    assert_eq!(stuck.rows("locations"), 4);
}
