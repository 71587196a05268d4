//! Each test stops one change just before its commit, and lets others run into it.

use super::*;

/// Starts each request once the one before it is held up, then lets them all go.
fn overlapping<const N: usize>(workspace: &Workspace, requests: [Request; N]) -> [Reply; N] {
    let mut lock = workspace.block_commits();
    let mut started = 0;
    let running = requests.map(|request| {
        let reply = request.in_background();
        started += 1;
        lock.wait_until_blocking(started);
        reply
    });
    drop(lock);
    running.map(|reply| reply.join().unwrap())
}

fn create(workspace: &Workspace, id: &str) -> Request {
    workspace.post("/locations", json!({"name": "By hand", "external_id": id, "geometry": point(1.0, 2.0)}))
}

#[track_caller]
fn assert_holds(workspace: &Workspace, ids: &[&str]) {
    assert_eq!(column(workspace, "", "external_id"), json!(ids));
    assert_eq!(workspace.usage()["locations"], ids.len());
}

#[test]
fn imports_in_opposite_orders_on_two_processes_neither_deadlock_nor_duplicate() {
    let workspace = Workspace::new();
    let replica = Server::start(Database::shared(), &[]);
    let forwards = geojson(&workspace, "", &["a", "b", "c"].map(store));
    let backwards = geojson(&workspace.through(&replica), "", &["d", "c", "b"].map(store));
    assert_eq!(
        overlapping(&workspace, [forwards, backwards]).each_ref().map(counts),
        [[3, 0, 0, 0, 0], [1, 0, 2, 0, 0]]
    );
    assert_holds(&workspace, &["a", "b", "c", "d"]);
}

#[test]
fn a_delete_that_meets_an_import_removes_what_the_import_updated() {
    let workspace = Workspace::new();
    let delete = workspace.delete(&format!("/locations/{}", create(&workspace, "a").send().id()));
    let [imported, deleted] =
        overlapping(&workspace, [geojson(&workspace, "tags=s", &["b", "a"].map(store)), delete]);
    assert_eq!((counts(&imported), deleted.status), ([1, 1, 0, 0, 0], 204));
    assert_holds(&workspace, &["b"]);
    assert_eq!(workspace.rows("location_tags"), 1);
}

#[test]
fn an_import_that_meets_a_delete_creates_the_location_again() {
    let workspace = Workspace::new();
    let delete = workspace.delete(&format!("/locations/{}", create(&workspace, "a").send().id()));
    let [deleted, imported] = overlapping(&workspace, [delete, geojson(&workspace, "", &[store("a")])]);
    assert_eq!((deleted.status, counts(&imported)), (204, [1, 0, 0, 0, 0]));
    assert_holds(&workspace, &["a"]);
}

#[test]
fn creates_on_either_side_of_an_import_never_duplicate_an_id() {
    let workspace = Workspace::new();
    let requests =
        [create(&workspace, "a"), geojson(&workspace, "", &["a", "b"].map(store)), create(&workspace, "b")];
    let [before, imported, after] = overlapping(&workspace, requests);
    assert_eq!((before.status, counts(&imported)), (201, [1, 1, 0, 0, 0]));
    after.expect_invalid(&["external_id"]);
    assert_holds(&workspace, &["a", "b"]);
}

#[test]
fn two_imports_that_each_fit_the_quota_cannot_both_have_it() {
    let workspace = Workspace::with(json!({"limits": {"max_locations": 3}}));
    // One process would queue the second import before it reached the database.
    let replica = Server::start(Database::shared(), &[]);
    let first = geojson(&workspace, "", &["a", "b"].map(store));
    let second = geojson(&workspace.through(&replica), "", &["c", "d"].map(store));
    let [first, second] = overlapping(&workspace, [first, second]);
    first.expect(200);
    second.expect_error(403, "limit_exceeded");
    assert_holds(&workspace, &["a", "b"]);
}

#[test]
fn a_campaign_cannot_take_up_a_location_that_a_sync_is_deleting() {
    let workspace = Workspace::new();
    let ids = geojson(&workspace, "tags=s", &["a", "b"].map(store)).send().data()["location_ids"].take();
    let sync = geojson(&workspace, "tags=s&delete_missing=true", &[store("a")]);
    let [synced, campaign] = overlapping(
        &workspace,
        [sync, workspace.post("/campaigns", json!({"name": "Sale", "location_ids": ids}))],
    );
    assert_eq!((counts(&synced), campaign.status), ([0, 0, 1, 0, 1], 422));
}

#[test]
fn patches_of_different_fields_that_meet_an_import_all_take_effect() {
    let workspace = Workspace::new();
    let path = format!("/locations/{}", create(&workspace, "a").send().id());
    let patches =
        [json!({"tags": ["x"]}), json!({"metadata": {"floor": 2}})].map(|body| workspace.patch(&path, body));
    let [tags, metadata] = patches;
    let replies = overlapping(&workspace, [geojson(&workspace, "", &["a", "b"].map(store)), tags, metadata]);
    assert_eq!(count_status(&replies, 200), 3);
    let stored = workspace.get(&path).data();
    assert_eq!(
        json!([stored["name"], stored["tags"], stored["metadata"]]),
        json!(["Store a", ["x"], {"floor": 2}])
    );
}

#[test]
fn readers_see_none_of_an_import_until_it_commits() {
    let workspace = Workspace::new();
    geojson(&workspace, "", &[store("a")]).send().expect(200);
    let before = workspace.all("/locations");
    let mut lock = workspace.block_commits();
    let running = geojson(&workspace, "tags=new", &["a", "b"].map(store)).in_background();
    lock.wait_until_blocking(1);
    assert_eq!(workspace.all("/locations"), before);
    drop(lock);
    assert_eq!(counts(&running.join().unwrap()), [1, 1, 0, 0, 0]);
}

#[test]
fn deleting_a_location_does_not_deadlock_with_a_rename_between_two_of_its_campaigns() {
    let workspace = Workspace::new();
    let location =
        workspace.post("/locations", json!({"name": "Store", "geometry": point(1.0, 2.0)})).send().id();
    let [_, second] = ["First", "Second"].map(|name| {
        workspace.post("/campaigns", json!({"name": name, "location_ids": [location]})).send().id()
    });
    let mut lock = Database::shared().session();
    lock.run(&format!("BEGIN; SELECT 1 FROM campaigns WHERE id = '{second}' FOR UPDATE"));
    let rename = workspace.patch(&format!("/campaigns/{second}"), json!({"name": "First"})).in_background();
    lock.wait_until_blocking(1);
    let delete = workspace.delete(&format!("/locations/{location}")).in_background();
    lock.wait_until_blocking(2);
    drop(lock);

    rename.join().unwrap().expect_invalid(&["name"]);
    delete.join().unwrap().expect(204);
}
