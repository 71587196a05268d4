use super::phone::geofences_at;
use super::*;

const METERS_A_DEGREE: f64 = 111_195.08;

fn corners(ring: &[(f64, f64)]) -> Value {
    ring.iter().map(|(longitude, latitude)| json!({"latitude": latitude, "longitude": longitude})).collect()
}

#[test]
fn circles_and_polygons_are_sent_in_the_form_that_the_sdk_reads() {
    let workspace = Workspace::new();
    let shop = store(&workspace, point(0.5, 0.25));
    let yard = store(&workspace, json!({"type": "Polygon", "coordinates": [square(0.5, 0.5, 0.125)]}));
    Offer::publish(&workspace, json!({"location_ids": [yard]}), json!({"trigger": "exit"}));
    Offer::publish(&workspace, json!({}), json!({}));
    let radius = workspace.get(&format!("/locations/{yard}")).data()["radius_meters"].as_i64().unwrap();

    assert_eq!(
        Phone::new(&workspace).geofences(0.5, 0.25),
        json!({
            "data": [
                {
                    "id": shop, "name": "Store", "shape": "circle", "center": {"latitude": 0.25, "longitude": 0.5},
                    "radius_meters": 100, "polygon": null, "triggers": ["enter"],
                },
                {
                    "id": yard, "name": "Store", "shape": "polygon", "center": {"latitude": 0.5625, "longitude": 0.5625},
                    "radius_meters": radius, "triggers": ["enter", "exit"],
                    "polygon": corners(&[(0.5, 0.5), (0.625, 0.5), (0.625, 0.625), (0.5, 0.625)]),
                },
            ],
            "meta": {"refresh_seconds": 60, "refresh_distance_meters": 5000},
        })
    );
}

#[test]
fn only_what_active_campaigns_have_for_this_device_within_fifty_kilometres_is_sent() {
    let workspace = Workspace::with(json!({"now": "2030-01-10T23:00:00Z"}));
    let covered = |meters: f64, mut campaign: Value| {
        let id = store(&workspace, point(0.0, meters / METERS_A_DEGREE));
        campaign["location_ids"] = json!([id]);
        (id, Offer::publish(&workspace, campaign, json!({})))
    };
    let (quiet, _) = covered(0.0, json!({"quiet_hours": {"start": "22:00", "end": "07:00"}}));
    let (cooling, _) = covered(1000.0, json!({"segments": ["members"]}));
    let (far, _) = covered(50_090.0, json!({}));
    covered(50_110.0, json!({}));
    covered(0.0, json!({"segments": ["staff"]}));
    covered(0.0, json!({"starts_at": "2031-01-01T00:00:00Z"}));
    covered(0.0, json!({"ends_at": "2030-01-01T00:00:00Z"}));
    workspace.post(&format!("{}/pause", covered(0.0, json!({})).1.campaign), json!({})).send().expect(200);
    store(&workspace, point(0.0, 0.0));
    let phone = Phone::with(&workspace, json!({"segments": ["members"]}));
    phone.enter(&cooling);

    assert_eq!(each(&phone.geofences(0.0, 0.0)["data"], "id"), json!([quiet, cooling, far]));
    phone.put("/device", json!({"consent": false})).expect(200);
    assert_eq!(
        each(&phone.geofences(0.0, 0.0)["data"], "id"),
        json!([quiet, cooling, far]),
        "a crossing decides that"
    );
}

#[test]
fn the_nearest_hundred_are_sent_and_the_refresh_distance_stops_short_of_the_rest() {
    let workspace = Workspace::new();
    let rows = (0..130)
        .rev()
        .map(|number| format!("{number},{},0,10,stores\n", f64::from(number) * 30.005 / METERS_A_DEGREE));
    let table = format!("name,latitude,longitude,radius_meters,tags\n{}", rows.collect::<String>());
    let report = workspace.request("POST", "/locations/import").body("text/csv", table).send().data();
    Offer::publish(&workspace, json!({}), json!({}));
    Offer::publish(
        &workspace,
        json!({"location_ids": report["location_ids"].as_array().unwrap()[100..]}),
        json!({}),
    );
    let phone = Phone::new(&workspace);

    let here = phone.get(&geofences_at(0.0, 0.0));
    let south = phone.get(&geofences_at(0.0, -0.001));

    assert_eq!(each(&here.data(), "name"), (0..100).map(|number| number.to_string()).collect::<Value>());
    assert_eq!(here.json()["meta"]["refresh_distance_meters"], 2990);
    assert_eq!((south.data(), &south.json()["meta"]["refresh_distance_meters"]), (here.data(), &json!(3101)));
    assert_ne!(south.header("etag"), here.header("etag"), "the tag covers meta too");
}

#[test]
fn the_etag_holds_until_the_geofences_change() {
    let workspace = Workspace::new();
    let shop = store(&workspace, point(0.0, 0.0));
    Offer::publish(&workspace, json!({}), json!({}));
    let phone = Phone::new(&workspace);
    let tag = phone.get(&geofences_at(0.0, 0.0)).header("etag").unwrap().to_owned();
    let ask = phone.request("GET", &geofences_at(0.01, 0.01), "").header("If-None-Match", tag);

    ask.send().expect(304);
    workspace.patch(&format!("/locations/{shop}"), json!({"radius_meters": 200})).send().expect(200);
    assert_eq!(ask.send().expect(200).data()[0]["radius_meters"], 200);
}

#[test]
fn a_multipolygon_is_one_geofence_for_each_part_in_reach_even_across_the_180th_meridian() {
    let workspace = Workspace::new();
    let parts = json!([[square(179.99, 0.0, 0.01)], [square(170.0, 0.0, 0.01)], [square(-180.0, 0.0, 0.01)]]);
    let island = store(&workspace, json!({"type": "MultiPolygon", "coordinates": parts}));
    let lone =
        store(&workspace, json!({"type": "MultiPolygon", "coordinates": [[square(-179.9, 0.0, 0.01)]]}));
    Offer::publish(&workspace, json!({}), json!({}));
    let mut phone = Phone::new(&workspace);

    let geofences = phone.geofences(-179.995, 0.005)["data"].take();

    assert_eq!(
        each(&geofences, "id"),
        json!([format!("{island}.2"), format!("{island}.0"), format!("{lone}.0")])
    );
    assert_eq!(each(&geofences, "radius_meters"), json!([787, 787, 787]));
    assert_eq!(each(&phone.walk_to(-179.995, 0.005), "location_id"), json!([island]));
}

#[test]
fn a_position_is_required() {
    let phone = Phone::new(&Workspace::new());

    phone.get("/geofences?longitude=0").expect_invalid(&["latitude"]);
    phone.get("/geofences?latitude=0&longitude=181").expect_invalid(&["longitude"]);
}

#[test]
fn many_tags_find_the_same_nearest_however_few_locations_have_them() {
    for covered_one_in in [1, 3, 12] {
        let workspace = Workspace::new();
        // Half of those that are covered share one tag, and the rest are spread over 59.
        let tag = |number: usize| match (number % covered_one_in, number / covered_one_in) {
            (0, rank) if rank % 2 == 0 => "tag0".into(),
            (0, rank) => format!("tag{}", 1 + rank % 59),
            _ => "other".into(),
        };
        let row = |number: usize| {
            format!("{number},{},0,10,{}\n", (number + 1) as f64 * 20.0 / METERS_A_DEGREE, tag(number))
        };
        let table =
            format!("name,latitude,longitude,radius_meters,tags\n{}", (0..1300).map(row).collect::<String>());
        workspace.request("POST", "/locations/import").body("text/csv", table).send().expect(200);
        for first in [0, 20, 40, 60] {
            let tags: Vec<_> = (first..first + 20).map(|number| format!("tag{number}")).collect();
            Offer::publish(&workspace, json!({"location_tags": tags}), json!({}));
        }

        let names = each(&Phone::new(&workspace).geofences(0.0, 0.0)["data"], "name");

        assert_eq!(names, (0..100).map(|rank| (rank * covered_one_in).to_string()).collect::<Value>());
    }
}
