//! The commands and their settings, on a database that is given.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};

use crate::harness::*;

const FIXED_TOKEN: &str = "a-token-fixed-before-the-start";

/// What a command that succeeds prints, less the last line break.
#[track_caller]
pub fn printed(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap().trim_end_matches('\n').to_owned()
}

/// The complaint of a command that fails.
#[track_caller]
pub fn refused(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(!output.status.success() && output.stdout.is_empty(), "{output:?}");
    String::from_utf8(output.stderr).unwrap()
}

/// By another process, since a file that a forking thread of this one has open cannot be run.
pub fn write_script(path: &Path, script: &str) {
    let write = r#"printf '#!/bin/sh\n%s\n' "$1" >"$0" && chmod 755 "$0""#;
    printed(Command::new("sh").args(["-c", write]).arg(path).arg(script));
}

pub fn program_on(database: &Database) -> Command {
    let mut command = program();
    command.env("DATABASE_URL", &database.url);
    command
}

fn workspace_of(server: &Server, token: &str) -> Reply {
    server.anonymous().with_token(token).get("/platform/v1/workspace")
}

#[test]
fn the_token_command_makes_the_named_workspace_once() {
    let server = Server::shared();
    let token = || printed(program_on(&server.database).args(["token", "--workspace", "from the shell"]));

    let [first, second] = [token(), token()].map(|token| workspace_of(server, &token).data());

    assert_eq!(first["name"], "from the shell");
    assert_eq!(first["id"], second["id"]);
}

#[test]
fn processes_that_start_together_migrate_once_and_agree_on_their_secrets() {
    let database = Database::empty();
    let mut in_the_way = database.session();
    in_the_way.run("BEGIN; CREATE TABLE _sqlx_migrations ()");
    let settings = [("BUBBL_ADMIN_TOKEN", ""), ("BUBBL_DEFAULT_API_TOKEN", FIXED_TOKEN)];

    let servers = std::thread::scope(|scope| {
        let servers = scope.spawn(|| at_once(4, |_| Server::start(&database, &settings)));
        in_the_way.wait_until_blocking(4);
        drop(in_the_way);
        servers.join().unwrap()
    });

    let [token, admin_token] =
        ["token", "admin-token"].map(|command| printed(program_on(&database).arg(command)));
    for server in &servers {
        assert_eq!(workspace_of(server, &token).id(), workspace_of(server, FIXED_TOKEN).id());
        assert_eq!(server.admin().with_token(&admin_token).all("/workspaces").len(), 1);
        assert!(!server.log().contains(&admin_token));
    }
}

#[test]
fn a_new_signing_secret_ends_the_old_tokens() {
    let database = Database::empty();
    let old = "o".repeat(32);
    let new = "n".repeat(32);
    let token = |secret| printed(program_on(&database).args(["token", "--jwt-secret", secret]));

    let server = Server::start(&database, &[("BUBBL_JWT_SECRET", &new)]);

    workspace_of(&server, &token(&new)).expect(200);
    workspace_of(&server, &token(&old)).expect_error(401, "unauthenticated");
}

#[test]
fn a_token_command_refuses_to_go_without_a_secret_that_the_server_was_given() {
    let database = Database::empty();
    let commands = [("token", "BUBBL_JWT_SECRET"), ("admin-token", "BUBBL_ADMIN_TOKEN")];

    drop(Server::start(&database, &[("BUBBL_JWT_SECRET", &"s".repeat(32))]));
    for (command, secret) in commands {
        assert!(refused(program_on(&database).arg(command)).contains(secret));
    }

    let server = Server::start(&database, &[("BUBBL_ADMIN_TOKEN", "")]);
    let [token, admin_token] = commands.map(|(command, _)| printed(program_on(&database).arg(command)));
    workspace_of(&server, &token).expect(200);
    server.admin().with_token(&admin_token).get("/workspaces").expect(200);
}

#[test]
fn a_database_that_cannot_be_used_is_refused_with_its_cause_once() {
    let missing = Database { url: format!("{}&dbname=missing", Database::shared().url) };
    let complaint = refused(program_on(&missing).arg("token"));
    assert!(complaint.ends_with("if it is set): database \"missing\" does not exist\n"), "{complaint}");

    let newer = Database::empty();
    printed(program_on(&newer).arg("token"));
    newer.session().run("INSERT INTO _sqlx_migrations VALUES (9999, 'later', now(), true, '', 0)");
    assert!(refused(program_on(&newer).arg("token")).contains("a newer bubbl-server"));
}

#[test]
fn a_short_secret_is_refused_by_name_and_not_shown() {
    for (name, least) in [
        ("BUBBL_ADMIN_TOKEN", 16),
        ("BUBBL_JWT_SECRET", 32),
        ("BUBBL_DEFAULT_API_TOKEN", 16),
        ("BUBBL_DEFAULT_SDK_KEY", 16),
    ] {
        let complaint = refused(program().arg("openapi").env(name, "x".repeat(least - 1)));
        assert!(complaint.contains(&format!("{name} needs at least {least}")), "{complaint}");
        assert!(!complaint.contains("xxx"));
        printed(program().arg("openapi").env(name, "x".repeat(least)));
    }
}

#[test]
fn a_bad_setting_is_refused_by_name() {
    let taken = &*Server::shared().address;
    let no_such_database = format!("{}&dbname=missing", Database::shared().url);
    for (settings, named) in [
        (&[("BUBBL_DB_POOL_SIZE", "0")][..], "--db-pool-size"),
        (&[("BUBBL_SHARED_RATE_LIMITS", "perhaps")], "--shared-rate-limits"),
        (&[("BUBBL_ADMIN_TOKEN", FIXED_TOKEN), ("BUBBL_DEFAULT_API_TOKEN", FIXED_TOKEN)], "must differ"),
        (&[("DATABASE_URL", &no_such_database)], "DATABASE_URL"),
        (&[("DATABASE_URL", "host=localhost dbname=bubbl")], "not of the form postgres://"),
        (&[("BUBBL_PUBLIC_URL", "staging.example.com:8080")], "--public-url"),
        (&[("BUBBL_PUBLIC_URL", "https://staging.example.com/?a=b")], "--public-url"),
        (&[("BUBBL_TLS_CERT", "cert.pem")], "both BUBBL_TLS_CERT and BUBBL_TLS_KEY"),
        (&[], "BUBBL_LISTEN"),
    ] {
        let mut command = program_on(Database::shared());
        let complaint = refused(command.env("BUBBL_LISTEN", taken).envs(settings.iter().copied()));
        assert!(complaint.contains(named), "{complaint}");
    }
}

#[test]
fn a_flag_beats_its_variable_and_an_empty_variable_is_unset() {
    let admin_token = |arguments: &[&str]| {
        let settings =
            [("BUBBL_ADMIN_TOKEN", ADMIN_TOKEN), ("BUBBL_DB_POOL_SIZE", ""), ("BUBBL_JWT_SECRET", "")];
        printed(program_on(Database::shared()).arg("admin-token").args(arguments).envs(settings))
    };

    assert_eq!(admin_token(&[]), ADMIN_TOKEN);
    assert_eq!(admin_token(&["--admin-token", FIXED_TOKEN]), FIXED_TOKEN);
}

#[test]
fn health_succeeds_only_while_the_server_answers() {
    let server = Server::start(Database::shared(), &[]);
    let health = || {
        let mut command = program();
        command.args(["health", "--listen", &server.address]);
        command
    };
    assert_eq!(printed(&mut health()), "");

    server.kill();

    assert!(refused(&mut health()).contains("no server answers"));
}

pub fn greeting<'a>(settings: impl IntoIterator<Item = (&'a str, &'a str)>) -> String {
    let mut command = program_on(Database::shared());
    command.envs([("BUBBL_LISTEN", "127.0.0.1:0"), ("BUBBL_ADMIN_TOKEN", ADMIN_TOKEN)]).envs(settings);
    let mut server = command.stdout(Stdio::piped()).spawn().unwrap();
    let mut greeting = String::new();
    let mut output = BufReader::new(server.stdout.take().unwrap());
    while !greeting.contains("curl") && output.read_line(&mut greeting).unwrap() > 0 {}
    server.kill().unwrap();
    server.wait().unwrap();
    greeting
}

#[test]
fn the_greeting_and_the_console_show_the_public_url() {
    let settings = [("BUBBL_PUBLIC_URL", "https://staging.example.com/bubbl/")];

    let greeting = greeting(settings);
    let (first_line, rest) = greeting.split_once('\n').unwrap();
    assert!(
        first_line.contains("listening on http://127.0.0.1:") && !rest.contains("127.0.0.1"),
        "{greeting}"
    );
    assert!(rest.contains("curl https://staging.example.com/bubbl/platform/v1/workspace"), "{greeting}");

    let server = Server::start(Database::shared(), &settings);
    let sign_in = server.anonymous().post("/console/api/session", json!({"admin_token": ADMIN_TOKEN}));
    let signed_in = sign_in.header("Sec-Fetch-Site", "same-origin").send().expect(204);
    let cookie = signed_in.header("set-cookie").unwrap().split(';').next().unwrap();
    let described = server.anonymous().request("GET", "/console/api/server").header("Cookie", cookie).send();
    assert_eq!(described.data()["public_url"], "https://staging.example.com/bubbl");
}
