//! Each race is forced: the requests are held at the device's lock, and then let go together.

use super::*;

fn race(phone: &Phone, requests: impl IntoIterator<Item = Request>) -> Vec<Reply> {
    let mut session = block(phone);
    let racers: Vec<_> = requests.into_iter().map(|request| request.in_background()).collect();
    session.wait_until_blocking(racers.len());
    drop(session);
    racers.into_iter().map(|racer| racer.join().unwrap()).collect()
}

#[test]
fn events_that_race_cannot_beat_a_cooldown_or_a_cap_even_across_processes() {
    let workspace = Workspace::new();
    let replica = Server::start(Database::shared(), &[]);
    let shop = store(&workspace, point(0.0, 0.0));
    let offers =
        [json!({}), json!({"cooldown_seconds": 0, "max_triggers": 2}), json!({"cooldown_seconds": 0})]
            .map(|notification| Offer::publish(&workspace, json!({}), notification));
    let phone = Phone::new(&workspace);
    let phones = [phone.clone(), phone.through(&replica)];

    let replies = race(
        &phone,
        (0..6).map(|number| phones[number % 2].crossing("enter", &shop).key(number.to_string())),
    );

    let shown = |offer: &Offer| replies.iter().filter(|reply| reply.text().contains(&offer.id)).count();
    assert_eq!(offers.each_ref().map(shown), [1, 2, 6]);
    assert_eq!(offers.map(|offer| offer.stats(&workspace)["delivered"].take()), [1, 2, 6]);
}

#[test]
fn pulls_that_race_hand_a_push_over_once() {
    let workspace = Workspace::new();
    let offer = Offer::publish(&workspace, json!({"type": "push"}), json!({"cooldown_seconds": 0}));
    let phone = Phone::new(&workspace);

    let replies = race(&phone, vec![phone.pull(); 4]);

    assert_eq!(replies.iter().map(|reply| reply.data().as_array().unwrap().len()).sum::<usize>(), 1);
    assert_eq!(offer.stats(&workspace)["delivered"], 1);
}

#[test]
fn batches_that_race_accept_each_event_once() {
    let phone = Phone::new(&Workspace::new());
    let batch = |ids: [&str; 2]| {
        phone.post("/events", json!({"events": ids.map(|id| event(id, "app.opened", json!({})))}))
    };

    let replies = race(&phone, [batch(["a", "b"]), batch(["b", "a"])]);

    let mut statuses: Vec<Value> =
        replies.iter().map(|reply| each(&reply.data()["results"], "status")).collect();
    statuses.sort_by_key(Value::to_string);
    assert_eq!(statuses, [json!(["accepted", "accepted"]), json!(["duplicate", "duplicate"])]);
}

#[test]
fn puts_of_different_attributes_that_race_both_take_effect() {
    let phone = Phone::new(&Workspace::new());

    race(
        &phone,
        [r#"{"locale": "cy"}"#, r#"{"country": "GB"}"#].map(|body| phone.request("PUT", "/device", body)),
    );

    let device = phone.put("/device", json!({})).data();
    assert_eq!([&device["locale"], &device["country"]], ["cy", "GB"]);
}

#[test]
fn installs_that_race_leave_one_device_and_one_good_credential() {
    let workspace = Workspace::new();
    let mut phone = Phone::new(&workspace);

    let replies = race(&phone, vec![phone.install_request(); 3]);

    let try_out = |reply: &Reply| {
        let part = |name: &str| reply.data()["credential"][name].as_str().unwrap().to_owned();
        (phone.key_id, phone.secret) = (part("key_id"), part("secret"));
        phone.get("/config")
    };
    assert_eq!(count_status(&replies.iter().map(try_out).collect::<Vec<_>>(), 200), 1);
    assert_eq!(workspace.rows("devices"), 1);
}
