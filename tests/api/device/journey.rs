use super::*;

#[test]
fn a_phone_walks_through_a_campaign_and_then_erases_itself() {
    let workspace = Workspace::new();
    let shop = store(&workspace, point(0.0, 0.0));
    let court =
        json!({"type": "Polygon", "coordinates": [square(0.01, 0.0, 0.003), square(0.011, 0.001, 0.001)]});
    let court = workspace.post("/locations", json!({"name": "Court", "geometry": court})).send().id();
    let media = json!({"type": "image", "url": "https://example.com/sale.png"});
    let cta = json!({"label": "See offers", "url": "myapp://offers"});
    let welcome =
        Offer::publish(&workspace, json!({}), json!({"body": "20% off", "media": media, "cta": cta}));
    let questions =
        json!({"questions": [{"id": "stars", "text": "How was it?", "type": "rating", "required": true}]});
    let survey = json!({"headline": "Tell us", "type": "survey", "trigger": "exit", "survey": questions});
    let survey = Offer::publish(&workspace, json!({"location_ids": [court]}), survey);
    Offer::publish(&workspace, json!({"type": "push", "segments": ["members"]}), json!({"headline": "News"}));
    let mut phone = Phone::with(&workspace, json!({"platform": "ios", "segments": ["members"]}));

    assert_eq!(phone.fetch("/config"), phone.fetch("/config"));
    assert_eq!(phone.walk_to(0.005, 0.0), json!([]));
    assert_eq!(
        phone.walk_to(0.0005, 0.0),
        json!([{
            "campaign_notification_id": welcome.id, "location_id": shop, "type": "message", "headline": "Welcome in",
            "body": "20% off", "cta": cta, "survey": null, "sandbox": true,
            "media": {"type": "image", "url": "https://example.com/sale.png", "mime_type": null, "thumbnail_url": null},
        }])
    );
    assert_eq!(phone.walk_to(0.0105, 0.0005), json!([]), "entering the court shows nothing");
    let asked = phone.walk_to(0.0115, 0.0015);
    assert_eq!(each(&asked, "headline"), json!(["Tell us"]), "its hole is outside it");
    assert_eq!(phone.walk_to(0.0, 0.0), json!([]), "the welcome is cooling down");
    assert_eq!(each(&phone.pull().send().data(), "headline"), json!(["News"]));

    let answers = json!([{"question_id": asked[0]["survey"]["questions"][0]["id"], "value": 4}]);
    phone.report(json!([
        event("1", "notification.opened", json!({"campaign_notification_id": welcome.id})),
        event("2", "survey.submitted", json!({"campaign_notification_id": survey.id, "answers": answers})),
    ]));
    let expected =
        json!({"id": welcome.id, "delivered": 1, "events": {"notification.opened": 1}, "survey": null});
    assert_eq!(welcome.stats(&workspace), expected);
    assert_eq!(survey.stats(&workspace)["survey"], json!({"stars": {"4": 1}}));
    let unchanged = Value::from(workspace.control.all("/requests?status=304"));
    assert_eq!(each(&unchanged, "path")[0], "/api/v1/config");
    assert_eq!(each(&unchanged, "path")[1], "/api/v1/geofences");

    phone.erase().send().expect(204);
    phone.get("/config").expect_error(401, "invalid_key");
    assert_eq!(
        survey.stats(&workspace),
        json!({"id": survey.id, "delivered": 0, "events": {}, "survey": {"stars": {}}})
    );
}

#[test]
fn a_phone_recovers_from_a_skewed_clock_and_a_revoked_credential_in_one_go() {
    let workspace = Workspace::new();
    let mut phone = Phone::new(&workspace);
    let device = phone.id.clone();
    phone.clone().install();
    phone.skew = -3600;

    assert_eq!(phone.fetch("/config")["data"]["enabled"], true);

    assert_eq!(phone.id, device);
    let codes = each(&workspace.requests().into(), "code");
    assert_eq!(codes, json!([null, null, "timestamp_out_of_range", "credential_revoked", null, null]));
}

#[test]
fn after_a_reset_a_phone_installs_again_as_a_new_device() {
    let workspace = Workspace::new();
    let shop = store(&workspace, point(0.0, 0.0));
    Offer::publish(&workspace, json!({}), json!({}));
    let mut phone = Phone::new(&workspace);
    let device = phone.id.clone();
    phone.enter(&shop);
    workspace.control.post("/test-device-codes", json!({})).send().expect(201);
    let rows =
        || ["devices", "deliveries", "device_events", "test_device_codes"].map(|table| workspace.rows(table));
    assert_eq!(rows(), [1; 4]);

    workspace.control.post("/reset", json!({})).send().expect(200);

    assert_eq!(rows(), [0; 4]);
    phone.get("/config").expect_error(401, "invalid_key");
    phone.fetch("/config");
    assert_ne!(phone.id, device);
}

#[test]
fn the_demo_workspace_greets_a_phone_in_a_store() {
    let mut phone = Phone::new(&Workspace::with(json!({"demo": true})));

    assert_eq!(each(&phone.walk_to(-2.2426, 53.4808), "headline"), json!(["Welcome in"]));
}
