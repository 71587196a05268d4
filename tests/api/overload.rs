//! One client's excess stays its own problem.

use std::io::Write;
use std::thread::sleep;
use std::time::Duration;

use crate::harness::*;

fn small_server() -> Server {
    Server::start(Database::shared(), &[("BUBBL_DB_POOL_SIZE", "4")])
}

fn create(workspace: &Workspace, name: &str) -> Request {
    workspace.post("/campaigns", json!({"name": name})).key(name)
}

/// Large enough to be spooled to a file.
fn import(workspace: &Workspace, key: &str) -> Request {
    let body = point(1.0, 2.0).to_string() + &" ".repeat(300_000);
    workspace.request("POST", "/locations/import").body("application/json", body).key(key)
}

fn assert_serves_another_workspace(server: &Server) {
    let other = Workspace::on(server);
    create(&other, "Sale").send().expect(201);
    import(&other, "k").send().expect(200);
    other.get("/campaigns").expect(200);
    server.anonymous().get("/readyz").expect(200);
}

#[test]
fn a_flood_of_imports_queues_without_connections_and_holds_up_no_other_workspace() {
    let server = small_server();
    let flooded = Workspace::on(&server);
    let mut lock = flooded.block_commits();
    let imports = open_all((0..30).map(|at| import(&flooded, &at.to_string())));
    lock.wait_until_blocking(1);

    assert_serves_another_workspace(&server);
    flooded.get("/locations").expect(200);
    assert_eq!(lock.wait_until_blocking(1).len(), 1);
    drop(lock);
    assert_eq!(count_status(&read_replies(imports), 200), 30);
    assert_eq!(flooded.rows("locations"), 30);
}

#[test]
fn two_hundred_waiters_hold_up_no_other_workspace() {
    let server = small_server();
    let flooded = Workspace::on(&server);
    let mut lock = flooded.block_commits();
    let copies = open_all(vec![create(&flooded, "Sale"); 201]);
    lock.wait_until_blocking(1);

    assert_serves_another_workspace(&server);
    drop(lock);
    let replies = read_replies(copies);
    assert_eq!(count_status(&replies, 201), 201);
    assert_eq!(replies.iter().filter(|reply| reply.is_replay()).count(), 200);
}

#[test]
fn blocked_changes_take_half_the_pool_and_their_refusals_cost_others_no_connection() {
    let server = Server::start(&Database::shared().as_role("flooded"), &[("BUBBL_DB_POOL_SIZE", "4")]);
    let flooded = Workspace::on(&server);
    let mut lock = flooded.block_commits();
    let running = open_all(["One", "Two"].map(|name| create(&flooded, name)));
    lock.wait_until_blocking(2);
    let queued = open_all((0..40).map(|at| create(&flooded, &at.to_string())));

    assert_serves_another_workspace(&server);
    let mut watcher = Database::shared().session();
    // The chore that looks for frozen processes has a passing connection of its own.
    let before = watcher
        .run("SELECT pid FROM pg_stat_activity WHERE usename = 'flooded' AND query ~ 'workspace|COMMIT'");
    assert_eq!(count_status(&read_replies(queued), 503), 40);
    assert_serves_another_workspace(&server);
    let alive = watcher.run("SELECT pid FROM pg_stat_activity");
    assert!(before.iter().all(|backend| alive.contains(backend)), "{before:?}");
    drop(lock);
    assert_eq!(count_status(&read_replies(running), 201), 2);
}

#[test]
fn stalled_and_trickling_uploads_hold_no_key_or_connection_and_get_408() {
    let server = small_server();
    let workspace = Workspace::on(&server);
    let mut stalled: Vec<_> = (0..10).map(|_| import(&workspace, "k").stalled(1)).collect();
    stalled.extend((0..10).map(|_| create(&workspace, "Sale").stalled(1)));
    let mut trickling = import(&workspace, "k").stalled(300_000);
    stalled.push(trickling.try_clone().unwrap());
    std::thread::spawn(move || {
        while trickling.write_all(b" ").is_ok() {
            sleep(Duration::from_millis(500));
        }
    });

    assert!(!import(&workspace, "k").send().expect(200).is_replay());
    assert!(!create(&workspace, "Sale").send().expect(201).is_replay());
    assert_serves_another_workspace(&server);
    for reply in read_replies(stalled) {
        reply.expect_error(408, "request_timeout");
    }
    assert_eq!((workspace.rows("locations"), workspace.rows("campaigns")), (1, 1));
}

#[test]
fn a_page_of_large_locations_ends_early_and_the_next_ones_miss_none() {
    let workspace = Workspace::new();
    let feature = |at: usize| {
        let properties =
            json!({"name": at.to_string(), "tags": (["even", "odd"][at % 2]), "text": "x".repeat(60_000)});
        json!({"type": "Feature", "geometry": point(1.0, 2.0), "properties": properties})
    };
    let file = json!({"type": "FeatureCollection", "features": (0..150).map(feature).collect::<Value>()});
    workspace.post("/locations/import", file).send().expect(200);
    let campaign =
        workspace.post("/campaigns", json!({"name": "All", "location_tags": ["even", "odd"]})).send().id();

    for list in ["/locations?limit=1000".into(), format!("/locations?limit=1000&campaign_id={campaign}")] {
        let first = workspace.get(&list).json();
        let rest = workspace
            .get(&format!("{list}&cursor={}", first["meta"]["next_cursor"].as_str().unwrap()))
            .json();
        let items = [&first, &rest].into_iter().flat_map(|page| page["data"].as_array().unwrap());
        assert!(items.map(|item| item["name"].as_str().unwrap().parse::<usize>().unwrap()).eq(0..150));
        assert!(rest["meta"]["next_cursor"].is_null());
    }
}
