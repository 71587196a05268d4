use super::*;

#[test]
fn entries_are_in_order_of_arrival_and_can_be_filtered_and_paged_both_ways() {
    let workspace = Workspace::new();
    let mut lock = workspace.block_commits();
    let slow = workspace.post("/campaigns", json!({"name": "Sale"})).key("k").in_background();
    lock.wait_until_blocking(1);
    let missing = workspace.get("/nothing");
    let read = workspace.get("/workspace");
    assert_eq!(workspace.requests().len(), 2);
    drop(lock);
    let ids =
        [slow.join().unwrap(), missing, read].map(|reply| reply.header("x-request-id").unwrap().to_owned());

    let found = |query: &str| {
        workspace
            .control
            .all(&format!("/requests?{query}"))
            .iter()
            .map(|entry| entry["id"].as_str().unwrap().to_owned())
            .collect::<Vec<_>>()
    };
    assert_eq!(found(""), ids);
    for (query, at) in [
        ("method=post", 0),
        ("idempotency_key=k", 0),
        ("status=404", 1),
        ("path=/platform/v1/workspace", 2),
        (&format!("id={}", ids[1]), 1),
    ] {
        assert_eq!(found(query), [ids[at].clone()], "{query}");
    }
    let newest = workspace.control.get("/requests?order=desc&limit=1").json();
    assert_eq!(newest["data"][0]["id"], ids[2]);
    assert_eq!(
        found(&format!("order=desc&cursor={}", newest["meta"]["next_cursor"].as_str().unwrap())),
        [ids[1].clone(), ids[0].clone()]
    );
}

#[test]
fn entries_can_be_filtered_by_time_device_pattern_and_kind_of_status() {
    let workspace = Workspace::new();
    let campaign = workspace.add("/campaigns", json!({"name": "Sale"}));
    workspace.advance(3600);
    workspace.get(&campaign).expect(200);
    workspace.get(&format!("{campaign}/notifications")).expect(200);
    workspace.advance(3600);
    workspace.get("/no_such").expect(404);
    workspace.arm(json!({"kind": "drop_request"}));
    assert!(workspace.request("GET", "/workspace").try_send().is_err());
    Phone::new(&workspace);
    let all = workspace.requests();
    let text = |at: usize, field: &str| all[at][field].as_str().unwrap();

    for (query, expected) in [
        ("path=/platform/v1/campaigns/*".into(), &[1][..]),
        ("path=/platform/v1/*/*/notif*".into(), &[2]),
        ("path=/platform/v1/%25".into(), &[]),
        ("path=/platform/v1/campaign_".into(), &[]),
        ("path=/platform/v1/no_such".into(), &[3]),
        ("path=%5C".into(), &[]),
        ("status=2xx".into(), &[0, 1, 2, 5]),
        ("status=4xx".into(), &[3]),
        ("status=dropped".into(), &[4]),
        (format!("since={}", text(3, "at")), &[3, 4, 5]),
        (format!("since={}&until={}", text(1, "at"), text(2, "at")), &[1, 2]),
        (format!("device_id={}", text(5, "device_id")), &[5]),
    ] {
        let expected: Vec<_> = expected.iter().map(|at| all[*at].clone()).collect();
        assert_eq!(workspace.control.all(&format!("/requests?{query}")), expected, "{query}");
    }
    for (name, value) in [("status", "6xx"), ("status", "99"), ("since", "today"), ("wait_seconds", "121")] {
        workspace.control.get(&format!("/requests?{name}={value}")).expect_invalid(&[name]);
    }
}

#[test]
fn a_list_can_wait_for_its_first_match_even_from_another_process() {
    let workspace = Workspace::new();
    let replica = Server::start(Database::shared(), &[]);
    assert_eq!(workspace.control.get("/requests?wait_seconds=0.2").data(), json!([]));
    let waiting = open_all([workspace.control.request("GET", "/requests?method=POST&wait_seconds=80")]);
    workspace.get("/workspace").expect(200);
    workspace.through(&replica).add("/campaigns", json!({"name": "Sale"}));

    let found = read_replies(waiting)[0].data();
    assert_eq!(found, json!([workspace.requests()[1]]));
}

#[test]
fn a_request_that_is_still_running_is_found_by_its_id_alone() {
    let workspace = Workspace::new();
    let mut lock = workspace.block_commits();
    let slow = workspace.post("/campaigns", json!({"name": "Sale"})).in_background();
    lock.wait_until_blocking(1);
    let finding = workspace.control.get("/audit").data()["findings"][0].take();
    assert_eq!(finding["code"], "still_running");
    let by_id = format!("/requests?id={}", finding["request_ids"][0].as_str().unwrap());
    let state = || pick(&workspace.control.all(&by_id)[0], &["running", "status", "request_body"]);

    assert_eq!(state(), json!([true, null, r#"{"name":"Sale"}"#]));
    assert!(workspace.requests().is_empty());
    drop(lock);
    slow.join().unwrap().expect(201);
    assert_eq!(state(), json!([false, 201, r#"{"name":"Sale"}"#]));
    assert!(workspace.findings().is_empty());
}

#[test]
fn the_log_is_exported_as_har() {
    let workspace = Workspace::new();
    let har = |query: &str| {
        workspace.control.get(&format!("/requests/har?{query}")).expect(200).json()["log"].take()
    };
    assert_eq!(pick(&har(""), &["version", "entries"]), json!(["1.2", []]));
    let create = workspace.post("/campaigns?a=b+c", json!({"name": "Sale"})).key("k");
    workspace.arm(json!({"kind": "drop_response"}));
    assert!(create.try_send().is_err());
    let replay = create.send();
    (0..210).for_each(|_| drop(workspace.get("/workspace")));

    let entries = har("")["entries"].take();
    assert_eq!(entries.as_array().unwrap().len(), 212);
    assert_eq!(har("status=dropped")["entries"], json!([entries[0]]));
    assert_eq!(pick(&entries[0]["response"], &["status", "headers"]), json!([0, []]));
    let request = &entries[1]["request"];
    assert_eq!(request["url"], format!("http://{}/platform/v1/campaigns?a=b+c", workspace.address));
    assert_eq!(request["queryString"], json!([{"name": "a", "value": "b c"}]));
    assert_eq!(request["postData"], json!({"mimeType": "application/json", "text": r#"{"name":"Sale"}"#}));
    assert_eq!(request["headers"][1], json!({"name": "Idempotency-Key", "value": "k"}));
    let response = &entries[1]["response"];
    assert_eq!(pick(response, &["status", "statusText"]), json!([201, "Created"]));
    assert_eq!(response["content"]["text"], replay.text());
    assert_eq!(response["headers"][2], json!({"name": "Idempotent-Replayed", "value": "true"}));
    assert!(!entries.to_string().contains(workspace.token.as_ref().unwrap()));
}
