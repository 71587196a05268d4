//! With default settings, a few workspaces that do their worst leave the server to the rest.

use crate::device::Phone;
use crate::harness::*;

fn large_create(workspace: &Workspace, name: &str) -> Request {
    let body = json!({"name": name}).to_string() + &" ".repeat(1_000_000);
    workspace.request("POST", "/campaigns").body("application/json", body)
}

#[test]
fn five_workspaces_whose_reads_and_changes_are_all_stuck_leave_a_sixth_its_answers() {
    let server = Server::start(&Database::empty(), &[]);
    let sixth = Workspace::on(&server);
    let mut locks = server.database.session();
    let stuck = [0; 5].map(|_| Workspace::on(&server));
    for workspace in &stuck {
        workspace.arm(json!({"kind": "error_before", "method": "GET", "skip": 1000}));
    }
    // Changes wait for their quota's counter, and reads for their fault's.
    locks.run(&format!(
        "BEGIN; SELECT FROM usage WHERE workspace_id <> '{}' FOR UPDATE; SELECT FROM faults FOR UPDATE",
        sixth.id
    ));
    let mut sockets = Vec::new();
    for workspace in &stuck {
        sockets.extend(open_all(
            (0..20).map(|at| workspace.post("/campaigns", json!({"name": at.to_string()}))),
        ));
        sockets.extend(open_all(vec![workspace.request("GET", "/locations"); 20]));
    }
    locks.wait_until_blocking(13);

    for reply in
        at_once(8, |at| sixth.post("/campaigns", json!({"name": at.to_string()})).key(at.to_string()).send())
    {
        reply.expect(201);
    }
    sixth.post("/locations/import", point(1.0, 2.0)).send().expect(200);
    assert_eq!(sixth.all("/campaigns").len(), 8);
    assert_eq!(sixth.requests().len(), 10);
    server.anonymous().get("/readyz").expect(200);
    assert!(locks.wait_until_blocking(13).len() <= 14);
}

#[test]
fn stalled_bodies_of_strangers_of_the_refused_and_of_five_workspaces_leave_room_for_a_sixth() {
    let server = Server::start(Database::shared(), &[]);
    let sixth = Workspace::on(&server);
    let stranger = server.anonymous();
    let read_only = sixth.client_with_scopes(&["campaigns:read"]);
    let mut forger = Phone::new(&sixth);
    forger.key_id = "dk_unknown".into();
    let padding = " ".repeat(1_000_000);
    let mut requests = vec![
        stranger.request("POST", "/api/v1/installs").body("application/json", &padding[..200_000]),
        stranger.request("POST", "/api/v1/installs").body("application/json", &*padding),
        stranger
            .request("POST", "/console/api/session")
            .header("Sec-Fetch-Site", "same-origin")
            .body("application/json", &padding[..200_000]),
        forger.request("POST", "/events", &padding),
        read_only.request("POST", "/campaigns").body("application/json", &*padding),
    ];
    requests.extend([0; 5].map(|_| large_create(&Workspace::on(&server), "Stalled")));
    let _stalled: Vec<_> = requests.iter().flat_map(|request| (0..36).map(|_| request.stalled(1))).collect();

    for name in ["One", "Two", "Three"] {
        large_create(&sixth, name).send().expect(201);
    }
}

#[test]
fn a_refused_upload_is_not_written_to_disk() {
    let server = Server::start(Database::shared(), &[("TMPDIR", "/no/such/folder")]);
    let workspace = Workspace::on(&server);
    let file = point(1.0, 2.0).to_string() + &" ".repeat(300_000);
    let import =
        |client: &Client| client.request("POST", "/locations/import").body("application/json", &*file).send();

    import(&workspace.client_with_scopes(&["locations:read"])).expect(403);
    assert_eq!(
        workspace.requests()[0]["request_body"].as_str().map(|body| body.starts_with('{')),
        Some(true)
    );
    import(&workspace).expect(503);
}

#[test]
fn a_revoked_token_is_rate_limited_apart_from_the_good_ones() {
    let workspace = Workspace::with(json!({"limits": {"requests_per_minute": 3}}));
    let token = workspace.control.post("/tokens", json!({})).send().data();
    workspace.control.delete(&format!("/tokens/{}", token["id"].as_str().unwrap())).send().expect(204);
    let revoked = workspace.with_token(token["token"].as_str().unwrap());

    assert_eq!([0; 4].map(|_| revoked.get("/workspace").status), [401, 401, 401, 429]);
    assert_eq!(workspace.get("/workspace").expect(200).header("x-ratelimit-remaining"), Some("2"));
}

#[test]
fn a_page_of_large_campaigns_ends_early_and_the_next_ones_miss_none() {
    let workspace = Workspace::new();
    for at in 0..120 {
        workspace.add("/campaigns", json!({"name": at.to_string()}));
    }
    Database::shared().session().run(&format!(
        "UPDATE campaigns SET location_ids = ARRAY(SELECT gen_random_uuid() FROM generate_series(1, 1000))
         WHERE workspace_id = '{}'",
        workspace.id
    ));

    let first = workspace.get("/campaigns?limit=1000");
    assert!(first.body.len() < 4_300_000 && first.json()["meta"]["next_cursor"].is_string());
    let names = workspace
        .all("/campaigns")
        .into_iter()
        .map(|campaign| campaign["name"].as_str().unwrap().parse::<usize>().unwrap());
    assert!(names.eq(0..120));
}

#[test]
fn an_export_that_fails_midway_is_logged_with_its_error() {
    let workspace = Workspace::new();
    let table =
        (0..100).fold("name,latitude,longitude\n".to_owned(), |table, at| table + &format!("{at},1,2\n"));
    workspace.request("POST", "/locations/import").body("text/csv", table).send().expect(200);
    let spoil = format!(
        "UPDATE locations SET metadata = '{{' WHERE workspace_id = '{}' AND name = '99'",
        workspace.id
    );
    Database::shared().session().run(&spoil);

    assert!(workspace.request("GET", "/locations/export").try_send().is_err());
    eventually("it is logged", || workspace.requests().len() == 2);
    let entry = workspace.requests().remove(1);
    assert_eq!(entry["code"], "server_error");
}
