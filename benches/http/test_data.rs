//! What a test suite does between its tests, at the usual size and at ten times that.

use std::process::Command;
use std::time::Instant;

use serde_json::{Value, json};

use crate::extremes::{offer, stores};
use crate::files;
use crate::report::{median, milliseconds, ratio, row, table};
use crate::server::{ADMIN_TOKEN, Stack, control, run_sql};

const ROUNDS: usize = 15;

pub fn run() {
    let columns = [
        "Stores, campaigns",
        "Copy",
        "`CREATE DATABASE ... TEMPLATE`",
        "Ratio",
        "Reset `from`",
        "Take a snapshot",
        "Load one",
    ];
    table("Known data", &columns);
    known_data(500, 10);
    known_data(5000, 100);
    table("Check", &["Requests in the job", "Runs", "Time"]);
    check(6);
    check(200);
}

fn known_data(locations: usize, campaigns: usize) {
    let stack = Stack::start();
    let connection = &mut stack.server.connect();
    let source = stores(&stack, connection, locations, files::point);
    (0..campaigns).for_each(|_| drop(offer(connection, &source, &["stores".into()])));
    let from = json!({"from": source.id});
    let snapshot = snapshot_of(&stack, &source.id);
    let template = template_of(&stack);

    let target = stack.server.workspace();
    let requests = [
        control("POST", "/workspaces", &from),
        target.control("POST", "/reset", &from),
        source.control("GET", "/snapshot", &Value::Null),
        target.control("PUT", "/snapshot", &snapshot),
    ];
    let mut seconds = [(); 4].map(|()| Vec::new());
    let mut peer = Vec::new();
    for round in 0..ROUNDS {
        for (request, seconds) in requests.iter().zip(&mut seconds) {
            seconds.push(connection.time(request).0);
        }
        peer.push(stack.time_sql(&format!("CREATE DATABASE copy_{round} TEMPLATE {template}")));
    }
    let [copy, reset, take, load] = seconds.map(|seconds| median(&seconds));
    let peer = median(&peer);
    let [copy_time, peer_time, reset, take, load] = [copy, peer, reset, take, load].map(milliseconds);
    row(&[
        &format!("{locations}, {campaigns}"),
        &copy_time,
        &peer_time,
        &ratio(Some(copy), Some(peer)),
        &reset,
        &take,
        &load,
    ]);
}

fn snapshot_of(stack: &Stack, workspace: &str) -> Value {
    let request =
        ureq::get(format!("http://{}/control/v1/workspaces/{workspace}/snapshot", stack.server.address));
    let mut answer = request.header("Authorization", format!("Bearer {}", ADMIN_TOKEN)).call().unwrap();
    serde_json::from_reader(answer.body_mut().as_reader()).unwrap()
}

/// A database with the server's tables and rows as they are now, since one in use cannot be a template.
fn template_of(stack: &Stack) -> &'static str {
    stack.sql("CREATE DATABASE known");
    let dump = Command::new("pg_dump").args(["--inserts", stack.postgres.url()]).output().unwrap();
    let dump = String::from_utf8(dump.stdout).unwrap();
    // Lines that begin with a backslash are psql's own.
    let statements: Vec<_> = dump.lines().filter(|line| !line.starts_with('\\')).collect();
    run_sql(&stack.url_of("known"), &statements.join("\n")).unwrap();
    "known"
}

fn check(requests: usize) {
    let folder = tempfile::tempdir().unwrap();
    let report = folder.path().join("report.json");
    let mut command = Command::new(env!("CARGO_BIN_EXE_bubbl-server"));
    command.arg("check").arg("--report").arg(&report);
    command.args([
        "--",
        "python3",
        "-S",
        concat!(env!("CARGO_MANIFEST_DIR"), "/benches/http/job.py"),
        &requests.to_string(),
    ]);
    let started = Instant::now();
    let output = command.output().unwrap();
    let seconds = started.elapsed().as_secs_f64();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stdout));
    let report: Value = serde_json::from_slice(&std::fs::read(report).unwrap()).unwrap();
    row(&[&requests.to_string(), &report["runs"].to_string(), &format!("{seconds:.1} s")]);
}
