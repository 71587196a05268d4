use super::*;

/// The fields that each result complains of, joined by spaces. Empty for an event that was accepted.
fn complaints(results: &Value) -> Vec<String> {
    let fields = |result: &Value| {
        assert_eq!(result["status"], if result.get("errors").is_some() { "rejected" } else { "accepted" });
        result["errors"]
            .as_object()
            .into_iter()
            .flat_map(|errors| errors.keys().cloned())
            .collect::<Vec<_>>()
            .join(" ")
    };
    results.as_array().unwrap().iter().map(fields).collect()
}

/// Reports the events in one batch, and checks what each is refused for.
#[track_caller]
fn assert_complaints<'a>(phone: &Phone, cases: impl IntoIterator<Item = (&'a str, Value, &'a str)>) {
    let numbered = cases.into_iter().enumerate();
    let (events, expected): (Vec<Value>, Vec<&str>) = numbered
        .map(|(number, (kind, data, fields))| (event(&number.to_string(), kind, data), fields))
        .unzip();
    assert_eq!(complaints(&phone.report(events.into())), expected);
}

#[test]
fn every_type_of_event_is_checked_and_those_of_a_notification_are_counted() {
    let workspace = Workspace::new();
    let offer = Offer::publish(&workspace, json!({}), json!({}));
    let about = json!({"campaign_notification_id": offer.id});
    let watched = json!({"campaign_notification_id": offer.id, "position_seconds": 1.5});
    let crowded: serde_json::Map<_, _> = (0..51).map(|number| (number.to_string(), json!(1))).collect();

    assert_complaints(
        &Phone::new(&workspace),
        [
            ("app.opened", json!({"sdk_version": "5.3.0", "app_version": null, "os_version": "18"}), ""),
            ("app.opened", json!({"os_version": 18}), "data.os_version"),
            (
                "custom",
                json!({"name": "basket:view-1_a.b", "properties": {"a": 1, "b": null, "c": "x\0", "d": true}}),
                "",
            ),
            ("custom", json!({"name": "two words", "properties": {"a": []}}), "data.name data.properties"),
            ("custom", json!({"name": "n".repeat(101), "properties": crowded}), "data.name data.properties"),
            ("geofence.decision", json!({"anything": {"at": ["all"]}}), ""),
            ("notification.received", about.clone(), ""),
            (
                "notification.displayed",
                json!({"campaign_notification_id": offer.id, "location_id": NO_SUCH_ID}),
                "",
            ),
            ("notification.opened", about.clone(), ""),
            ("notification.opened", about.clone(), ""),
            ("notification.dismissed", about.clone(), ""),
            ("notification.cta_clicked", about.clone(), ""),
            ("notification.survey_started", about.clone(), ""),
            ("media.viewed", watched.clone(), ""),
            ("media.completed", watched, ""),
            ("media.viewed", about.clone(), "data.position_seconds"),
            ("notification.opened", json!({}), "data.campaign_notification_id"),
            (
                "notification.opened",
                json!({"campaign_notification_id": NO_SUCH_ID}),
                "data.campaign_notification_id",
            ),
            ("survey.submitted", about, "data.campaign_notification_id"),
            ("app.closed", json!({}), "type"),
        ],
    );

    assert_eq!(
        offer.stats(&workspace)["events"],
        json!({
            "notification.received": 1, "notification.displayed": 1, "notification.opened": 2, "notification.dismissed": 1,
            "notification.cta_clicked": 1, "notification.survey_started": 1, "media.viewed": 1, "media.completed": 1,
        })
    );
}

#[test]
fn an_event_that_cannot_even_be_read_does_not_fail_the_batch() {
    let phone = Phone::new(&Workspace::new());
    let good = event("good", "app.opened", json!({}));
    let deep = format!("{}{}", "[".repeat(200), "]".repeat(200));
    let batch = format!(
        r#"{{"events": [7, {{}}, {{"id": "huge", "data": 1e999}}, {{"id": "deep", "data": {deep}}}, {good}]}}"#
    );

    let results = phone.request("POST", "/events", &batch).send().expect(202).data()["results"].take();

    assert_eq!(each(&results, "id"), json!(["", "", "huge", "deep", "good"]));
    assert_eq!(complaints(&results), ["body", "id occurred_at type", "body", "body", ""]);
}

#[test]
fn an_id_is_a_duplicate_for_the_device_that_has_sent_it() {
    let workspace = Workspace::new();
    let phone = Phone::new(&workspace);
    let statuses = |phone: &Phone, ids: &[&str]| {
        each(&phone.report(ids.iter().map(|id| event(id, "app.opened", json!({}))).collect()), "status")
    };
    assert_eq!(phone.report(json!([event("c", "custom", json!({}))]))[0]["status"], "rejected");

    assert_eq!(statuses(&phone, &["a", "b", "a"]), json!(["accepted", "accepted", "duplicate"]));
    assert_eq!(statuses(&phone, &["b", "c"]), json!(["duplicate", "accepted"]));
    assert_eq!(statuses(&Phone::new(&workspace), &["a"]), json!(["accepted"]));
}

#[test]
fn a_batch_holds_up_to_a_hundred_events() {
    let phone = Phone::new(&Workspace::new());
    let batch = |count: usize| {
        (0..count).map(|id| event(&id.to_string(), "app.opened", json!({}))).collect::<Value>()
    };

    assert_eq!(phone.report(batch(0)), json!([]));
    assert_eq!(complaints(&phone.report(batch(100))), [""; 100]);
    phone.post("/events", json!({"events": batch(101)})).send().expect_invalid(&["events"]);
    phone.post("/events", json!({})).send().expect_invalid(&["events"]);
}

#[test]
fn answers_are_checked_against_their_questions_and_tallied() {
    let workspace = Workspace::new();
    let kinds = ["boolean", "single_choice", "multiple_choice", "rating", "slider", "number", "open_ended"];
    let questions = kinds.map(|kind| {
        let choices = kind
            .ends_with("choice")
            .then(|| json!([{"id": "tea", "text": "Tea"}, {"id": "pie", "text": "Pie"}]));
        json!({"id": kind, "text": "Well?", "type": kind, "required": kind == "boolean", "choices": choices})
    });
    let offer =
        Offer::publish(&workspace, json!({}), json!({"type": "survey", "survey": {"questions": questions}}));
    let submit = |answers: Value| json!({"campaign_notification_id": offer.id, "answers": answers});
    let yes = json!({"question_id": "boolean", "value": true});
    let cases = [
        ("single_choice", json!("tea"), ""),
        ("single_choice", json!("Tea"), "value"),
        ("multiple_choice", json!(["tea", "pie", "tea"]), ""),
        ("multiple_choice", json!(["pie"]), ""),
        ("multiple_choice", json!(["pie", "jam"]), "value"),
        ("rating", json!(5), ""),
        ("rating", json!(5.0), ""),
        ("rating", json!(0), "value"),
        ("rating", json!(2.5), "value"),
        ("slider", json!(7.5), ""),
        ("slider", json!(10.5), "value"),
        ("number", json!(-3), ""),
        ("number", json!(null), ""),
        ("number", json!("3"), "value"),
        ("open_ended", json!("Good \"tea\""), ""),
        ("open_ended", json!("é".repeat(2001)), "value"),
        ("boolean", json!(false), "question_id"),
        ("unasked", json!(1), "question_id"),
    ]
    .map(|(question, value, fault)| {
        let fault = if fault.is_empty() { String::new() } else { format!("data.answers.1.{fault}") };
        (submit(json!([yes, {"question_id": question, "value": value}])), fault)
    });
    let incomplete = [json!([]), json!(null), json!([{"question_id": "boolean", "value": null}])];
    let cases: Vec<_> =
        cases.into_iter().chain(incomplete.map(|answers| (submit(answers), "data.answers".into()))).collect();

    assert_complaints(
        &Phone::new(&workspace),
        cases.iter().map(|(data, fault)| ("survey.submitted", data.clone(), &**fault)),
    );

    assert_eq!(
        offer.stats(&workspace)["survey"],
        json!({
            "boolean": {"true": 9}, "single_choice": {"tea": 1}, "multiple_choice": {"tea": 1, "pie": 2}, "rating": {"5": 2},
            "slider": {"7.5": 1}, "number": {"-3": 1}, "open_ended": {"Good \"tea\"": 1},
        })
    );
}

#[test]
fn the_log_says_why_an_event_was_rejected_and_has_a_batch_that_was_too_large() {
    let workspace = Workspace::new();
    let phone = Phone::new(&workspace);
    let mut batch: Vec<_> =
        (0..99).map(|number| event(&format!("{number:036}"), "app.opened", json!({}))).collect();
    batch.push(event("bad", "custom", json!({"name": "two words"})));
    phone.report(batch.into());
    let large =
        event("large", "custom", json!({"name": "large", "properties": {"text": "x".repeat(1 << 20)}}));
    phone.post("/events", json!({"events": [large]})).send().expect_error(413, "payload_too_large");

    let log = workspace.control.all("/requests?path=/api/v1/events");

    assert!(log[0]["response_body"].as_str().unwrap().contains(r#"{"data.name":["Send 1 to 100 letters"#));
    assert_eq!(json!([log[1]["code"], log[1]["device_id"]]), json!(["payload_too_large", phone.id]));
}
