use super::*;

#[test]
fn a_workspace_sets_the_sdks_configuration_one_setting_at_a_time() {
    let defaults = Workspace::new().created["device_config"].clone();
    let always = json!({"mode": "always", "interval_s": 5, "distance_m": 10});
    let workspace =
        Workspace::with(json!({"device_config": {"geofencing": always, "privacy": {"text": "Why we ask"}}}));
    let phone = Phone::new(&workspace);
    let before = phone.get("/config");
    let set = |config: Value| {
        workspace.control.patch("", json!({"device_config": config})).send().data()["device_config"].take()
    };

    let stored =
        set(json!({"enabled": false, "sdk": {"minimum_version": "5.3.0"}, "geofencing": {"distance_m": 20}}));

    let mut expected = defaults.clone();
    expected["enabled"] = false.into();
    expected["sdk"]["minimum_version"] = "5.3.0".into();
    expected["privacy"]["text"] = "Why we ask".into();
    expected["geofencing"] = json!({
        "mode": "always", "interval_s": 5, "distance_m": 20, "min_os_radius_m": 150, "approach_buffer_m": 50, "max_session_s": 600,
    });
    assert_eq!(stored, expected);
    assert_eq!(Workspace::with(json!({"from": workspace.id})).created["device_config"], expected);
    assert_eq!(workspace.control.patch("", json!({})).send().data()["device_config"], expected);
    let mut sent = phone
        .request("GET", "/config", "")
        .header("If-None-Match", before.header("etag").unwrap())
        .send()
        .data();
    sent.as_object_mut().unwrap().retain(|name, _| name != "device" && name != "workspace");
    assert_eq!(sent, expected);
    assert_eq!(set(Value::Null), defaults);
}

#[test]
fn a_setting_that_the_sdk_would_pass_over_is_refused() {
    let config = json!({
        "enabled": "no", "sync": {"config_refresh_seconds": 59}, "geofencing": {"mode": "never", "interval": 5, "distance_m": 0},
    });

    Workspace::new().control.patch("", json!({"device_config": config})).send().expect_invalid(&[
        "device_config.enabled",
        "device_config.sync.config_refresh_seconds",
        "device_config.geofencing.mode",
        "device_config.geofencing.interval",
        "device_config.geofencing.distance_m",
    ]);
}
