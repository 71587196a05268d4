//! The statistics are kept as counts, which must stay what counting afresh would give.

use super::*;

#[test]
fn they_follow_phones_that_report_and_are_erased_at_once_and_a_reset_clears_them() {
    let workspace = Workspace::new();
    let choices = json!([{"id": "a", "text": "A"}, {"id": "b", "text": "B"}]);
    let questions = json!([{"id": "pick", "text": "?", "type": "multiple_choice", "choices": choices}, {"id": "why", "text": "?", "type": "open_ended"}]);
    let survey = json!({"type": "survey", "survey": {"questions": questions}});
    let offers = [(); 2].map(|()| Offer::publish(&workspace, json!({"type": "push"}), survey.clone()));
    let essay: String = (0..2000).filter_map(|at| char::from_u32(0x2_0000 + at * 17 % 9000)).collect();

    at_once(18, |number| {
        let phone = driven(&workspace, json!({}));
        let stays = number % 3 == 0;
        let why = if stays { &essay } else { "leaving" };
        let answers =
            json!([{"question_id": "pick", "value": ["a", "b"]}, {"question_id": "why", "value": why}]);
        let answer = |offer: &Offer| {
            event(
                &offer.id,
                "survey.submitted",
                json!({"campaign_notification_id": offer.id, "answers": answers}),
            )
        };
        let mut events = offers.each_ref().map(answer);
        events.rotate_left(number % 2);
        phone.post("/pushes", json!({})).send().expect(200);
        for _duplicate in 0..2 {
            phone.post("/events", json!({"events": events})).send().expect(202);
        }
        if !stays {
            phone.delete("").send().expect(204);
        }
    });

    for offer in &offers {
        let survey = json!({"pick": {"a": 6, "b": 6}, "why": {&essay: 6}});
        let expected =
            json!({"id": offer.id, "delivered": 6, "events": {"survey.submitted": 6}, "survey": survey});
        assert_eq!(offer.stats(&workspace), expected);
    }
    let copy = Workspace::with(json!({"from": workspace.id}));
    assert_eq!(offers[0].stats(&copy)["delivered"], 0);
    workspace.control.post("/reset", json!({"from": copy.id})).send().expect(200);
    assert_eq!(offers[0].stats(&workspace), offers[0].stats(&copy));
}
