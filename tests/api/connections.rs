//! What real clients do with a connection, and what happens when there are many.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::process::Command;
use std::thread::sleep;
use std::time::Duration;

use nix::sys::signal::Signal;
use socket2::{Domain, Socket, Type};

use crate::harness::*;

const HEALTH: &[u8] = b"GET /healthz HTTP/1.1\r\nHost: test\r\n\r\n";

fn ask(socket: &TcpStream, request: &[u8]) -> Reply {
    let mut socket = socket.try_clone().unwrap();
    socket.write_all(request).unwrap();
    read_reply(socket).unwrap()
}

/// Under the shell's `ulimit`, with these options.
fn server_limited_by(options: &str) -> Server {
    let mut shell = Command::new("sh");
    shell.env_clear().args(["-c", &format!(r#"ulimit {options} && exec "$0""#)]).arg(program().get_program());
    Server::start_as(shell, Database::shared(), &[])
}

/// Its export is 3 MB, which is more than the buffers on the way can hold.
fn large_workspace() -> Workspace {
    let workspace = Workspace::new();
    let table = format!("lat,lon,note\n{}", format!("51.5,-0.1,{}\n", "x".repeat(1000)).repeat(3000));
    workspace.request("POST", "/locations/import").body("text/csv", table).send().expect(200);
    workspace
}

/// Returns once the answer has begun.
fn start_export(workspace: &Workspace) -> TcpStream {
    let socket = Socket::new(Domain::IPV4, Type::STREAM, None).unwrap();
    socket.set_recv_buffer_size(64 << 10).unwrap();
    socket.connect(&workspace.address.parse::<std::net::SocketAddr>().unwrap().into()).unwrap();
    let mut socket = TcpStream::from(socket);
    socket
        .write_all(&workspace.request("GET", "/locations/export").header("Connection", "close").bytes())
        .unwrap();
    socket.read_exact(&mut [0]).unwrap();
    socket
}

fn ends_whole(mut export: TcpStream) -> bool {
    let mut rest = Vec::new();
    export.read_to_end(&mut rest).is_ok() && rest.ends_with(b"\r\n0\r\n\r\n")
}

#[test]
fn an_offer_to_upgrade_is_passed_over_and_the_answer_says_that_the_connection_closes() {
    let workspace = Workspace::new();
    for (request, protocol, status) in [
        (workspace.post("/campaigns", json!({"name": "From Java"})), "h2c", 201),
        (workspace.request("GET", "/campaigns"), "h2c", 200),
        (workspace.request("GET", "/campaigns"), "websocket", 200),
    ] {
        let request = request.header("Connection", "Upgrade, HTTP2-Settings").header("Upgrade", protocol);
        let reply = read_reply(request.on_socket()).unwrap().expect(status);
        assert_eq!(reply.header("connection"), Some("close"));
    }
}

#[test]
fn a_new_connection_may_idle_for_longer_than_a_request_may_take_over_its_headers() {
    let idle = TcpStream::connect(&Server::shared().address).unwrap();
    let slow = TcpStream::connect(&Server::shared().address).unwrap();

    ask(&slow, &HEALTH[..10]).expect(408);

    ask(&idle, HEALTH).expect(200);
}

#[test]
fn a_client_that_stops_reading_is_let_go_and_one_that_reads_slowly_is_not() {
    let server = Server::start(Database::shared(), &[]);
    let workspace = large_workspace().through(&server);
    let mut slow = start_export(&workspace);
    slow.read_exact(&mut [0; 100_000]).unwrap();
    let stopped = start_export(&workspace);

    eventually("a client is let go", || {
        slow.read_exact(&mut [0; 500]).unwrap();
        server.log().contains("stopped reading")
    });

    assert!(!ends_whole(stopped));
    assert!(ends_whole(slow));
}

#[test]
fn sigterm_waits_for_an_answer_that_is_streaming_and_not_for_an_idle_connection() {
    let server = Server::start(Database::shared(), &[]);
    let export = start_export(&large_workspace().through(&server));
    let _idle = TcpStream::connect(&server.address).unwrap();

    server.signal(Signal::SIGTERM);
    // Longer than answers get once no request is running.
    sleep(Duration::from_secs(7));

    server.anonymous().get("/readyz").expect(503);
    assert!(ends_whole(export));
    assert!(server.wait().success());
}

#[test]
fn at_the_limit_of_open_files_only_new_connections_wait() {
    let server = server_limited_by("-n 160");
    let workspace = Workspace::on(&server);
    let early = TcpStream::connect(&server.address).unwrap();
    ask(&early, HEALTH).expect(200);
    let mut lock = workspace.block_commits();
    let running = workspace.post("/campaigns", json!({"name": "Running"})).on_socket();
    lock.wait_until_blocking(1);

    let mut crowd: Vec<_> = (0..170).map(|_| TcpStream::connect(&server.address).unwrap()).collect();
    // It needs a file to spool to, and one more connection to Postgres.
    let table = format!("lat,lon\n{}", "51.5,-0.1\n".repeat(7000));
    let import = workspace.request("POST", "/locations/import?dry_run=true").body("text/csv", table);
    ask(&early, &import.bytes()).expect(200);
    drop(lock);
    read_reply(running).unwrap().expect(201);

    let last = crowd.pop().unwrap();
    drop(crowd);
    ask(&last, HEALTH).expect(200);
}

#[cfg(target_os = "linux")]
#[test]
fn a_low_soft_limit_is_raised_and_a_burst_of_connections_waits_in_the_backlog() {
    let server = server_limited_by("-Sn 100");
    let address = server.address.parse().unwrap();

    // With nobody to accept them, one beyond the backlog would never connect.
    server.signal(Signal::SIGSTOP);
    let burst: Vec<_> =
        (0..200).map(|_| TcpStream::connect_timeout(&address, Duration::from_secs(30)).unwrap()).collect();
    server.signal(Signal::SIGCONT);

    for socket in &burst {
        ask(socket, HEALTH).expect(200);
    }
}
