use super::*;

fn guarded() -> Workspace {
    Workspace::with(json!({"auto_approve_devices": false}))
}

fn standing(phone: &Phone) -> Value {
    phone.get("/config").data()["workspace"]["test_device"].take()
}

fn new_code(workspace: &Workspace) -> String {
    workspace.control.post("/test-device-codes", json!({})).send().expect(201).data()["code"]
        .as_str()
        .unwrap()
        .into()
}

fn redeem(phone: &Phone, code: &str) -> Reply {
    phone.post("/test-device", json!({"code": code})).send()
}

#[test]
fn a_pending_device_gets_nothing_until_it_is_approved() {
    let workspace = guarded();
    let shop = store(&workspace, point(0.0, 0.0));
    let offer = Offer::publish(&workspace, json!({}), json!({}));
    Offer::publish(&workspace, json!({"type": "push"}), json!({}));
    let mut phone = Phone::new(&workspace);
    let listed = &workspace.control.all("/devices")[0];
    phone.install();

    assert_eq!(standing(&phone), json!({"status": "pending", "code": listed["code"].as_str().unwrap()}));
    assert_eq!(phone.geofences(0.0, 0.0)["data"], json!([]));
    assert_eq!(reasons(&workspace, &phone.crossing("enter", &shop).send()), json!(["not_approved"]));
    assert_eq!(phone.pull().send().data(), json!([]));
    phone.get(&format!("/notifications/{}", offer.id)).expect(404);
    redeem(&phone, listed["code"].as_str().unwrap()).expect_error(422, "invalid_test_device_code");

    workspace.control.post(&format!("/devices/{}/approve", phone.id), json!({})).send().expect(200);

    phone.install();
    assert_eq!(standing(&phone), json!({"status": "approved", "code": null}));
    assert_eq!(each(&phone.walk_to(0.0, 0.0), "campaign_notification_id"), json!([offer.id]));
    assert_eq!(phone.pull().send().data().as_array().unwrap().len(), 1);
}

#[test]
fn a_code_approves_one_device_of_its_workspace_within_a_day() {
    let workspace = guarded();
    let phone = Phone::new(&workspace);
    let other = Phone::new(&workspace);
    let stranger = Phone::new(&guarded());
    let code = new_code(&workspace);
    let stale = new_code(&workspace);
    workspace.advance(86_000);

    redeem(&stranger, &code).expect_error(422, "invalid_test_device_code");
    assert_eq!(
        redeem(&phone, &code.to_lowercase()).expect(200).data(),
        json!({"workspace": {"environment": "sandbox", "test_device": {"status": "approved", "code": null}}})
    );
    redeem(&other, &code).expect_error(422, "invalid_test_device_code");
    workspace.advance(400);
    redeem(&other, &stale).expect_error(422, "invalid_test_device_code");
    assert_eq!([&standing(&phone)["status"], &standing(&other)["status"]], ["approved", "pending"]);
}

#[test]
fn two_devices_that_race_for_a_code_cannot_both_have_it() {
    let workspace = guarded();
    let phones = [Phone::new(&workspace), Phone::new(&workspace)];
    let code = new_code(&workspace);
    let mut session = Database::shared().session();
    session.run(&format!("BEGIN; SELECT 1 FROM test_device_codes WHERE code = '{code}' FOR UPDATE"));

    let racers = phones.map(|phone| phone.post("/test-device", json!({"code": code})).in_background());
    session.wait_until_blocking(2);
    drop(session);

    let replies = racers.map(|racer| racer.join().unwrap());
    assert_eq!((count_status(&replies, 200), count_status(&replies, 422)), (1, 1));
}

#[test]
fn production_has_no_test_devices() {
    let workspace = Workspace::with(json!({"environment": "production", "auto_approve_devices": false}));
    Offer::publish(&workspace, json!({"type": "push"}), json!({}));
    let phone = Phone::new(&workspace);

    assert_eq!(
        phone.get("/config").data()["workspace"],
        json!({"environment": "production", "test_device": null})
    );
    assert_eq!(each(&phone.pull().send().data(), "sandbox"), json!([false]));
    workspace.control.post(&format!("/devices/{}/unapprove", phone.id), json!({})).send().expect(403);
}

#[test]
fn a_code_whose_answer_was_lost_works_again_until_the_approval_is_taken_back() {
    let workspace = guarded();
    let phone = Phone::new(&workspace);
    let code = new_code(&workspace);
    workspace.arm(json!({"kind": "drop_response", "path": "/api/v1/test-device"}));
    assert!(phone.post("/test-device", json!({"code": code})).try_send().is_err());

    redeem(&phone, &code).expect(200);

    let unapprove = workspace.control.post(&format!("/devices/{}/unapprove", phone.id), json!({}));
    let device = unapprove.send().data();
    assert_eq!(standing(&phone), json!({"status": "pending", "code": device["code"].as_str().unwrap()}));
    assert_eq!(unapprove.send().data(), device);
    redeem(&phone, &code).expect_error(422, "invalid_test_device_code");
}
