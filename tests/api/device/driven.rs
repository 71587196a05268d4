//! The phone that the control API drives.

use super::*;

#[test]
fn it_is_installed_with_a_credential_that_signs_and_is_found_by_what_names_it() {
    let workspace = Workspace::with(json!({"auto_approve_devices": false}));
    let install = json!({"platform": "ios", "correlation_id": "Customer-17", "segments": ["members"]});
    let installed = workspace.control.post("/devices", install).send().expect(201);
    let mut device = installed.data();
    let credential = device.as_object_mut().unwrap().remove("credential").unwrap();
    let mut other = Phone::with(&workspace, json!({"install_id": "other"}));
    workspace.control.post(&format!("/devices/{}/approve", other.id), json!({})).send().expect(200);

    assert_eq!(
        Server::shared()
            .anonymous()
            .with_token(ADMIN_TOKEN)
            .get(installed.header("location").unwrap())
            .data(),
        device
    );
    assert_eq!(
        json!([device["platform"], device["segments"], device["status"]]),
        json!(["ios", ["members"], "pending"])
    );
    assert_eq!(credential["install_id"], device["install_id"]);
    let found = |query: &str| each(&workspace.control.get(&format!("/devices?{query}")).data(), "id");
    for field in ["code", "install_id", "correlation_id"] {
        let search = device[field].as_str().unwrap().to_lowercase();
        assert_eq!(found(&format!("search={search}")), json!([device["id"]]), "{field}");
    }
    assert_eq!(found("status=approved"), json!([other.id]));
    assert_eq!([found("status=pending&search=other"), found("search=%25")], [json!([]), json!([])]);

    other.key_id = credential["key_id"].as_str().unwrap().into();
    other.secret = credential["secret"].as_str().unwrap().into();
    assert_eq!(other.put("/device", json!({})).data(), device);
    workspace
        .control
        .post("/devices", json!({"segmnets": [], "consent": 1}))
        .send()
        .expect_invalid(&["consent", "segmnets"]);
}

#[test]
fn one_that_is_erased_or_of_another_workspace_is_not_found() {
    let workspace = Workspace::new();
    let erased = driven(&workspace, json!({}));
    erased.delete("").send().expect(204);
    let mut foreign = driven(&Workspace::new(), json!({}));
    foreign.base = format!("{}/devices/{}", workspace.control.base, foreign.get("").id());

    for phone in [erased, foreign] {
        for request in [
            phone.request("GET", ""),
            phone.delete(""),
            phone.post("/move", json!({"latitude": 0, "longitude": 0})),
            phone.post("/events", json!({"events": []})),
            phone.post("/pushes", json!({})),
            phone.post("/unapprove", json!({})),
        ] {
            request.send().expect_error(404, "not_found");
        }
    }
}

#[test]
fn a_walk_past_two_stores_is_judged_at_each_edge_and_counted() {
    let workspace = Workspace::new();
    let second = store(&workspace, point(0.02, 0.0));
    let first = store(&workspace, point(0.01, 0.0));
    let welcome = Offer::publish(&workspace, json!({}), json!({}));
    let goodbye = Offer::publish(&workspace, json!({}), json!({"trigger": "exit", "cooldown_seconds": 0}));
    let phone = driven(&workspace, json!({}));

    let moved = walk(&phone, &[(0.0, 0.0), (0.03, 0.0)]);

    assert_eq!(each(&moved["crossings"], "location_id"), json!([first, first, second, second]));
    assert_eq!(each(&moved["crossings"], "event"), json!(["enter", "exit", "enter", "exit"]));
    assert_eq!(
        each(&moved["notifications"], "campaign_notification_id"),
        json!([welcome.id, goodbye.id, goodbye.id])
    );
    assert_eq!(each(&moved["notifications"], "location_id"), json!([first, first, second]));
    assert_eq!(
        each(&moved["decisions"], "reason"),
        json!([null, "trigger", "trigger", null, "cooldown", "trigger", "trigger", null])
    );
    assert_eq!([&welcome, &goodbye].map(|offer| offer.stats(&workspace)["delivered"].take()), [1, 2]);
    let entry = &workspace.control.get("/events?type=geofence.enter").data()[0]["data"];
    assert!((entry["longitude"].as_f64().unwrap() - (0.01 - 100.0 / 111_195.08)).abs() < 1e-8, "{entry}");
    assert_eq!(phone.get("").data()["position"], json!({"latitude": 0.0, "longitude": 0.03}));
}

#[test]
fn it_is_put_down_at_a_position_and_remembers_what_it_is_in() {
    let workspace = Workspace::new();
    let shop = store(&workspace, point(0.0, 0.0));
    store(&workspace, point(0.5, 0.0));
    let phone = driven(&workspace, json!({}));
    let go = |longitude: f64| {
        phone.post("/move", json!({"latitude": 0, "longitude": longitude})).send().data()["crossings"].take()
    };
    let crossing = |id: &str, event: &str| json!({"location_id": id, "event": event});

    assert_eq!(go(0.0), json!([crossing(&shop, "enter")]));
    assert_eq!(go(0.0001), json!([]));
    assert_eq!(go(1.0), json!([crossing(&shop, "exit")]));
    let built_around = store(&workspace, point(1.0, 0.0));
    assert_eq!(go(1.0), json!([crossing(&built_around, "enter")]));
    assert_eq!(go(0.0), json!([crossing(&built_around, "exit"), crossing(&shop, "enter")]));
    workspace.delete(&format!("/locations/{shop}")).send().expect(204);
    assert_eq!(go(2.0), json!([]));
    assert_eq!(workspace.rows("visits"), 0);
}

#[test]
fn a_move_that_is_wrong_or_too_long_is_refused_whole() {
    let workspace = Workspace::new();
    let phone = driven(&workspace, json!({}));
    let line = |coordinates: Value| json!({"path": {"type": "LineString", "coordinates": coordinates}});
    for (body, field) in [
        (json!({}), "path"),
        (json!({"latitude": 1}), "longitude"),
        (json!({"latitude": 91, "longitude": 0}), "latitude"),
        (json!({"latitude": 0, "longitude": 0, "path": line(json!([[0, 0], [1, 1]]))["path"]}), "path"),
        (json!({"path": {"type": "MultiPoint", "coordinates": [[0, 0], [1, 1]]}}), "path.type"),
        (json!({"path": {"type": "LineString"}}), "path.coordinates"),
        (line(json!([])), "path.coordinates"),
        (line(json!(vec![[0, 0]; 1001])), "path.coordinates"),
        (line(json!([[0, 0], [1]])), "path.coordinates.1"),
        (line(json!([[0, 0], [50, 120]])), "path.coordinates.1"),
    ] {
        phone.post("/move", body).send().expect_invalid(&[field]);
    }

    let table = format!("lat,lon\n{}", "0,0\n".repeat(6));
    workspace.request("POST", "/locations/import").body("text/csv", table).send().expect(200);
    let to_and_fro = line(json!([[-0.01, 0.0], [0.01, 0.0]].repeat(500)));
    phone.post("/move", to_and_fro).send().expect_invalid(&["path"]);
    assert_eq!(workspace.rows("device_events"), 0);
}

#[test]
fn its_events_need_no_id_or_time_and_are_listed_with_those_of_an_sdk() {
    let workspace = Workspace::with(json!({"now": SOME_TIME}));
    let offer = Offer::publish(&workspace, json!({}), json!({}));
    let phone = driven(&workspace, json!({}));
    let sdk = Phone::new(&workspace);
    let opened = json!({"type": "notification.opened", "data": {"campaign_notification_id": offer.id}});
    let custom = |id: &str, name: &str| json!({"id": id, "type": "custom", "data": {"name": name}});
    let batch = json!([custom("z", "paid"), opened, opened, custom("z", "paid"), {"type": "custom"}]);

    let results = phone.post("/events", json!({"events": batch})).send().expect(202).data()["results"].take();
    sdk.report(json!([
        event("a", "custom", json!({"name": "paid"})),
        event("b", "app.opened", json!({"name": "paid"}))
    ]));

    assert_eq!(
        each(&results, "status"),
        json!(["accepted", "accepted", "accepted", "duplicate", "rejected"])
    );
    assert_eq!(offer.stats(&workspace)["events"], json!({"notification.opened": 2}));
    let opened = [&results[1]["id"], &results[2]["id"]];
    let device = phone.get("").id();
    for (query, ids) in [
        (String::new(), json!(["z", opened[0], opened[1], "a", "b"])),
        ("order=desc&limit=2".into(), json!(["b", "a"])),
        ("name=paid".into(), json!(["z", "a"])),
        ("type=app.opened".into(), json!(["b"])),
        (format!("device_id={}&type=custom", sdk.id), json!(["a"])),
        (format!("notification_id={}", offer.id), json!(opened)),
        (format!("notification_id={}&device_id={device}", offer.id), json!(opened)),
        (format!("notification_id={}&name=paid", offer.id), json!([])),
    ] {
        assert_eq!(each(&workspace.control.get(&format!("/events?{query}")).data(), "id"), ids, "{query}");
    }
    let page = workspace.control.get("/events?limit=3").json();
    let rest =
        workspace.control.get(&format!("/events?cursor={}", page["meta"]["next_cursor"].as_str().unwrap()));
    assert_eq!(each(&rest.data(), "id"), json!(["a", "b"]));
    assert!(page["data"][0]["occurred_at"].as_str().unwrap().starts_with("2030-06-01T09:0"));
    assert_eq!(
        json!([page["data"][0]["device_id"], page["data"][0]["data"]]),
        json!([device, {"name": "paid"}])
    );
    workspace.control.get("/events?type=opened").expect_invalid(&["type"]);
}

#[test]
fn the_list_of_events_can_wait_for_one() {
    let workspace = Workspace::new();
    let phone = Phone::new(&workspace);
    let waiting = open_all([workspace.control.request("GET", "/events?name=late&wait_seconds=80")]);

    phone.report(json!([event("1", "custom", json!({"name": "early"}))]));
    assert_eq!(workspace.control.get("/events?name=late&wait_seconds=0.3").data(), json!([]));
    phone.report(json!([event("2", "custom", json!({"name": "late"}))]));

    assert_eq!(each(&read_replies(waiting)[0].data(), "id"), json!(["2"]));
}

#[test]
fn a_push_comes_once_when_it_is_due_in_the_form_that_apple_sends() {
    let workspace = Workspace::with(json!({"now": "2030-06-01T08:00:00Z"}));
    let image = json!({"type": "image", "url": "https://example.com/a.png"});
    let push = json!({"headline": "Good morning", "body": "Coffee?", "media": image, "send_at": SOME_TIME});
    let offer = Offer::publish(&workspace, json!({"type": "push"}), push);
    let phone = driven(&workspace, json!({}));
    let sdk = Phone::new(&workspace);
    let take = || phone.post("/pushes", json!({})).send().expect(200).data();
    let fetch = || sdk.get(&format!("/notifications/{}", offer.id));

    assert_eq!(take(), json!([]));
    fetch().expect_error(404, "unknown_notification");
    workspace.advance(3600);
    let mut push = take()[0].take();

    let carried: Value = serde_json::from_str(push["apns"]["notification"].take().as_str().unwrap()).unwrap();
    assert_eq!([&carried, &push["notification"]], [&fetch().data(); 2]);
    assert_eq!(
        push["apns"],
        json!({
            "aps": {"alert": {"title": "Good morning", "body": "Coffee?"}, "mutable-content": 1},
            "bubbl": "1", "bubbl_v": "1", "campaign_notification_id": offer.id, "notification": null,
            "image_url": "https://example.com/a.png",
        })
    );
    assert_eq!(take(), json!([]));
}

#[test]
fn a_push_never_passes_4096_bytes() {
    let workspace = Workspace::new();
    let image = |url: &str| json!({"type": "image", "url": url});
    for notification in [
        json!({"body": "short", "media": image("http://example.com/a.png")}),
        json!({"body": "x".repeat(2000)}),
        json!({"body": "🎉".repeat(2000), "media": image("https://example.com/a.png")}),
        json!({"body": "\u{1}".repeat(2000), "media": image(&format!("https://example.com/{}", "🎉".repeat(2000)))}),
    ] {
        Offer::publish(&workspace, json!({"type": "push"}), notification);
    }

    let pushes = each(&driven(&workspace, json!({})).post("/pushes", json!({})).send().data(), "apns");

    let has = |field: &str| [0, 1, 2, 3].map(|at| pushes[at].get(field).is_some());
    assert_eq!(has("notification"), [true, false, false, false]);
    assert_eq!(has("image_url"), [false, false, true, false]);
    assert_eq!(pushes[1]["aps"], json!({"alert": {"title": "Welcome in", "body": "x".repeat(2000)}}));
    assert!(
        pushes[2]["aps"]["alert"]["body"].as_str().unwrap().ends_with("🎉…")
            && pushes[2].to_string().len() > 4080
    );
    assert!(pushes.as_array().unwrap().iter().all(|push| push.to_string().len() <= 4096));
}
