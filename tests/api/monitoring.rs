//! The server's own log, and `/metrics`.

use crate::harness::*;

fn create(workspace: &Workspace, name: &str) -> Request {
    workspace.post("/campaigns", json!({"name": name})).key(name)
}

fn lines(server: &Server) -> Vec<Value> {
    server.log().lines().map(|line| serde_json::from_str(line).expect(line)).collect()
}

fn lines_about(server: &Server, reply: &Reply) -> Vec<Value> {
    lines(server)
        .into_iter()
        .filter(|line| line["request_id"] == reply.header("x-request-id").unwrap())
        .collect()
}

#[track_caller]
fn metric(server: &Server, name: &str) -> f64 {
    let text = server.anonymous().with_token(ADMIN_TOKEN).get("/metrics").expect(200).text();
    let value = text.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(' '));
    value.unwrap_or_else(|| panic!("no {name} in\n{text}")).parse().unwrap()
}

#[test]
fn the_log_is_json_and_has_each_failure_under_its_request_id_with_the_cause() {
    let server = Server::start(&Database::empty(), &[]);
    let workspace = Workspace::on(&server);
    assert!(lines_about(&server, &workspace.get("/campaigns").expect(200)).is_empty());

    let [line] = &lines_about(&server, &workspace.get("/campaigns/none").expect(404))[..] else { panic!() };
    assert_eq!(
        json!([line["level"], line["method"], line["path"], line["status"]]),
        json!(["INFO", "GET", "/platform/v1/campaigns/none", 404])
    );
    assert!(line["timestamp"].is_string() && line["duration_ms"].is_number());

    server.database.session().run("ALTER TABLE locations RENAME TO mislaid");
    let failure = workspace.get("/locations").expect_error(500, "server_error");
    let line = lines_about(&server, &failure).remove(0);
    assert!(line["level"] == "ERROR" && line["cause"].as_str().unwrap().contains("does not exist"), "{line}");
    assert!(!failure.text().contains("does not exist"));
}

#[test]
fn even_the_fullest_log_holds_no_secret() {
    let given = [
        ("BUBBL_JWT_SECRET", "a-signing-secret-of-32-characters"),
        ("BUBBL_DEFAULT_API_TOKEN", "a-fixed-api-token"),
        ("BUBBL_DEFAULT_SDK_KEY", "a-fixed-key-for-the-sdk"),
    ];
    let database = Database { url: format!("{}&password=a-database-password", Database::empty().url) };
    let server = Server::start(&database, &[&given[..], &[("BUBBL_LOG_LEVEL", "trace")]].concat());
    let workspace = Workspace::on(&server);
    let token = workspace.token.clone().unwrap();
    let success = create(&workspace, "Sale").send().expect(201);
    workspace.with_token("a-fixed-api-token").get("/workspace").expect(200);
    workspace.with_token(ADMIN_TOKEN).get(&format!("/workspace?access_token={token}")).expect(401);
    workspace.control.with_token(&token).get("").expect(401);
    database.session().run("ALTER TABLE tokens ADD CHECK (false) NOT VALID");
    workspace.control.post("/tokens", json!({})).send().expect(500);

    assert_eq!(lines_about(&server, &success)[0]["status"], 201);
    for secret in
        given.map(|(_, secret)| secret).into_iter().chain([ADMIN_TOKEN, &token, "a-database-password"])
    {
        assert!(!server.log().contains(secret), "{secret} is in\n{}", server.log());
    }
}

#[test]
fn metrics_count_requests_latencies_key_outcomes_and_pool_use() {
    let server = Server::start(Database::shared(), &[("BUBBL_DB_POOL_SIZE", "3")]);
    let workspace = Workspace::on(&server);
    server.anonymous().get("/metrics").expect(401);
    server.anonymous().with_token(workspace.token.as_ref().unwrap()).get("/metrics").expect(401);
    for (name, status) in [("Sale", 201), ("Sale", 201), ("Sale", 201), ("sale", 422)] {
        create(&workspace, name).send().expect(status);
    }
    workspace.get("/no/such/path").expect(404);

    for (name, value) in [
        (r#"bubbl_requests_total{operation="createCampaign",status="201"}"#, 3.0),
        (r#"bubbl_requests_total{operation="createCampaign",status="422"}"#, 1.0),
        (r#"bubbl_requests_total{operation="other",status="404"}"#, 1.0),
        (r#"bubbl_request_duration_seconds_count{operation="createCampaign"}"#, 4.0),
        (r#"bubbl_idempotency_total{outcome="stored"}"#, 1.0),
        (r#"bubbl_idempotency_total{outcome="replayed"}"#, 2.0),
        (r#"bubbl_idempotency_total{outcome="not_stored"}"#, 1.0),
        (r#"bubbl_db_pool{state="size"}"#, 3.0),
    ] {
        assert_eq!(metric(&server, name), value, "{name}");
    }
    assert!(metric(&server, r#"bubbl_request_duration_seconds_sum{operation="createCampaign"}"#) > 0.0);

    let mut lock = workspace.block_commits();
    let _running = open_all(["One", "Two"].map(|name| create(&workspace, name)));
    lock.wait_until_blocking(2);
    eventually("two connections are in use", || metric(&server, r#"bubbl_db_pool{state="in_use"}"#) == 2.0);
}

#[test]
fn a_request_whose_client_hung_up_is_still_logged_and_counted() {
    let server = Server::start(Database::shared(), &[("BUBBL_LOG_LEVEL", "debug")]);
    let workspace = Workspace::on(&server);
    let mut lock = workspace.block_commits();
    let socket = create(&workspace, "Sale").on_socket();
    lock.wait_until_blocking(1);
    hang_up(socket, true);
    workspace.get("/workspace").expect(200);
    drop(lock);

    eventually("it is logged", || server.log().contains("/platform/v1/campaigns"));
    assert_eq!(metric(&server, r#"bubbl_requests_total{operation="createCampaign",status="201"}"#), 1.0);
}
