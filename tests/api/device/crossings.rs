use super::*;

#[test]
fn the_log_says_why_each_notification_was_or_was_not_shown() {
    let workspace = Workspace::with(json!({"now": "2030-01-10T14:00:00Z"}));
    let shop = store(&workspace, point(0.0, 0.0));
    let publish = |campaign, notification| Offer::publish(&workspace, campaign, notification);
    let paused = publish(json!({}), json!({}));
    workspace.post(&format!("{}/pause", paused.campaign), json!({})).send().expect(200);
    publish(json!({"starts_at": "2031-01-01T00:00:00Z"}), json!({}));
    publish(json!({}), json!({"trigger": "exit"}));
    publish(json!({"segments": ["staff"]}), json!({}));
    publish(json!({"quiet_hours": {"start": "22:00", "end": "07:00"}}), json!({}));
    publish(json!({"location_ids": [shop]}), json!({}));
    publish(json!({}), json!({"cooldown_seconds": 0, "max_triggers": 1}));
    let always = publish(json!({"segments": ["staff", "members"]}), json!({"cooldown_seconds": 0}));
    publish(json!({"location_tags": ["elsewhere"]}), json!({}));
    let phone = Phone::with(&workspace, json!({"timezone": "Asia/Tokyo", "segments": ["members"]}));
    phone.enter(&shop);

    let again = phone.crossing("enter", &shop).send();

    assert_eq!(each(&again.data()["notifications"], "campaign_notification_id"), json!([always.id]));
    assert_eq!(
        reasons(&workspace, &again),
        json!([
            "not_active",
            "not_active",
            "trigger",
            "segment",
            "quiet_hours",
            "cooldown",
            "max_triggers",
            null
        ])
    );
    let entry = workspace.requests().pop().unwrap();
    assert_eq!(entry["decisions"][7], json!({"notification_id": always.id, "shown": true, "reason": null}));
    assert_eq!(entry["device_id"], phone.id);
    phone.put("/device", json!({"consent": false})).expect(200);
    assert_eq!(reasons(&workspace, &phone.crossing("enter", &shop).send())[7], "no_consent");
}

#[test]
fn an_unknown_time_zone_counts_as_utc() {
    let workspace = Workspace::with(json!({"now": "2030-01-10T14:00:00Z"}));
    let shop = store(&workspace, point(0.0, 0.0));
    Offer::publish(&workspace, json!({"quiet_hours": {"start": "14:00", "end": "14:20"}}), json!({}));
    let phone = Phone::with(&workspace, json!({"timezone": "Mars/Olympus"}));

    assert_eq!(reasons(&workspace, &phone.crossing("enter", &shop).send()), json!(["quiet_hours"]));
}

#[test]
fn a_cooldown_runs_on_the_workspace_clock_for_each_device_across_locations() {
    let workspace = Workspace::new();
    let shop = store(&workspace, point(0.0, 0.0));
    let next_door = store(&workspace, point(0.01, 0.0));
    let offer = Offer::publish(&workspace, json!({}), json!({"cooldown_seconds": 3600, "max_triggers": 2}));
    let phone = Phone::new(&workspace);
    let shown = |phone: &Phone, at: &str| phone.enter(at).as_array().unwrap().len();

    assert_eq!(
        [shown(&phone, &shop), shown(&phone, &next_door), shown(&Phone::new(&workspace), &shop)],
        [1, 0, 1]
    );
    workspace.advance(3400);
    assert_eq!(shown(&phone, &shop), 0);
    workspace.advance(200);
    assert_eq!([shown(&phone, &shop), shown(&phone, &shop)], [1, 0]);
    workspace.advance(3600);
    assert_eq!(shown(&phone, &shop), 0);
    assert_eq!(offer.stats(&workspace)["delivered"], 3);
}

#[test]
fn a_dropped_answer_and_its_retry_show_the_notification_once_and_count_it_once() {
    let workspace = Workspace::new();
    let shop = store(&workspace, point(0.0, 0.0));
    let offer = Offer::publish(&workspace, json!({}), json!({"cooldown_seconds": 0}));
    let crossing = Phone::new(&workspace).crossing("enter", &shop).key("k");
    workspace.arm(json!({"kind": "drop_response", "path": "/api/v1/geofence-events"}));

    assert!(crossing.try_send().is_err());
    let retry = crossing.send();

    assert!(retry.is_replay());
    assert_eq!(each(&retry.data()["notifications"], "campaign_notification_id"), json!([offer.id]));
    assert_eq!((offer.stats(&workspace)["delivered"].take(), workspace.rows("device_events")), (json!(1), 1));
    workspace.advance(86_401);
    assert!(!crossing.send().expect(200).is_replay());
}

#[test]
fn a_key_belongs_to_one_device_and_is_never_strict() {
    let workspace = Workspace::with(json!({"strict_idempotency": true}));
    let shop = store(&workspace, point(0.0, 0.0));
    let phone = Phone::new(&workspace);
    let other = Phone::new(&workspace);
    phone.crossing("enter", &shop).key("k").send().expect(200);

    assert!(!other.crossing("enter", &shop).key("k").send().expect(200).is_replay());
    let different = phone.crossing("exit", &shop).key("k").send().expect(200);
    assert_eq!(different.header("idempotent-request-mismatch"), Some("true"));
    assert_eq!(workspace.findings(), [""; 0], "the audit is of the Platform API only");
}

#[test]
fn a_location_id_that_does_not_resolve_is_an_unknown_location() {
    let workspace = Workspace::new();
    let shop = store(&workspace, point(0.0, 0.0));
    let gone = store(&workspace, point(0.0, 0.0));
    workspace.delete(&format!("/locations/{gone}")).send().expect(204);
    let parts =
        json!({"type": "MultiPolygon", "coordinates": [[square(0.0, 0.0, 0.01)], [square(0.1, 0.0, 0.01)]]});
    let mall = store(&workspace, parts);
    Offer::publish(&workspace, json!({}), json!({"cooldown_seconds": 0}));
    let phone = Phone::new(&workspace);

    for id in [&mall, &format!("{mall}.0"), &format!("{mall}.1")] {
        assert_eq!(each(&phone.enter(id), "location_id"), json!([mall]));
    }
    for id in
        [&gone, NO_SUCH_ID, "", "store-1", &format!("{shop}.0"), &format!("{mall}.2"), &format!("{mall}.01")]
    {
        phone.crossing("enter", id).send().expect_error(404, "unknown_location");
    }
}

#[test]
fn a_bad_geofence_event_lists_everything_that_is_wrong() {
    let phone = Phone::new(&Workspace::new());

    phone.post("/geofence-events", json!({})).send().expect_invalid(&["location_id", "event", "occurred_at"]);
    let bad = json!({"location_id": NO_SUCH_ID, "event": "dwell", "occurred_at": "noon", "latitude": 91, "novel": 1});
    phone.post("/geofence-events", bad).send().expect_invalid(&["event", "occurred_at", "latitude"]);
}
