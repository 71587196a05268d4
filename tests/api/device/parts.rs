//! An SDK crosses the parts of a MultiPolygon, and is shown only what belongs to the edge of the whole.

use super::*;

/// The middles of three squares in a row, each touching the next, and a spot outside them.
const A: f64 = 0.0005;
const B: f64 = 0.0015;
const C: f64 = 0.0025;
const OUTSIDE: f64 = 0.004;

struct Mall {
    workspace: Workspace,
    id: String,
    phone: Phone,
}

fn parts(middles: &[f64]) -> Value {
    let squares = middles.iter().map(|middle| json!([square(middle - 0.0005, 0.0, 0.001)]));
    json!({"type": "MultiPolygon", "coordinates": squares.collect::<Value>()})
}

impl Mall {
    fn new() -> Self {
        let workspace = Workspace::new();
        for trigger in ["enter", "exit"] {
            Offer::publish(
                &workspace,
                json!({}),
                json!({"headline": trigger, "trigger": trigger, "cooldown_seconds": 0}),
            );
        }
        Self { id: store(&workspace, parts(&[A, B, C])), phone: Phone::new(&workspace), workspace }
    }

    /// Whether each report, of a part and perhaps from a longitude, shows its notification.
    fn shown<const N: usize>(&self, reports: [(&str, usize, Option<f64>); N]) -> [bool; N] {
        reports.map(|(event, part, longitude)| {
            let report = json!({
                "location_id": format!("{}.{part}", self.id), "event": event, "occurred_at": SOME_TIME,
                "longitude": longitude, "latitude": longitude.and(Some(0.0005)),
            });
            each(&self.phone.post("/geofence-events", report).send().data()["notifications"], "headline")
                == json!([event])
        })
    }
}

#[test]
fn a_step_into_the_next_part_is_neither_an_exit_nor_an_entry_in_either_order() {
    let mall = Mall::new();

    let shown = mall.shown([
        ("enter", 0, Some(A)),
        ("exit", 0, Some(B)),
        ("enter", 1, Some(B)),
        ("enter", 2, Some(C)),
        ("exit", 1, Some(C)),
        ("exit", 2, Some(OUTSIDE)),
        ("enter", 2, Some(C)),
    ]);

    assert_eq!(shown, [true, false, false, false, false, true, true]);
}

#[test]
fn an_exit_with_no_position_is_judged_by_the_parts_that_were_entered() {
    let shown = Mall::new().shown([
        ("enter", 0, Some(A)),
        ("enter", 1, Some(B)),
        ("exit", 0, None),
        ("exit", 1, None),
    ]);

    assert_eq!(shown, [true, false, false, true]);
}

#[test]
fn removing_a_part_moves_nobody() {
    for exit_from in [Some(B), None] {
        let mall = Mall::new();
        mall.shown([("enter", 1, Some(B))]);

        mall.workspace
            .patch(&format!("/locations/{}", mall.id), json!({"geometry": parts(&[B, C])}))
            .send()
            .expect(200);

        let shown = mall.shown([("exit", 1, exit_from), ("enter", 0, Some(B)), ("exit", 0, None)]);
        assert_eq!(shown, [false, false, true]);
    }
}

#[test]
fn an_exit_that_was_never_reported_hides_no_later_visit() {
    let mall = Mall::new();
    mall.workspace
        .patch(&format!("/locations/{}", mall.id), json!({"geometry": parts(&[A, 0.1])}))
        .send()
        .expect(200);

    let shown = mall.shown([
        ("enter", 0, Some(A)),
        ("enter", 0, Some(A)),
        ("enter", 1, Some(0.1)),
        ("exit", 1, None),
    ]);

    assert_eq!(shown, [true; 4]);
}

#[test]
fn the_sdk_is_asked_for_both_crossings_of_a_part_that_has_neighbours() {
    let workspace = Workspace::new();
    Offer::publish(&workspace, json!({}), json!({}));
    store(&workspace, parts(&[A, B]));
    store(&workspace, parts(&[C]));

    let triggers = each(&Phone::new(&workspace).geofences(0.0, 0.0)["data"], "triggers");

    assert_eq!(triggers, json!([["enter", "exit"], ["enter", "exit"], ["enter"]]));
}
