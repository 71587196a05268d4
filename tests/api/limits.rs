use std::time::Duration;

use crate::harness::*;

/// Sends the requests so that all are under way before any can commit.
fn race(mut lock: Session, requests: Vec<Request>) -> Vec<Reply> {
    let racers: Vec<_> = requests.iter().map(Request::in_background).collect();
    lock.wait_until_blocking(racers.len());
    drop(lock);
    racers.into_iter().map(|racer| racer.join().unwrap()).collect()
}

#[track_caller]
fn assert_admitted(replies: Vec<Reply>, admitted: usize, limit: &str) {
    let (done, refused): (Vec<_>, Vec<_>) = replies.into_iter().partition(|reply| reply.status < 300);
    assert_eq!(done.len(), admitted);
    for reply in refused {
        assert_eq!(reply.expect_error(403, "limit_exceeded").json()["limit"], limit);
    }
}

#[test]
fn the_workspace_reports_its_limits_and_usage() {
    let workspace = Workspace::with(json!({"demo": true, "limits": {"max_campaigns": null}}));
    let limits = json!({
        "requests_per_minute": 600, "imports_per_minute": 30, "device_requests_per_minute": 120, "max_campaigns": null,
        "max_published_campaigns": 100, "max_notifications_per_campaign": 50, "max_locations": 250_000,
    });
    let usage = json!({"campaigns": 3, "published_campaigns": 1, "locations": 4});
    let expected =
        json!({"id": workspace.id, "name": workspace.created["name"], "limits": limits, "usage": usage});
    assert_eq!(workspace.client_with_scopes(&["locations:read"]).get("/workspace").data(), expected);
}

#[test]
fn the_campaign_and_location_quotas_are_exact_under_a_race() {
    let workspace = Workspace::with(json!({"limits": {"max_campaigns": 3, "max_locations": 2}}));
    let campaigns = (0..8).map(|at| workspace.post("/campaigns", json!({"name": format!("Sale {at}")})));
    assert_admitted(race(workspace.block_commits(), campaigns.collect()), 3, "max_campaigns");
    let locations =
        vec![workspace.post("/locations", json!({"name": "Store", "geometry": point(1.0, 1.0)})); 8];
    assert_admitted(race(workspace.block_commits(), locations), 2, "max_locations");

    assert_eq!((workspace.rows("campaigns"), workspace.rows("locations")), (3, 2));
    assert_eq!(workspace.usage(), json!({"campaigns": 3, "published_campaigns": 0, "locations": 2}));
}

#[test]
fn the_published_quota_is_exact_under_a_race_and_pausing_or_deleting_makes_room() {
    let workspace = Workspace::with(json!({"limits": {"max_published_campaigns": 2}}));
    let campaigns: Vec<_> =
        (0..6).map(|at| workspace.add("/campaigns", json!({"name": format!("Sale {at}")}))).collect();
    let publishes =
        campaigns.iter().map(|campaign| workspace.request("POST", &format!("{campaign}/publish")));
    assert_admitted(race(workspace.block_commits(), publishes.collect()), 2, "max_published_campaigns");

    let active: Vec<_> = workspace
        .all("/campaigns?status=active")
        .iter()
        .map(|campaign| format!("/campaigns/{}", campaign["id"].as_str().unwrap()))
        .collect();
    workspace.request("POST", &format!("{}/publish", active[0])).send().expect(200);
    workspace.request("POST", &format!("{}/pause", active[0])).send().expect(200);
    workspace.delete(&active[1]).send().expect(204);
    assert_eq!(workspace.usage(), json!({"campaigns": 5, "published_campaigns": 0, "locations": 0}));
}

#[test]
fn the_notification_quota_is_exact_under_a_race() {
    let workspace = Workspace::with(json!({"limits": {"max_notifications_per_campaign": 3}}));
    let campaign = workspace.add("/campaigns", json!({"name": "Sale"}));
    let mut lock = Database::shared().session();
    lock.run(&format!("BEGIN; SELECT 1 FROM campaigns WHERE workspace_id = '{}' FOR UPDATE", workspace.id));
    let adds = vec![workspace.post(&format!("{campaign}/notifications"), json!({"headline": "Hello"})); 8];

    assert_admitted(race(lock, adds), 3, "max_notifications_per_campaign");
    assert_eq!(workspace.get(&campaign).data()["notifications_count"], 3);
}

#[test]
fn a_workspace_over_a_lowered_quota_can_still_change_and_shrink() {
    let workspace = Workspace::new();
    let [first, second] = ["A", "B"].map(|name| workspace.add("/campaigns", json!({"name": name})));
    workspace.control.patch("", json!({"limits": {"max_campaigns": 0}})).send().expect(200);

    workspace.patch(&first, json!({"name": "C"})).send().expect(200);
    workspace.delete(&second).send().expect(204);
    workspace.post("/campaigns", json!({"name": "D"})).send().expect_error(403, "limit_exceeded");
}

#[test]
fn a_burst_gets_exactly_the_limit_whatever_the_answers() {
    let workspace = Workspace::with(json!({"limits": {"requests_per_minute": 4}}));
    let replies = at_once(20, |_| workspace.get("/campaigns/none"));

    assert_eq!((count_status(&replies, 404), count_status(&replies, 429)), (4, 16));
    assert!(replies.iter().all(|reply| reply.header("x-ratelimit-limit") == Some("4")));
    let refusal = workspace.get("/workspace").expect_error(429, "rate_limited");
    assert_eq!(refusal.header("x-ratelimit-remaining"), Some("0"));
    assert!((1..=15).contains(&refusal.header("retry-after").unwrap().parse().unwrap()));
}

#[test]
fn waiting_for_retry_after_is_enough() {
    let workspace = Workspace::with(json!({"limits": {"requests_per_minute": 40}}));
    let refusal = std::iter::repeat_with(|| workspace.get("/workspace"))
        .take(200)
        .find(|reply| reply.status == 429)
        .unwrap();

    std::thread::sleep(Duration::from_secs(refusal.header("retry-after").unwrap().parse().unwrap()));
    workspace.get("/workspace").expect(200);
}

#[test]
fn an_import_is_charged_to_both_limits() {
    let workspace = Workspace::with(json!({"limits": {"requests_per_minute": 5, "imports_per_minute": 1}}));
    let import = workspace.post("/locations/import", json!({"type": "FeatureCollection", "features": []}));
    import.send().expect(200);

    assert!(import.send().expect_error(429, "rate_limited").text().contains("imports_per_minute"));
    assert_eq!(workspace.get("/workspace").expect(200).header("x-ratelimit-remaining"), Some("2"));
}

#[test]
fn a_changed_limit_a_clock_move_and_a_reset_refill_it_and_other_changes_do_not() {
    let workspace = Workspace::with(json!({"limits": {"requests_per_minute": 1}}));
    let statuses = |count: usize| (0..count).map(|_| workspace.get("/workspace").status).collect::<Vec<_>>();
    assert_eq!(statuses(2), [200, 429]);

    workspace
        .control
        .patch("", json!({"limits": {"imports_per_minute": 9, "requests_per_minute": 1}}))
        .send()
        .expect(200);
    workspace.advance(5);
    assert_eq!(statuses(1), [429]);
    workspace.advance(60);
    assert_eq!(statuses(2), [200, 429]);
    workspace.control.request("POST", "/reset").send().expect(200);
    assert_eq!(statuses(2), [200, 429]);
    workspace.control.patch("", json!({"limits": {"requests_per_minute": 2}})).send().expect(200);
    assert_eq!(statuses(3), [200, 200, 429]);
    workspace.control.patch("", json!({"limits": {"requests_per_minute": null}})).send().expect(200);
    assert_eq!(workspace.get("/workspace").expect(200).header("x-ratelimit-limit"), None);
}
