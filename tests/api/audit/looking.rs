//! Bubbl advises a client with no key to check whether a change was made before it sends it again.

use super::*;

fn create(stage: &Stage, name: &str) -> Request {
    stage.post("/campaigns", json!({"name": name}))
}

#[test]
fn a_client_that_looks_may_send_again_under_any_key_or_leave_it() {
    let stage = Stage::new();
    stage.lose_request(&stage.notify().key("a"));
    stage.get(&stage.notifications).expect(200);
    succeed([stage.notify().key("b")]);

    stage.lose_request(&create(&stage, "Café Été").key("c"));
    stage.get("/campaigns?name=caf%C3%A9+%C3%A9t%C3%A9").expect(200);
    succeed([create(&stage, "Café Été").key("d")]);

    stage.lose_answer(&stage.import(json!({})));
    stage.get("/locations/export").expect(200);
    stage.lose_answer(&stage.notify());
    stage.get(&stage.campaign).expect(200);
    stage.lose_answer(&stage.delete(&stage.campaign));
    stage.get(&stage.campaign).expect(404);

    assert_eq!(stage.findings(), CLEAN);
}

#[test]
fn a_read_of_something_else_or_one_that_failed_or_came_before_is_no_look() {
    let stage = Stage::new();
    stage.get("/campaigns").expect(200);
    stage.lose_request(&create(&stage, "Spring").key("a"));
    for path in ["/workspace", "/locations", "/campaigns?name=Autumn", &stage.campaign, &stage.notifications]
    {
        stage.get(path).expect(200);
    }
    stage.refuse(500, &stage.request("GET", "/campaigns"));
    assert_eq!(stage.findings(), ["never_retried"]);

    succeed([create(&stage, "Spring").key("b")]);
    assert_eq!(stage.findings(), ["key_changed_on_retry"]);
}

#[test]
fn a_search_by_name_is_a_look_only_at_what_has_or_had_that_name() {
    let stage = Stage::new();
    succeed([create(&stage, "Other")]);
    stage.lose_answer(&stage.switch("publish"));
    stage.get("/campaigns?name=Other").expect(200);
    assert_eq!(stage.findings(), ["never_retried"]);

    stage.get("/campaigns?name=Sale").expect(200);
    stage.lose_answer(&stage.delete(&stage.campaign));
    stage.get("/campaigns?name=Sale").expect(200);
    assert_eq!(stage.findings(), CLEAN);
}

#[test]
fn a_look_does_not_excuse_doubling_what_was_there_to_be_seen() {
    let stage = Stage::new();
    stage.lose_answer(&stage.notify());
    stage.get(&stage.notifications).expect(200);
    succeed([stage.notify()]);
    assert_eq!(stage.findings(), ["retry_without_key"]);
}

#[test]
fn a_client_may_delete_what_it_finds_and_start_afresh() {
    let stage = Stage::new();
    stage.lose_answer(&stage.notify());
    let made = stage.all(&stage.notifications)[0]["id"].take();
    succeed([stage.delete(&format!("{}/{}", stage.notifications, made.as_str().unwrap())), stage.notify()]);
    assert_eq!(stage.findings(), CLEAN);
}

#[test]
fn a_taken_name_is_fine_only_if_the_client_then_fetches_its_campaign() {
    for (look, goes_on, expected) in [
        ("/campaigns?name=Spring", false, &[][..]),
        ("/campaigns", true, &[]),
        ("/campaigns", false, &["retry_without_key"]),
    ] {
        let stage = Stage::new();
        stage.lose_answer(&create(&stage, "Spring"));
        create(&stage, "Spring").send().expect(422);
        let found = stage.all(look).pop().unwrap();
        if goes_on {
            succeed(
                [stage.request("POST", &format!("/campaigns/{}/publish", found["id"].as_str().unwrap()))],
            );
        }
        assert_eq!(stage.findings(), expected, "{look} {goes_on}");
    }
}
