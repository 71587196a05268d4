use super::*;

#[test]
fn an_install_answers_with_a_credential_the_device_and_the_whole_config() {
    let workspace = Workspace::new();
    let permissions =
        json!({"notifications": "granted", "location": "when_in_use", "precise_location": true});
    let sent = json!({"install_id": "first", "platform": "ios", "push_token": "abc", "permissions": permissions, "novel": 1});
    let mut phone = Phone::with(&workspace, sent);

    let data = phone.install();

    assert_eq!(
        data["config"],
        json!({
            "enabled": true,
            "device": {"push_token_registered": true},
            "sdk": {"minimum_version": null, "log_level": "warning"},
            "sync": {"config_refresh_seconds": 60, "max_events_per_request": 100, "pull_jitter_seconds": 0},
            "privacy": {"notice": "automatic", "text": null, "callback_url": null},
            "geofencing": {"mode": "zone", "min_os_radius_m": 150, "approach_buffer_m": 50, "max_session_s": 600},
            "workspace": {"environment": "sandbox", "test_device": {"status": "approved", "code": null}},
        })
    );
    assert_eq!(phone.get("/config").data(), data["config"]);
    assert_eq!(
        (&data["device"]["install_id"], &data["device"]["permissions"]),
        (&json!("first"), &permissions)
    );
    assert_eq!(workspace.control.all("/devices"), [data["device"].clone()]);
}

#[test]
fn installing_again_keeps_the_device_and_revokes_every_credential_before() {
    let workspace = Workspace::new();
    let first = Phone::with(&workspace, json!({"install_id": "same", "consent": false, "segments": ["a"]}));
    let second = Phone::with(&workspace, json!({"install_id": "same"}));
    let third = Phone::with(&workspace, json!({"install_id": "same", "locale": "cy"}));

    first.get("/config").expect_error(401, "credential_revoked");
    second.get("/config").expect_error(401, "credential_revoked");
    let device = third.put("/device", json!({})).data();
    assert_eq!(device["id"], first.id);
    assert_eq!(
        [&device["consent"], &device["segments"], &device["locale"]],
        [&json!(false), &json!(["a"]), &json!("cy")]
    );
    let mut old_secret = third.clone();
    old_secret.secret = first.secret;
    old_secret.get("/config").expect_error(401, "invalid_signature");
    assert_ne!(Phone::with(&Workspace::new(), json!({"install_id": "same"})).id, first.id);
}

#[test]
fn an_install_is_never_replayed() {
    let workspace = Workspace::new();
    let install = Phone::new(&workspace).install_request().key("k");

    assert_ne!(install.send().data()["credential"], install.send().data()["credential"]);
    assert_eq!(workspace.rows("idempotency_records"), 0);
}

#[test]
fn a_bad_install_says_what_is_wrong_and_stores_nothing() {
    let workspace = Workspace::new();
    let install = |body| Server::shared().anonymous().post("/api/v1/installs", body).send();
    let key = &workspace.created["sdk_key"];

    install(json!({"api_key": "pk_test_wrong", "install_id": "a"})).expect_error(401, "invalid_key");
    install(json!({"api_key": "\0", "install_id": "a"})).expect_error(401, "invalid_key");
    install(json!({"install_id": "a"})).expect_error(401, "invalid_key");
    install(json!({"api_key": key})).expect_invalid(&["install_id"]);
    install(
        json!({"api_key": key, "install_id": "a", "consent": "yes", "permissions": {"location": "often"}}),
    )
    .expect_invalid(&["consent", "permissions.location"]);
    assert_eq!(workspace.rows("devices"), 0);
}

#[test]
fn what_is_too_long_is_cut_and_never_refused() {
    let segments: Vec<String> = (0..150).map(|number| format!(" {number}{}", "é".repeat(300))).collect();
    let long = json!({"device_model": "📱".repeat(300), "correlation_id": " c".repeat(200), "locale": "e\0n", "segments": segments});
    let mut phone = Phone::with(&Workspace::new(), long);

    let device = phone.install()["device"].take();

    assert_eq!(device["device_model"], "📱".repeat(255));
    assert_eq!(device["correlation_id"], " c".repeat(200)[..255]);
    assert_eq!(device["locale"], "en");
    assert_eq!(device["segments"].as_array().unwrap().len(), 100);
    assert_eq!(device["segments"][0], format!("0{}", "é".repeat(254)));
    assert_eq!(
        phone.put("/device/segments", json!({"segments": segments})).data()["segments"],
        device["segments"]
    );
}

#[test]
fn a_put_changes_only_what_it_sends() {
    let phone = Phone::with(
        &Workspace::new(),
        json!({"platform": "ios", "locale": "en", "country": "GB", "segments": ["a"]}),
    );

    let device =
        phone.put("/device", json!({"locale": "fr", "country": null, "id": "x", "segments": []})).data();

    let kept = ["platform", "locale", "country", "id", "segments"].map(|field| device[field].clone());
    assert_eq!(json!(kept), json!(["ios", "fr", null, phone.id, ["a"]]));
    assert_eq!(phone.put("/device", json!({"locale": "fr"})).data(), device, "updated_at stays too");
    assert_eq!(
        phone.put("/device/segments", json!({"segments": ["b", " b ", "", "c"]})).data()["segments"],
        json!(["b", "c"])
    );
    phone.put("/device/segments", json!({})).expect_invalid(&["segments"]);
}

#[test]
fn a_correlation_id_is_kept_only_while_consent_is_not_withdrawn() {
    let phone = Phone::with(&Workspace::new(), json!({"correlation_id": " user 7 "}));
    for (sent, kept) in [
        (json!({}), json!(" user 7 ")),
        (json!({"consent": false}), json!(null)),
        (json!({"correlation_id": "ignored"}), json!(null)),
        (json!({"correlation_id": ""}), json!(null)),
        (json!({"consent": true}), json!(null)),
        (json!({"correlation_id": "again"}), json!("again")),
        (json!({"correlation_id": null}), json!(null)),
    ] {
        assert_eq!(phone.put("/device", sent.clone()).data()["correlation_id"], kept, "{sent}");
    }
}

#[test]
fn the_config_is_unchanged_until_the_device_changes_it() {
    let phone = Phone::new(&Workspace::new());
    let tag = phone.get("/config").header("etag").unwrap().to_owned();
    let ask = |known: &str| phone.request("GET", "/config", "").header("If-None-Match", known).send();

    assert_eq!(ask(&tag).expect(304).header("etag"), Some(&*tag));
    ask(&format!("\"other\", W/{tag}")).expect(304);
    phone.put("/device", json!({"push_token": "abc"})).expect(200);
    assert_eq!(ask(&tag).expect(200).data()["device"]["push_token_registered"], true);
}

#[test]
fn bad_input_is_a_422_where_the_platform_api_would_answer_400_or_415() {
    let phone = Phone::new(&Workspace::new());

    phone.request("PUT", "/device", "{").send().expect_invalid(&["body"]);
    phone.request("POST", "/events", "[]").send().expect_invalid(&["body"]);
    phone.client.request("POST", "/installs").body("application/json", "{").send().expect_invalid(&["body"]);
    phone.request("PUT", "/device", "{}").header("Content-Encoding", "br").send().expect_invalid(&["body"]);
    phone.pull().key("k".repeat(256)).send().expect_invalid(&["Idempotency-Key"]);
    phone.get("/geofences?latitude=%FF&longitude=0").expect_invalid(&["latitude"]);
    let as_text = phone.client.request("PUT", "/device").body("text/plain", "{}");
    phone.sign(as_text, "PUT", "/device", "{}").send().expect(200);
    phone.request("PUT", "/device", &" ".repeat((1 << 20) + 1)).send().expect_error(413, "payload_too_large");
}

#[test]
fn each_device_has_its_own_rate_limit_and_installs_share_a_larger_one() {
    let workspace =
        Workspace::with(json!({"limits": {"device_requests_per_minute": 1, "requests_per_minute": 1}}));
    let phone = Phone::new(&workspace);
    let other = Phone::new(&workspace);

    assert_eq!(phone.get("/config").expect(200).header("x-ratelimit-limit"), Some("1"));
    phone.get("/config").expect_error(429, "rate_limited");
    other.get("/config").expect(200);
    workspace.get("/workspace").expect(200);
    let installs: Vec<Reply> = (0..20).map(|_| other.install_request().send()).collect();
    assert_eq!(installs[7].clone().expect(201).header("x-ratelimit-limit"), Some("10"));
    assert!(count_status(&installs, 429) > 0);
}
