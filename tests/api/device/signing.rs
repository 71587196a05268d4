use super::phone::{real_seconds, signature};
use super::*;

#[test]
fn the_test_phone_signs_as_openssl_does() {
    let vectors: Vec<Value> = serde_json::from_str(include_str!("signing_vectors.json")).unwrap();
    assert!(vectors.len() > 5);
    for vector in &vectors {
        let text = |name: &str| vector[name].as_str().unwrap();
        let parts = [text("method"), &text("path")[1..], text("canonical"), text("timestamp"), text("body")];
        assert_eq!(signature(text("secret"), parts), text("signature"));
    }
}

#[test]
fn the_query_is_signed_in_canonical_form_however_it_is_sent() {
    let phone = Phone::new(&Workspace::new());
    let sent = phone.client.request("GET", "/geofences?note=caf%c3%a9+*&longitude=2&latitude=1");

    phone.sign(sent, "GET", "/geofences?latitude=1&longitude=2&note=caf%C3%A9%20%2A", "").send().expect(200);
}

#[test]
fn a_signature_covers_the_method_the_path_the_query_and_the_body() {
    let workspace = Workspace::new();
    let phone = Phone::new(&workspace);
    let sent = phone.client.request("PUT", "/device?a=1").body("application/json", "{}");

    phone.sign(sent.clone(), "PUT", "/device?a=1", "{}").send().expect(200);
    for (method, target, body) in [
        ("DELETE", "/device?a=1", "{}"),
        ("PUT", "/device/segments?a=1", "{}"),
        ("PUT", "/device?a=2", "{}"),
        ("PUT", "/device?a=1", "{ }"),
    ] {
        phone.sign(sent.clone(), method, target, body).send().expect_error(401, "invalid_signature");
    }
    assert_eq!(workspace.requests().len(), 2, "a request that nobody is known to have sent is not logged");
}

#[test]
fn each_of_the_three_headers_is_needed() {
    let phone = Phone::new(&Workspace::new());
    let headers =
        [("X-Bubbl-Key-Id", &*phone.key_id), ("X-Bubbl-Timestamp", "1"), ("X-Bubbl-Signature", "00")];
    for (absent, _) in headers {
        let present = headers.iter().filter(|(name, _)| *name != absent);
        let request = present.fold(phone.client.request("GET", "/config"), |request, (name, value)| {
            request.header(name, value)
        });
        assert!(request.send().expect_error(401, "missing_signature").text().contains(absent));
    }
}

#[test]
fn timestamps_and_the_date_header_follow_real_time_whatever_the_workspace_clock_says() {
    let mut phone = Phone::new(&Workspace::with(json!({"now": "2001-01-01T00:00:00Z"})));
    for (skew, status) in [(-280, 200), (295, 200), (-305, 401), (320, 401)] {
        phone.skew = skew;
        let before = real_seconds();
        let reply = phone.get("/config").expect(status);
        let after = real_seconds();

        let date = chrono::DateTime::parse_from_rfc2822(reply.header("date").unwrap()).unwrap();
        assert!((before - 5..=after).contains(&date.timestamp()));
        if status == 401 {
            let time =
                reply.expect_error(401, "timestamp_out_of_range").json()["server_time"].as_i64().unwrap();
            assert!((before..=after).contains(&time));
        }
    }
}

#[test]
fn a_secret_opens_nothing_of_another_device_or_workspace() {
    let workspace = Workspace::new();
    let elsewhere = Workspace::new();
    let phone = Phone::new(&workspace);
    let neighbour = Phone::new(&workspace);
    let stranger = Phone::new(&elsewhere);
    let posing_as = |key_id: &str| {
        let mut phone = phone.clone();
        phone.key_id = key_id.into();
        phone.get("/config")
    };
    posing_as(&neighbour.key_id).expect_error(401, "invalid_signature");
    posing_as(&stranger.key_id).expect_error(401, "invalid_signature");
    let moved = phone.key_id.replace(&workspace.id.replace('-', ""), &elsewhere.id.replace('-', ""));
    for key_id in [&moved, &format!("{}0", phone.key_id), "nonsense"] {
        posing_as(key_id).expect_error(401, "invalid_key");
    }

    let shop = store(&elsewhere, point(0.0, 0.0));
    let offer = Offer::publish(&elsewhere, json!({}), json!({}));
    Offer::publish(&elsewhere, json!({"type": "push"}), json!({}));
    assert_eq!(phone.geofences(0.0, 0.0)["data"], json!([]));
    assert_eq!(phone.pull().send().data(), json!([]));
    phone.crossing("enter", &shop).send().expect_error(404, "unknown_location");
    phone.get(&format!("/notifications/{}", offer.id)).expect_error(404, "unknown_notification");
    let opened = event("1", "notification.opened", json!({"campaign_notification_id": offer.id}));
    assert_eq!(phone.report(json!([opened]))[0]["status"], "rejected");
    workspace.get(&format!("{}/stats", offer.campaign)).expect(404);
    workspace.control.post(&format!("/devices/{}/approve", stranger.id), json!({})).send().expect(404);
}

#[test]
fn a_device_credential_opens_nothing_on_the_platform_or_control_api() {
    let workspace = Workspace::new();
    let phone = Phone::new(&workspace);
    let root = Server::shared().anonymous();
    for path in ["/platform/v1/campaigns".into(), format!("/control/v1/workspaces/{}/devices", workspace.id)]
    {
        let now = real_seconds().to_string();
        let signed = root
            .request("GET", &path)
            .header("X-Bubbl-Key-Id", &phone.key_id)
            .header("X-Bubbl-Timestamp", &now);
        let signed =
            signed.header("X-Bubbl-Signature", signature(&phone.secret, ["GET", &path[1..], "", &now, ""]));
        signed.send().expect_error(401, "unauthenticated");
        for token in [&phone.key_id, &phone.secret, workspace.created["sdk_key"].as_str().unwrap()] {
            root.with_token(token).get(&path).expect_error(401, "unauthenticated");
        }
    }
}

#[test]
fn an_unknown_path_or_method_is_authenticated_and_logged() {
    let workspace = Workspace::new();
    let phone = Phone::new(&workspace);

    phone.client.get("/nothing").expect_error(401, "missing_signature");
    phone.get("/nothing").expect_error(404, "not_found");
    assert_eq!(phone.get("/device").expect(405).header("allow"), Some("PUT, DELETE"));
    phone.client.get("/installs").expect(405);
    assert_eq!(each(&workspace.requests().into(), "status"), json!([201, 404, 405]));
}

#[test]
fn a_deleted_workspace_takes_its_keys_with_it() {
    let workspace = Workspace::new();
    let phone = Phone::new(&workspace);

    workspace.control.delete("").send().expect(204);

    phone.get("/config").expect_error(401, "invalid_key");
    phone.install_request().send().expect_error(401, "invalid_key");
}
