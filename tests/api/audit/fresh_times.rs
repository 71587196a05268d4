//! A client that builds its body anew for each attempt.

use chrono::{DateTime, TimeDelta, Utc};

use super::*;

type Stamp = fn(DateTime<Utc>) -> String;

const STAMPS: [Stamp; 5] = [
    |now| now.to_rfc3339(),
    |now| (now + TimeDelta::days(7)).format("%Y-%m-%d %H:%M:%S").to_string(),
    |now| now.timestamp().to_string(),
    |now| now.timestamp_millis().to_string(),
    |now| format!("{}.25", now.timestamp()),
];

/// The same notification, stamped at two times that are `apart`.
fn twice(stage: &Stage, stamp: Stamp, apart: TimeDelta) -> [Request; 2] {
    let now: DateTime<Utc> = stage.control.get("/clock").data()["now"].as_str().unwrap().parse().unwrap();
    [now, now + apart].map(|time| {
        stage.post(&stage.notifications, json!({"headline": format!("Store 12 synced at {}", stamp(time))}))
    })
}

#[test]
fn a_fresh_time_does_not_hide_a_new_key() {
    for stamp in STAMPS {
        let stage = Stage::new();
        let [first, again] = twice(&stage, stamp, TimeDelta::seconds(1));
        stage.lose_answer(&first.key("a"));
        succeed([again.key("b")]);
        assert_eq!(stage.findings(), ["key_changed_on_retry"]);
    }
}

#[test]
fn a_fresh_time_under_the_same_key_is_a_retry_only_while_no_answer_has_come() {
    let stage = Stage::new();
    let [first, again] = twice(&stage, STAMPS[0], TimeDelta::seconds(1));
    stage.lose_answer(&first.clone().key("lost"));
    succeed([again.clone().key("lost")]);
    assert_eq!(stage.findings(), CLEAN);

    succeed([first.key("heard"), again.key("heard")]);
    assert_eq!(stage.findings(), ["key_reused"]);
}

#[test]
fn another_day_or_the_next_barcode_is_another_change() {
    let barcode: Stamp = |time| (5_012_345_678_900 + time.timestamp() % 2).to_string();
    for (stamp, apart) in [(STAMPS[0], TimeDelta::days(1)), (barcode, TimeDelta::seconds(1))] {
        let stage = Stage::new();
        let [first, other] = twice(&stage, stamp, apart);
        stage.lose_answer(&first.key("a"));
        succeed([other.key("b")]);
        assert_eq!(stage.findings(), ["never_retried"]);
    }
}
