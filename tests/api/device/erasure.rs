use super::*;

/// The tables in which any row, read as text, has any of the `traces`: as it is, or as a `bytea` shows it.
fn tables_with(database: &Database, traces: &[&str]) -> Vec<String> {
    let mut session = database.session();
    let spellings =
        traces.iter().flat_map(|trace| [trace.to_string(), trace.replace('-', ""), const_hex::encode(trace)]);
    let pattern = spellings.collect::<Vec<_>>().join("|");
    let mut tables = session.run("SELECT tablename FROM pg_tables WHERE schemaname = 'public' ORDER BY 1");
    tables.retain(|table| session.count(&format!("{table} whole WHERE whole::text ~ '{pattern}'")) > 0);
    tables
}

/// A server with a database to itself, which keeps even its rate limits there.
fn alone() -> Server {
    Server::start(&Database::empty(), &[("BUBBL_SHARED_RATE_LIMITS", "true")])
}

#[test]
fn after_erasure_no_table_holds_anything_of_the_device() {
    let server = alone();
    let workspace = Workspace::on(&server);
    let shop = store(&workspace, point(0.0, 0.0));
    let questions = json!({"questions": [{"id": "why", "text": "Why?", "type": "open_ended"}]});
    let offer = Offer::publish(&workspace, json!({}), json!({"type": "survey", "survey": questions}));
    let live = |name: &str| {
        let sent =
            json!({"install_id": name, "push_token": name, "correlation_id": name, "segments": [name]});
        let phone = Phone::with(&workspace, sent);
        workspace.arm(json!({"kind": "error_before", "path": "/api/v1/installs"}));
        phone.install_request().send().expect(503);
        phone.request("PUT", "/device", &json!({"locale": name}).to_string()).key(name).send().expect(200);
        phone.get(&format!("/geofences?latitude=0&longitude=0&note={name}")).expect(200);
        phone.enter(&shop);
        let code = workspace.control.post("/test-device-codes", json!({})).send().data();
        phone.post("/test-device", code).send().expect(200);
        let spot = json!({"latitude": 0, "longitude": 0});
        workspace.control.post(&format!("/devices/{}/move", phone.id), spot).send().expect(200);
        let answers =
            json!({"campaign_notification_id": offer.id, "answers": [{"question_id": "why", "value": name}]});
        phone.report(json!([event(name, "survey.submitted", answers)]));
        phone
    };
    let leaver = live("leaver");
    let stayer = live("stayer");
    workspace.requests();
    let everywhere = [
        "deliveries",
        "device_events",
        "devices",
        "idempotency_records",
        "notification_counts",
        "request_log_entries",
        "test_device_codes",
        "visits",
    ];
    assert_eq!(tables_with(&server.database, &["leaver", &leaver.id]), everywhere);

    leaver.erase().key("leaver").send().expect(204);

    let log = workspace.requests();
    assert_eq!(tables_with(&server.database, &["leaver", &leaver.id, &leaver.secret]), [""; 0]);
    assert_eq!(tables_with(&server.database, &["stayer", &stayer.id]), everywhere);
    assert_eq!(log.iter().filter(|entry| entry["device_id"] == stayer.id).count(), 6);
    assert_eq!(server.database.session().run("SELECT entries FROM request_logs"), [log.len().to_string()]);
    assert_eq!(offer.stats(&workspace)["survey"], json!({"why": {"stayer": 1}}));
    assert_ne!(Phone::with(&workspace, json!({"install_id": "leaver"})).id, leaver.id);
}

/// What the shared database still has of a device, once every queued log entry has been written.
fn rows_left(workspace: &Workspace, phone: &Phone) -> usize {
    workspace.requests();
    let mut session = Database::shared().session();
    let tables = ["deliveries", "device_events", "idempotency_records", "request_log_entries"];
    tables.map(|table| session.count(&format!("{table} WHERE device_id = '{}'", phone.id))).iter().sum()
}

#[test]
fn a_request_that_races_an_erasure_leaves_nothing_behind_whichever_wins() {
    let workspace = Workspace::new();
    let shop = store(&workspace, point(0.0, 0.0));
    Offer::publish(&workspace, json!({}), json!({}));
    for erasure_wins in [true, false] {
        let phone = Phone::new(&workspace);
        let erase = phone.erase();
        let cross = phone.crossing("enter", &shop).key("k");
        let (first, second) = if erasure_wins { (erase, cross) } else { (cross, erase) };
        let mut session = block(&phone);
        let first = first.in_background();
        session.wait_until_blocking(1);
        let second = second.in_background();
        session.wait_until_blocking(2);
        drop(session);

        let statuses = [first, second].map(|racer| racer.join().unwrap().status);
        assert_eq!(statuses, if erasure_wins { [204, 401] } else { [200, 204] });
        assert_eq!(rows_left(&workspace, &phone), 0);
    }
}

#[test]
fn a_log_entry_that_another_process_writes_around_an_erasure_does_not_survive_it() {
    let server = alone();
    let replica = Server::start(&server.database, &[]);
    let workspace = Workspace::on(&server);
    for erasure_wins in [true, false] {
        let phone = Phone::new(&workspace);
        workspace.requests();
        let mut session = server.database.session();
        session.run("BEGIN; SELECT 1 FROM request_logs FOR UPDATE");
        let mut erasure = None;
        for (waiting, is_erasure) in [(1, erasure_wins), (2, !erasure_wins)] {
            if is_erasure {
                erasure = Some(phone.erase().in_background());
            } else {
                phone.through(&replica).get("/config").expect(200);
            }
            session.wait_until_blocking(waiting);
        }
        drop(session);

        erasure.unwrap().join().unwrap().expect(204);
        assert_eq!((workspace.through(&replica).requests(), workspace.requests()), (vec![], vec![]));
    }
}

#[test]
fn the_log_holds_no_credentials() {
    let workspace = Workspace::new();
    let phone = Phone::with(&workspace, json!({"push_token": "token-one", "platform": "ios"}));
    let code = workspace.control.post("/test-device-codes", json!({})).send().data()["code"].take();
    phone.put("/device", json!({"push_token": "token-two"})).expect(200);
    phone.request("PUT", "/device", r#"{"push_token": "token-three""#).send().expect(422);
    phone.post("/test-device", json!({"code": code})).send().expect(200);

    let log = Value::from(workspace.requests());

    for secret in
        ["token-", code.as_str().unwrap(), &phone.secret, workspace.created["sdk_key"].as_str().unwrap()]
    {
        assert!(!log.to_string().contains(secret), "{secret}");
    }
    assert!(log[0]["request_body"].as_str().unwrap().contains(r#""platform":"ios""#));
    assert_eq!(log[1]["request_body"], r#"{"push_token":"[hidden]"}"#);
}

#[test]
fn a_repeated_erasure_is_a_404_which_the_sdk_takes_as_done() {
    let workspace = Workspace::new();
    let mut phone = Phone::new(&workspace);
    let mut session = block(&phone);
    let racers = [(); 2].map(|()| phone.erase().in_background());
    session.wait_until_blocking(2);
    drop(session);
    let replies = racers.map(|racer| racer.join().unwrap());
    assert_eq!([204, 404].map(|status| count_status(&replies, status)), [1, 1]);

    phone.persist(Phone::erase).expect_error(404, "not_found");

    assert_eq!(workspace.rows("devices"), 0);
    phone.get("/config").expect_error(401, "invalid_key");
}
