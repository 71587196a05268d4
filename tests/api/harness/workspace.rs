use std::ops::Deref;

use serde_json::{Value, json};

use super::{ADMIN_TOKEN, Client, Database, Server, Session};

/// A new workspace. It is itself a client of the Platform API, with every scope.
#[derive(Clone)]
pub struct Workspace {
    pub id: String,
    /// What the control API answered when it was created.
    pub created: Value,
    /// Paths are under `/control/v1/workspaces/{id}`.
    pub control: Client,
    api: Client,
    database: Database,
}

impl Workspace {
    /// With no rate limits, which would get in the way of most tests.
    pub fn new() -> Self {
        Self::on(Server::shared())
    }

    pub fn on(server: &Server) -> Self {
        Self::create(server, json!({"limits": {"requests_per_minute": null, "imports_per_minute": null}}))
    }

    /// With exactly these settings.
    pub fn with(settings: Value) -> Self {
        Self::create(Server::shared(), settings)
    }

    pub fn create(server: &Server, settings: Value) -> Self {
        Self::reached(server, server.admin().post("/workspaces", settings).send().expect(201).data())
    }

    /// The same workspace, through another process.
    pub fn through(&self, server: &Server) -> Self {
        Self::reached(server, self.created.clone())
    }

    pub fn reached(server: &Server, created: Value) -> Self {
        let id = created["id"].as_str().unwrap().to_owned();
        Self {
            api: Client::new(&server.address, "/platform/v1", created["api_token"].as_str()),
            control: Client::new(&server.address, &format!("/control/v1/workspaces/{id}"), Some(ADMIN_TOKEN)),
            database: server.database.clone(),
            id,
            created,
        }
    }

    /// Creates something at `path`, and returns its own path.
    #[track_caller]
    pub fn add(&self, path: &str, body: Value) -> String {
        format!("{path}/{}", self.post(path, body).send().expect(201).id())
    }

    pub fn client_with_scopes(&self, scopes: &[&str]) -> Client {
        self.with_token(
            self.control.post("/tokens", json!({"scopes": scopes})).send().data()["token"].as_str().unwrap(),
        )
    }

    #[track_caller]
    pub fn arm(&self, fault: Value) {
        self.control.post("/faults", fault).send().expect(201);
    }

    pub fn advance(&self, seconds: i64) {
        self.control.post("/clock", json!({"advance_seconds": seconds})).send().expect(200);
    }

    pub fn usage(&self) -> Value {
        self.get("/workspace").data()["usage"].take()
    }

    pub fn requests(&self) -> Vec<Value> {
        self.control.all("/requests")
    }

    /// The codes of the audit's findings.
    pub fn findings(&self) -> Vec<String> {
        let findings = self.control.get("/audit").data()["findings"].take();
        findings.as_array().unwrap().iter().map(|finding| finding["code"].as_str().unwrap().into()).collect()
    }

    /// How many rows of this workspace a table has.
    pub fn rows(&self, table: &str) -> usize {
        self.database.session().count(&format!("{table} WHERE workspace_id = '{}'", self.id))
    }

    /// Until the session is dropped, any change that counts towards a quota stops just before its
    /// commit, with its work done and its key held.
    pub fn block_commits(&self) -> Session {
        let mut session = self.database.session();
        session.run(&format!("BEGIN; SELECT 1 FROM usage WHERE workspace_id = '{}' FOR UPDATE", self.id));
        session
    }
}

impl Deref for Workspace {
    type Target = Client;

    fn deref(&self) -> &Client {
        &self.api
    }
}

pub fn point(longitude: f64, latitude: f64) -> Value {
    json!({"type": "Point", "coordinates": [longitude, latitude]})
}
