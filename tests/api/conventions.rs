//! What holds for every request: tokens, bodies, queries and the error envelope.

use std::io::Write;

use crate::harness::*;

#[test]
fn an_unreadable_body_gets_the_status_of_its_cause() {
    let workspace = Workspace::new();
    let big = json!({"name": "Sale", "description": " ".repeat(1 << 20)}).to_string();
    for (content_type, body, status, code) in [
        ("application/json", &br#"{"name": "Sale""#[..], 400, "bad_request"),
        ("application/json", b"{\"name\": \"\xff\"}", 400, "bad_request"),
        ("application/json", &b"[".repeat(100_000), 400, "bad_request"),
        ("application/json", b"[]", 422, "validation_failed"),
        ("application/json", b"", 422, "validation_failed"),
        ("application/x-www-form-urlencoded", br#"{"name": "Sale"}"#, 415, "unsupported_media_type"),
        ("application/json", big.as_bytes(), 413, "payload_too_large"),
    ] {
        let reply = workspace
            .request("POST", "/campaigns")
            .body(content_type, body)
            .send()
            .expect_error(status, code);
        assert_eq!(reply.json()["request_id"], reply.header("x-request-id").unwrap());
    }
    assert_eq!(workspace.rows("campaigns"), 0);
}

#[test]
fn a_body_may_have_a_bom_or_be_gzipped() {
    let workspace = Workspace::new();
    let mut packed = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    packed.write_all("\u{feff}{\"name\": \"Sale\"}".as_bytes()).unwrap();
    let packed = packed.finish().unwrap();
    let send = |body: &[u8]| {
        workspace
            .request("POST", "/campaigns")
            .header("Content-Encoding", "gzip")
            .body("application/json; charset=utf-8", body)
            .send()
    };

    send(&packed[..packed.len() - 4]).expect_error(400, "bad_request");
    assert_eq!(send(&packed).data()["name"], "Sale");
}

#[test]
fn a_bad_query_value_is_named() {
    let workspace = Workspace::new();
    for query in
        ["limit=0", "limit=1001", "limit=ten", "cursor=abc", "status=live", "search=%00", "search=%ff"]
    {
        workspace.get(&format!("/campaigns?{query}")).expect_invalid(&[query.split('=').next().unwrap()]);
    }
}

#[test]
fn a_foreign_or_malformed_id_in_a_path_is_a_plain_404() {
    let workspace = Workspace::new();
    let neighbour = Workspace::new();
    let theirs = neighbour.add("/campaigns", json!({"name": "Theirs"}));
    for path in [&*theirs, "/campaigns/7", "/campaigns/%00"] {
        workspace.get(path).expect_error(404, "not_found");
        workspace.patch(path, json!({"name": "Mine"})).send().expect_error(404, "not_found");
        workspace
            .post(&format!("{path}/notifications"), json!({"headline": "Mine"}))
            .send()
            .expect_error(404, "not_found");
        workspace.delete(path).send().expect_error(404, "not_found");
    }
    assert_eq!(neighbour.get(&theirs).data()["name"], "Theirs");
}

#[test]
fn an_unknown_path_or_method_gets_the_envelope_too() {
    let workspace = Workspace::new();
    workspace.get("/nothing").expect_error(404, "not_found");
    Server::shared().anonymous().get("/nothing").expect_error(404, "not_found");

    let refusal = workspace.request("PUT", "/campaigns").send().expect_error(405, "method_not_allowed");
    assert_eq!(refusal.header("allow"), Some("POST, GET, HEAD"));
    workspace.delete("/locations/import").send().expect_error(405, "method_not_allowed");
}

#[test]
fn a_token_stops_working_when_it_expires_is_revoked_or_loses_its_workspace() {
    let workspace = Workspace::new();
    let issue = |body: Value| {
        let token = workspace.control.post("/tokens", body).send().expect(201).data();
        (
            workspace.with_token(token["token"].as_str().unwrap()),
            format!("/tokens/{}", token["id"].as_str().unwrap()),
        )
    };
    let ((expiring, _), (revoked, token)) =
        (issue(json!({"expires_in_seconds": 3600})), issue(json!({"name": "ci"})));
    assert_eq!([&expiring, &revoked].map(|client| client.get("/workspace").status), [200, 200]);

    workspace.advance(3600);
    workspace.control.delete(&token).send().expect(204);
    assert!(expiring.get("/workspace").expect_error(401, "unauthenticated").text().contains("expired"));
    assert!(revoked.get("/workspace").expect_error(401, "unauthenticated").text().contains("revoked"));
    assert_eq!(workspace.control.all("/requests?status=401").len(), 2);
    assert!(workspace.control.all("/tokens").iter().all(|token| token.get("token").is_none()));

    workspace.control.delete("").send().expect(204);
    workspace.get("/workspace").expect_error(401, "unauthenticated");
}

#[test]
fn a_token_with_another_signature_is_refused() {
    let workspace = Workspace::new();
    let other = Workspace::new();
    let parts = |client: &Client| {
        client
            .token
            .as_ref()
            .unwrap()
            .rsplit_once('.')
            .map(|(signed, signature)| (signed.to_owned(), signature.to_owned()))
            .unwrap()
    };
    let ((signed, _), (_, other_signature)) = (parts(&workspace), parts(&other));
    for forged in [format!("{signed}.{other_signature}"), format!("{signed}.")] {
        workspace.with_token(&forged).get("/workspace").expect_error(401, "unauthenticated");
    }
}

#[test]
fn health_and_documentation_need_no_token() {
    let anonymous = Server::shared().anonymous();
    for path in ["/healthz", "/readyz", "/docs/", "/docs/swagger-ui-bundle.js"] {
        anonymous.get(path).expect(200);
    }
    anonymous.get("/docs/package.json").expect_error(404, "not_found");
    assert!(anonymous.get("/docs/favicon-16x16.png").body.starts_with(b"\x89PNG"));
    assert!(anonymous.get("/docs/swagger-initializer.js").text().contains("../openapi.yaml"));
}

#[test]
fn only_the_listed_origins_may_call_from_a_page() {
    let server =
        Server::start(Database::shared(), &[("BUBBL_CORS_ORIGINS", "https://a.example, https://b.example/")]);
    let allowed = |server: &Server, origin: &str| {
        let preflight =
            server.anonymous().request("OPTIONS", "/platform/v1/campaigns").header("Origin", origin);
        let preflight = preflight
            .header("Access-Control-Request-Method", "POST")
            .header("Access-Control-Request-Headers", "idempotency-key");
        preflight.send().header("access-control-allow-origin") == Some(origin)
    };
    assert!(allowed(&server, "https://b.example"));
    assert!(!allowed(&server, "https://c.example") && !allowed(Server::shared(), "https://b.example"));

    let reply =
        Workspace::on(&server).request("GET", "/workspace").header("Origin", "https://a.example").send();
    assert!(reply.header("access-control-expose-headers").unwrap().contains("x-request-id"));
}
