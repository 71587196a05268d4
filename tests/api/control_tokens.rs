//! A token with the scope `control`. `openapi.rs` also walks every operation with one.

use crate::harness::*;

struct Holder {
    workspace: Workspace,
    /// Paths are under `/control/v1`.
    control: Client,
    /// Those of its workspace and of the token itself.
    own: String,
    token: String,
}

fn holder(settings: Value, token: Value) -> Holder {
    let workspace = Workspace::with(settings);
    let token = workspace.control.post("/tokens", token).send().expect(201).data();
    Holder {
        control: Server::shared().admin().with_token(token["token"].as_str().unwrap()),
        own: format!("/workspaces/{}", workspace.id),
        token: format!("/tokens/{}", token["id"].as_str().unwrap()),
        workspace,
    }
}

fn plain_holder() -> Holder {
    holder(json!({"demo": true}), json!({"scopes": ["control"]}))
}

impl Holder {
    fn copy(&self, mut settings: Value) -> Reply {
        settings["from"] = self.workspace.id.clone().into();
        self.control.post("/workspaces", settings).send()
    }

    fn works(&self, token: &Value) -> bool {
        self.workspace.with_token(token.as_str().unwrap()).get("/workspace").status == 200
    }
}

#[test]
fn it_makes_and_controls_copies_that_expire_within_a_day_and_sees_no_other_workspace() {
    let holder = plain_holder();
    let copy = holder.copy(json!({})).expect(201).data();
    let path = format!("/workspaces/{}", copy["id"].as_str().unwrap());
    assert!((86_000..=86_400).contains(&copy["expires_in_seconds"].as_i64().unwrap()));
    holder.control.post(&format!("{path}/clock"), json!({"advance_seconds": 90_000})).send().expect(200);
    holder.control.post(&format!("{path}/reset"), json!({"from": holder.workspace.id})).send().expect(200);
    let api = holder.workspace.with_token(copy["api_token"].as_str().unwrap());
    api.post("/campaigns", json!({"name": "Sale"})).send().expect(201);

    let listed: Vec<_> = holder.control.all("/workspaces").iter().map(|found| found["id"].clone()).collect();
    assert_eq!(listed, [json!(holder.workspace.id), copy["id"].clone()]);
    let colleague =
        holder.control.with_token(holder.workspace.client_with_scopes(&["control"]).token.as_ref().unwrap());
    colleague.get(&path).expect(404);

    let other = Workspace::new();
    let unknown =
        holder.control.post("/workspaces", json!({"from": "nothing"})).send().json()["errors"].take();
    for from in [&other.created["id"], &other.created["name"]] {
        for path in ["/workspaces".into(), format!("{path}/reset")] {
            assert_eq!(
                holder.control.post(&path, json!({"from": from})).send().expect(422).json()["errors"],
                unknown
            );
        }
    }
    holder.control.post("/workspaces", json!({})).send().expect(403);
    Server::shared()
        .anonymous()
        .with_token(holder.control.token.as_ref().unwrap())
        .get("/metrics")
        .expect(403);
    for wish in [
        json!({"expires_in_seconds": 86_401}),
        json!({"name": "default"}),
        json!({"sdk_key": "a-key-of-my-own-choice"}),
    ] {
        holder.copy(wish).expect(403);
    }
    for wish in [
        json!({"expires_in_seconds": 90_000}),
        json!({"expires_in_seconds": null}),
        json!({"name": "default"}),
    ] {
        holder.control.patch(&path, wish).send().expect(403);
    }
    holder.control.patch(&path, json!({"expires_in_seconds": 60})).send().expect(200);
    holder.control.delete(&path).send().expect(204);
}

#[test]
fn it_cannot_lift_protection_or_get_around_it() {
    let holder = holder(json!({"protected": true}), json!({"scopes": ["control"]}));
    for wish in [
        json!({"protected": false}),
        json!({"protected": null}),
        json!({"expires_in_seconds": 1}),
        json!({"name": "Mine"}),
        json!({"limits": {"max_locations": null}}),
    ] {
        holder.control.patch(&holder.own, wish).send().expect_error(403, "forbidden");
    }
    holder.control.patch(&holder.own, json!({"strict_idempotency": true})).send().expect(200);
    holder.control.delete(&holder.own).send().expect(403);
    assert_eq!(holder.copy(json!({})).data()["protected"], false);
}

#[test]
fn a_snapshot_from_it_that_could_fill_the_disk_is_refused_at_once() {
    let holder = plain_holder();
    let mut socket = std::net::TcpStream::connect(&holder.control.address).unwrap();
    let head = format!(
        "PUT /control/v1{}/snapshot HTTP/1.1\r\nHost: test\r\nAuthorization: Bearer {}\r\nContent-Length: 2000000000\r\n\r\n",
        holder.own,
        holder.control.token.unwrap()
    );
    std::io::Write::write_all(&mut socket, head.as_bytes()).unwrap();
    read_reply(socket).unwrap().expect_error(413, "payload_too_large");
}

#[test]
fn a_token_that_it_makes_neither_outranks_nor_outlasts_it() {
    for ends_by_revocation in [false, true] {
        let holder =
            holder(json!({}), json!({"scopes": ["control", "campaigns:write"], "expires_in_seconds": 3600}));
        let make = |token: Value| holder.control.post(&format!("{}/tokens", holder.own), token).send();
        make(json!({"scopes": ["locations:read"]})).expect(403);
        make(json!({"expires_in_seconds": 3601})).expect(403);
        let made = make(json!({})).expect(201).data();
        assert_eq!(made["scopes"], json!(["campaigns:read", "campaigns:write"]));
        assert_eq!(made["expires_at"], holder.workspace.control.all("/tokens")[1]["expires_at"]);
        let copy = holder.copy(json!({})).data();
        assert!(holder.works(&made["token"]) && holder.works(&copy["api_token"]));

        if ends_by_revocation {
            holder.workspace.control.delete(&holder.token).send().expect(204);
        } else {
            holder.workspace.advance(3600);
        }
        assert!(!holder.works(&made["token"]) && !holder.works(&copy["api_token"]));
        holder.control.get(&holder.own).expect(401);
    }
}

#[test]
fn no_token_has_the_scope_unless_it_is_asked_for() {
    let workspace = Workspace::new();
    workspace.control.post("/tokens", json!({})).send().expect(201);
    assert!(!json!(workspace.control.all("/tokens")).to_string().contains("control"));
    workspace.client_with_scopes(&["control"]).get("/campaigns").expect(403);
}

#[test]
fn it_signs_in_to_the_console_for_its_own_workspace_until_it_is_revoked() {
    let holder = plain_holder();
    let console = Client::new(&holder.workspace.address, "/console/api", None);
    let sign_in = |token: &Option<String>| {
        console.post("/session", json!({"admin_token": token})).header("Sec-Fetch-Site", "same-origin").send()
    };
    sign_in(&holder.workspace.token).expect(401);
    let cookie =
        sign_in(&holder.control.token).header("set-cookie").unwrap().split(';').next().unwrap().to_owned();
    let get = |path: &str| console.request("GET", path).header("Cookie", &cookie).send();

    assert_eq!(get("/workspaces").data().as_array().unwrap().len(), 1);
    let other = format!("/workspaces/{}", Workspace::new().id);
    for path in ["", "/platform/campaigns", "/map/places"] {
        assert_eq!(
            [&holder.own, &other].map(|base| get(&format!("{base}{path}")).status),
            [200, 404],
            "{path}"
        );
    }
    holder.workspace.control.delete(&holder.token).send().expect(204);
    get(&holder.own).expect(401);
}
