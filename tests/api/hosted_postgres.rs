//! Databases as hosts set them up: their grants, their URLs and their poolers.

use std::fs::{self, Permissions};
use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::UnixStream;
use std::process::{Child, Command, Stdio};
use std::thread;

use nix::unistd::geteuid;
use tempfile::TempDir;

use crate::harness::*;
use crate::program::{printed, program_on, refused};

fn shown(database: &Database, sql: &str) -> String {
    database.session().run(sql).remove(0)
}

fn socket_folder() -> String {
    shown(Database::shared(), "SHOW unix_socket_directories")
}

fn assert_serves(database: &Database) {
    let server = Server::start(database, &[]);
    let import = Workspace::on(&server).post("/locations/import", point(-0.1, 51.5)).key("first");
    assert_eq!(import.send().data()["created"], 1);
    assert!(import.send().is_replay());
}

#[test]
fn other_roles_can_use_none_of_its_tables_and_keep_the_owners_other_ones() {
    let database = Database::empty();
    let mut session = database.session();
    session.run(
        r#"CREATE ROLE host_owner LOGIN; CREATE ROLE "Anon" BYPASSRLS; GRANT ALL ON SCHEMA public TO host_owner;
           SET ROLE host_owner; ALTER DEFAULT PRIVILEGES IN SCHEMA public GRANT ALL ON TABLES TO "Anon";
           CREATE TABLE theirs ()"#,
    );
    let open_tables = "SELECT relname::text FROM pg_class
                       WHERE relnamespace = 'public'::regnamespace AND relkind IN ('r', 'p', 'v', 'm')
                       AND has_table_privilege('Anon', oid, 'SELECT, INSERT, UPDATE, DELETE, TRUNCATE')";
    let as_owner = Database { url: format!("{}&user=host_owner", database.url) };

    assert_serves(&as_owner);
    assert_eq!(session.run(open_tables), ["theirs"]);

    // As version 1 left them, or as a restored dump has them.
    session.run(r#"GRANT ALL ON ALL TABLES IN SCHEMA public TO PUBLIC, "Anon""#);
    at_once(3, |_| printed(program_on(&as_owner).arg("token")));
    assert_eq!(session.run(open_tables), ["theirs"]);
}

#[test]
fn a_url_may_name_its_socket_in_a_parameter_or_leave_it_to_the_environment() {
    let folder = socket_folder();
    let name = shown(&Database::empty(), "SELECT current_database()::text");
    for (url, default_host) in [
        (format!("postgresql://bubbl@/{name}?host={folder}"), "/nowhere"),
        (format!("postgresql://bubbl:p%40ss@:5432/{name}?sslmode=disable&host={folder}"), "/nowhere"),
        (format!("postgresql:///{name}?user=bubbl&host={folder}"), "/nowhere"),
        (format!("postgresql://bubbl@/{name}"), &folder),
    ] {
        printed(program_on(&Database { url }).arg("admin-token").env("PGHOST", default_host));
    }
}

/// Through a proxy that spoils the value, so that Postgres refuses it as it does on Windows.
#[test]
fn a_postgres_that_cannot_watch_its_clients_will_do() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let name = shown(&Database::empty(), "SELECT current_database()::text");
    let url = format!("postgres://bubbl@{}/{name}?sslmode=disable", listener.local_addr().unwrap());
    let socket = format!("{}/.s.PGSQL.5432", socket_folder());
    let (note, spoiled) = std::sync::mpsc::channel();
    thread::spawn(move || {
        for mut client in listener.incoming().map(Result::unwrap) {
            let mut postgres = UnixStream::connect(&socket).unwrap();
            let mut answers = postgres.try_clone().unwrap();
            let mut back = client.try_clone().unwrap();
            let note = note.clone();
            thread::spawn(move || io::copy(&mut answers, &mut back));
            thread::spawn(move || {
                let setting = b"client_connection_check_interval = '";
                let mut bytes = [0; 8192];
                while let Ok(length @ 1..) = client.read(&mut bytes) {
                    if let Some(at) = bytes[..length].windows(setting.len()).position(|text| text == setting)
                    {
                        bytes[at + setting.len()] = b'x';
                        note.send(()).ok();
                    }
                    postgres.write_all(&bytes[..length]).ok();
                }
                postgres.shutdown(Shutdown::Both)
            });
        }
    });

    assert_serves(&Database { url });

    assert_eq!(spoiled.try_iter().count(), 1);
}

struct PgBouncer {
    process: Child,
    database: Database,
    _folder: TempDir,
}

impl PgBouncer {
    fn start(settings: &str) -> Self {
        let folder = tempfile::tempdir_in("/tmp").unwrap();
        fs::set_permissions(&folder, Permissions::from_mode(0o755)).unwrap();
        let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
        let name = shown(&Database::empty(), "SELECT current_database()::text");
        let host = socket_folder();
        let file = folder.path().join("pgbouncer.ini");
        let ini = format!(
            "[databases]\napp = host={host} dbname={name} user=bubbl\n[pgbouncer]\n\
             listen_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\nauth_type = any\n{settings}"
        );
        fs::write(&file, ini).unwrap();
        let mut command = Command::new("pgbouncer");
        command.env("PATH", format!("{}:/usr/sbin", std::env::var("PATH").unwrap()));
        if geteuid().is_root() {
            command.args(["--user", "postgres"]);
        }
        let process = command.arg(file).stderr(Stdio::null()).spawn().unwrap();
        eventually("PgBouncer listens", || TcpStream::connect(("127.0.0.1", port)).is_ok());
        let database = Database { url: format!("postgres://bubbl@127.0.0.1:{port}/app") };
        Self { process, database, _folder: folder }
    }
}

impl Drop for PgBouncer {
    fn drop(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
    }
}

#[test]
#[ignore = "needs pgbouncer"]
fn pgbouncer_works_as_installed_and_is_named_when_it_shares_sessions() {
    let pooler = PgBouncer::start("");
    assert_serves(&pooler.database);
    // These sessions have had a user before.
    assert_serves(&pooler.database);

    for settings in [
        "pool_mode = transaction",
        "pool_mode = transaction\nserver_round_robin = 1",
        "pool_mode = statement",
    ] {
        let pooler = PgBouncer::start(settings);
        for _ in 0..3 {
            let complaint = refused(program_on(&pooler.database).arg("token"));
            assert!(complaint.contains("transaction mode") && complaint.contains("PgBouncer"), "{complaint}");
        }
    }
}
