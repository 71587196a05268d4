use super::*;

const IGNORED: [&str; 1] = ["retry_after_ignored"];

/// Says at which millisecond each request after the stage's own arrived, so that no test depends on speed.
fn pace(stage: &Stage, milliseconds: &[i64]) {
    assert_eq!(stage.requests().len(), 1 + milliseconds.len());
    Database::shared().session().run(&format!(
        "UPDATE request_log_entries e
         SET at = '2030-01-01'::timestamptz + coalesce((ARRAY{milliseconds:?})[n - 1], 0) * interval '1 ms'
         FROM (SELECT id, row_number() OVER (ORDER BY arrival) n FROM request_log_entries WHERE workspace_id = '{}') o
         WHERE e.id = o.id",
        stage.id
    ));
}

#[test]
fn coming_back_early_is_found_under_any_key_or_none_and_waiting_is_not() {
    for keys in [[Some("a"), Some("a")], [Some("a"), Some("b")], [None, None]] {
        for (seconds, expected) in [(30, &IGNORED[..]), (100, &CLEAN)] {
            let stage = Stage::new();
            let [first, again] = keys.map(|key| key.into_iter().fold(stage.notify(), Request::key));
            stage.refuse(429, &first);
            stage.advance(seconds);
            succeed([again]);
            assert_eq!(stage.findings(), expected, "{keys:?} {seconds}");
        }
    }
}

#[test]
fn so_is_coming_back_early_after_a_409_or_503_or_with_a_read() {
    for (status, is_read) in [(409, false), (503, false), (429, true), (503, true)] {
        let stage = Stage::new();
        let request = if is_read { stage.request("GET", "/campaigns") } else { stage.notify().key("k") };
        stage.refuse(status, &request);
        succeed([request]);
        assert_eq!(stage.findings(), IGNORED, "{status} {is_read}");
    }
}

#[test]
fn other_threads_need_not_wait_with_the_one_that_was_told_to() {
    let stage = Stage::new();
    let list = || stage.request("GET", "/campaigns");
    stage.refuse(429, &list());
    stage.refuse(429, &list());
    stage.refuse(429, &stage.notify().key("told"));
    succeed([list(), stage.notify().key("twin"), stage.request("GET", "/campaigns?limit=1")]);
    stage.advance(100);
    succeed([list(), list(), stage.notify().key("told")]);
    assert_eq!(stage.findings(), CLEAN);
}

#[test]
fn a_loop_that_ends_on_time_is_still_found_and_only_once() {
    let stage = Stage::new();
    let list = stage.request("GET", "/campaigns");
    for _ in 0..3 {
        stage.refuse(429, &list);
        stage.advance(10);
    }
    stage.advance(90);
    succeed([list]);
    assert_eq!(stage.findings(), IGNORED);
}

#[test]
fn five_attempts_in_half_a_second_are_found_and_slower_ones_are_not() {
    for is_read in [false, true] {
        let stage = Stage::new();
        let request = if is_read { stage.request("GET", "/campaigns") } else { stage.notify().key("k") };
        (0..4).for_each(|_| stage.refuse(500, &request));
        succeed([request]);

        pace(&stage, &[0, 100, 200, 300, 490]);
        assert_eq!(stage.findings(), ["no_backoff"]);
        pace(&stage, &[0, 50, 150, 350, 750]);
        assert_eq!(stage.findings(), CLEAN);
    }
}

#[test]
fn five_threads_or_five_successes_are_not_five_attempts() {
    for is_read in [false, true] {
        let stage = Stage::new();
        let of_thread = |thread: usize| {
            if is_read { stage.request("GET", "/campaigns") } else { stage.notify().key(thread.to_string()) }
        };
        (0..4).for_each(|thread| stage.refuse(500, &of_thread(thread)));
        succeed([4, 0, 1, 2, 3].map(of_thread));
        succeed([0; 5].map(of_thread));

        pace(&stage, &[0, 1, 2, 3, 4, 300, 301, 302, 303, 304, 305, 306, 307, 308]);
        assert_eq!(stage.findings(), CLEAN);
    }
}

#[test]
fn the_fourth_refusal_of_one_request_is_found() {
    let stage = Stage::new();
    let create =
        |name: &str, key: usize| stage.post("/campaigns", json!({"name": name})).key(key.to_string());
    (0..3).for_each(|key| drop(create("Sale", key).send().expect(422)));
    (0..5).for_each(|other| stage.refuse(403, &create(&other.to_string(), 10 + other)));
    assert_eq!(stage.findings(), CLEAN);

    (3..9).for_each(|key| drop(create("Sale", key).send().expect(422)));
    assert_eq!(stage.findings(), ["refusal_retried"]);
}

#[test]
fn a_success_between_refusals_shows_that_retrying_helped() {
    let stage = Stage::new();
    let list = stage.request("GET", "/campaigns");
    for _ in 0..4 {
        stage.refuse(401, &list);
        succeed([list.clone()]);
    }
    assert_eq!(stage.findings(), CLEAN);
}
