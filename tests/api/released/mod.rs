//! A database that a released version made opens whole. `1.sql` has a row in every table, and `1.json`
//! has what that version answered.

use crate::device::Phone;
use crate::harness::*;
use crate::snapshots::{by_hand, load, quotas};

struct Upgraded {
    server: Server,
    workspace: Workspace,
    released: Value,
}

fn upgraded() -> Upgraded {
    let database = Database::empty();
    database.session().run(include_str!("1.sql"));
    // No time has passed since the dump, so that nothing in it has expired.
    database.session().run(
        "UPDATE workspaces SET clock_offset = extract(epoch FROM clock_start + interval '1 minute' - now()) * 1e6;
         UPDATE console_passes SET expires_at = now() + interval '1 day'",
    );
    let server = Server::start(&database, &[]);
    let released: Value = serde_json::from_str(include_str!("1.json")).unwrap();
    let workspace = Workspace::reached(&server, released["workspace"].clone());
    Upgraded { server, workspace, released }
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

/// Later versions may add fields to an answer.
#[track_caller]
fn assert_includes(now: &Value, then: &Value, path: &str) {
    match then {
        Value::Object(fields) => {
            for (name, field) in fields {
                assert_includes(&now[name], field, &format!("{path}.{name}"));
            }
        }
        Value::Array(items) => {
            assert_eq!(now.as_array().map(Vec::len), Some(items.len()), "{path}");
            for (at, item) in items.iter().enumerate() {
                assert_includes(&now[at], item, &format!("{path}.{at}"));
            }
        }
        _ => assert_eq!(now, then, "{path}"),
    }
}

#[test]
fn reads_get_the_same_answers() {
    let Upgraded { server, workspace, released } = upgraded();
    for (path, answer) in released["reads"].as_object().unwrap() {
        let token =
            if path.starts_with("/control") { ADMIN_TOKEN } else { workspace.token.as_ref().unwrap() };
        assert_includes(&server.anonymous().with_token(token).get(path).expect(200).json(), answer, path);
    }
}

#[test]
fn retries_get_their_replays() {
    let Upgraded { server: _server, workspace, released } = upgraded();
    for first in released["replays"].as_array().unwrap() {
        let request =
            workspace.request(text(&first["method"]), text(&first["path"])).key(text(&first["key"]));
        // On a bare socket, because an old answer need not fit today's OpenAPI file.
        let retry =
            read_reply(request.body(text(&first["content_type"]), text(&first["body"])).on_socket()).unwrap();

        assert!(retry.is_replay() && retry.header("idempotent-request-mismatch").is_none(), "{first}");
        assert_eq!(
            json!([retry.status, retry.header("location"), retry.text()]),
            json!([first["status"], first["location"], first["answer"]])
        );
    }
}

#[test]
fn tokens_sessions_faults_and_quotas_keep_their_force() {
    let Upgraded { server, workspace, released } = upgraded();
    let reader = workspace.with_token(text(&released["read_only_token"]));
    reader.get("/campaigns").expect(200);
    reader.get("/locations").expect(403);
    workspace.with_token(text(&released["revoked_token"])).get("/campaigns").expect(401);
    workspace.control.with_token(workspace.token.as_ref().unwrap()).get("").expect(401);

    let port = server.address.rsplit(':').next().unwrap();
    let cookie = format!("bubbl_console_{port}={}", text(&released["console_session"]));
    server.anonymous().request("GET", "/console/api/workspaces").header("Cookie", cookie).send().expect(200);

    let delete = workspace.delete(&format!("/locations/{}", text(&workspace.all("/locations")[0]["id"])));
    assert_eq!([0; 3].map(|_| delete.send().status), [502, 502, 204]);
    let create = |name: &str| workspace.post("/campaigns", json!({"name": name})).send().status;
    assert_eq!(["STRASSE", "5", "6", "7", "8"].map(create), [422, 201, 201, 201, 403]);
}

#[test]
fn a_phone_keeps_its_credential_its_replays_and_its_cooldown() {
    let Upgraded { server: _server, workspace, released } = upgraded();
    let mut phone = Phone::new(&workspace);
    let code = json!({"code": released["test_device_code"]});
    phone.post("/test-device", code).send().expect(200);
    phone.key_id = text(&released["credential"]["key_id"]).into();
    phone.secret = text(&released["credential"]["secret"]).into();

    let first = &released["crossing"];
    let crossing = phone.request("POST", text(&first["path"]), text(&first["body"]));
    let retry = crossing.clone().key(text(&first["key"])).send();
    assert!(retry.is_replay() && retry.text() == first["answer"]);
    assert_eq!(crossing.send().data()["notifications"], json!([]));
    assert_eq!(workspace.requests().pop().unwrap()["decisions"][0]["reason"], "cooldown");
}

#[test]
fn every_quota_has_a_counter_in_an_old_workspace_too() {
    let Upgraded { server: _server, workspace, .. } = upgraded();
    for quota in quotas() {
        workspace.control.patch("", json!({"limits": {quota: 0}})).send().expect(200);
        assert_eq!(load(&workspace, by_hand()).send().expect(403).json()["limit"], quota);
        workspace.control.patch("", json!({"limits": {quota: null}})).send().expect(200);
    }
}
