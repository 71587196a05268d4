use super::*;

#[test]
fn a_push_is_handed_to_each_device_once_from_when_it_is_due() {
    let workspace = Workspace::with(json!({"now": "2030-01-10T09:00:00Z"}));
    let push = |notification| Offer::publish(&workspace, json!({"type": "push"}), notification);
    let now = push(json!({"headline": "Now", "cooldown_seconds": 0}));
    push(json!({"headline": "Later", "send_at": "2030-01-10T10:00:00Z"}));
    Offer::publish(&workspace, json!({}), json!({"headline": "Not a push"}));
    let phone = Phone::new(&workspace);
    let pulled = |phone: &Phone| each(&phone.pull().send().data(), "headline");

    assert_eq!(pulled(&phone), json!(["Now"]));
    assert_eq!(reasons(&workspace, &phone.pull().send()), json!(["max_triggers", "trigger"]));
    workspace.advance(3600);
    assert_eq!(pulled(&phone), json!(["Later"]));
    workspace.advance(1_000_000);
    assert_eq!(pulled(&phone), json!([]));
    assert_eq!(pulled(&Phone::new(&workspace)), json!(["Now", "Later"]));
    assert_eq!(now.stats(&workspace)["delivered"], 2);
}

#[test]
fn a_push_waits_for_quiet_hours_to_end() {
    let workspace = Workspace::with(json!({"now": "2030-01-10T06:00:00Z"}));
    Offer::publish(
        &workspace,
        json!({"type": "push", "quiet_hours": {"start": "22:00", "end": "07:00"}}),
        json!({}),
    );
    let phone = Phone::new(&workspace);

    assert_eq!(phone.pull().send().data(), json!([]));
    workspace.advance(3600);
    assert_eq!(each(&phone.pull().send().data(), "location_id"), json!([null]));
}

#[test]
fn a_dropped_pull_loses_its_pushes_unless_it_has_a_key() {
    let workspace = Workspace::new();
    Offer::publish(&workspace, json!({"type": "push"}), json!({}));
    for (pull, count) in [(Phone::new(&workspace).pull(), 0), (Phone::new(&workspace).pull().key("k"), 1)] {
        workspace.arm(json!({"kind": "drop_response", "path": "/api/v1/notifications/pull"}));

        assert!(pull.try_send().is_err());
        assert_eq!(pull.send().data().as_array().unwrap().len(), count);
    }
}

#[test]
fn a_notification_can_be_fetched_only_by_the_audience_of_an_active_campaign() {
    let workspace = Workspace::new();
    let offer = Offer::publish(&workspace, json!({"type": "push", "segments": ["members"]}), json!({}));
    let phone = Phone::with(&workspace, json!({"segments": ["members"]}));
    let path = format!("/notifications/{}", offer.id);

    assert_eq!(phone.get(&path).data(), phone.pull().send().data()[0]);
    assert_eq!(offer.stats(&workspace)["delivered"], 1, "a fetch is not a showing");
    for outsider in [json!({}), json!({"segments": ["members"], "consent": false})] {
        Phone::with(&workspace, outsider).get(&path).expect_error(404, "unknown_notification");
    }
    workspace.post(&format!("{}/pause", offer.campaign), json!({})).send().expect(200);
    for path in [&path, &format!("/notifications/{NO_SUCH_ID}"), "/notifications/7"] {
        phone.get(path).expect_error(404, "unknown_notification");
    }
}
