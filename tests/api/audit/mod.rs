//! Each rule has clients that break it, and clients that look alike and do not.

mod fresh_times;
mod looking;
mod pacing;
mod reused_keys;
mod unfinished;
mod unsafe_retries;

use std::net::TcpStream;
use std::time::Duration;

use crate::harness::*;

const CLEAN: [&str; 0] = [];

/// A workspace with one campaign.
struct Stage {
    workspace: Workspace,
    campaign: String,
    notifications: String,
}

impl Stage {
    fn new() -> Self {
        let workspace = Workspace::new();
        let campaign = workspace.add("/campaigns", json!({"name": "Sale"}));
        Self { notifications: format!("{campaign}/notifications"), campaign, workspace }
    }

    /// A change that does harm when it runs twice.
    fn notify(&self) -> Request {
        self.post(&self.notifications, json!({"headline": "Hello"}))
    }

    fn switch(&self, verb: &str) -> Request {
        self.request("POST", &format!("{}/{verb}", self.campaign))
    }

    fn import(&self, properties: Value) -> Request {
        let store = json!({"type": "Feature", "geometry": point(1.0, 1.0), "properties": properties});
        self.post("/locations/import", store)
    }

    /// Sends a request that takes `fault`, and reads no answer. The socket keeps a late one pending.
    fn suffer(&self, fault: Value, request: &Request) -> TcpStream {
        let logged = self.requests().len();
        self.arm(fault);
        let socket = request.on_socket();
        eventually("the request is logged", || self.requests().len() > logged);
        socket
    }

    fn lose_answer(&self, request: &Request) {
        self.suffer(json!({"kind": "drop_response"}), request);
    }

    fn lose_request(&self, request: &Request) {
        self.suffer(json!({"kind": "drop_request"}), request);
    }

    /// Answers with `status`, and with a `Retry-After` of 100 seconds where there is one.
    fn refuse(&self, status: u16, request: &Request) {
        let seconds = matches!(status, 409 | 429 | 503).then_some(100);
        self.arm(json!({"kind": "error_before", "status": status, "seconds": seconds}));
        request.send().expect(status);
    }
}

impl std::ops::Deref for Stage {
    type Target = Workspace;

    fn deref(&self) -> &Workspace {
        &self.workspace
    }
}

#[track_caller]
fn succeed<const N: usize>(requests: [Request; N]) {
    for request in requests {
        let reply = request.send();
        assert!(reply.status < 300, "{}", reply.text());
    }
}

#[test]
fn findings_have_a_severity_and_any_of_them_spoils_ok_unless_it_is_ignored() {
    let stage = Stage::new();
    stage.lose_answer(&stage.notify().key("a"));
    stage.lose_answer(&stage.notify().key("b"));
    let verdict = |query: &str| {
        let audit = stage.control.get(&format!("/audit?{query}")).data();
        let findings = audit["findings"].as_array().unwrap().iter();
        json!([
            audit["ok"],
            findings.map(|finding| json!([finding["code"], finding["severity"]])).collect::<Value>()
        ])
    };

    let both = json!([false, [["key_changed_on_retry", "error"], ["never_retried", "warning"]]]);
    assert_eq!(verdict("ignore="), both);
    assert_eq!(verdict("ignore=key_changed_on_retry"), json!([false, [["never_retried", "warning"]]]));
    assert_eq!(verdict("ignore=never_retried,key_changed_on_retry"), json!([true, []]));
    stage.control.get("/audit?ignore=never_retried,typo").expect_invalid(&["ignore"]);
}

#[test]
fn a_fault_that_is_still_armed_is_found() {
    let stage = Stage::new();
    stage.arm(json!({"kind": "error_before", "status": 500, "times": 2}));
    stage.get("/workspace").expect(500);
    assert_eq!(stage.findings(), ["fault_never_fired"]);

    stage.get("/workspace").expect(500);
    assert_eq!(stage.findings(), CLEAN);
}

#[test]
fn a_client_that_keeps_its_key_and_backs_off_is_clean_under_every_fault() {
    let faults = [
        json!({"kind": "drop_request", "times": 2}),
        json!({"kind": "drop_response", "times": 2}),
        json!({"kind": "cut_response", "times": 2}),
        json!({"kind": "delay_response", "seconds": 100}),
        json!({"kind": "hold", "seconds": 5}),
        json!({"kind": "error_before", "status": 429, "seconds": 2}),
        json!({"kind": "error_before", "status": 409}),
        json!({"kind": "error_before"}),
        json!({"kind": "error_after", "times": 2}),
    ];
    at_once(faults.len(), |at| {
        let stage = Stage::new();
        stage.control.patch("", json!({"idempotency_wait_seconds": 0.5})).send().expect(200);
        let add = stage.notify().key("k");
        stage.arm(faults[at].clone());
        // The client gives up on its first attempt, whatever becomes of it.
        let _pending = add.on_socket();
        eventually("the fault fires", || {
            stage.control.all("/faults").iter().all(|fault| fault["fired"] == 1)
        });
        eventually("it is held or over", || faults[at]["kind"] == "hold" || stage.requests().len() == 2);
        let is_done = |attempt: u32| {
            std::thread::sleep(Duration::from_secs(2_u64.pow(attempt)));
            add.try_send().is_ok_and(|reply| reply.status == 201)
        };
        assert!((1..5).any(is_done));
        assert_eq!(stage.findings(), CLEAN, "{}", faults[at]);
        assert_eq!(stage.rows("notifications"), 1);
    });
}
