//! The program with no `DATABASE_URL`.

use std::fs::{self, Permissions};
use std::io::{BufRead, BufReader};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use nix::sys::signal::{Signal, kill, killpg};
use nix::unistd::{Pid, User, geteuid};
use tempfile::TempDir;

use crate::harness::*;
use crate::program::{printed, refused, write_script};

/// A data folder, inside a temporary folder that every user can write to.
struct Folder {
    data: PathBuf,
    parent: TempDir,
}

impl Folder {
    fn named(name: &str) -> Self {
        let parent = tempfile::tempdir_in("/tmp").unwrap();
        fs::set_permissions(parent.path(), Permissions::from_mode(0o777)).unwrap();
        Self { data: parent.path().join(name), parent }
    }

    fn program(&self) -> Command {
        let mut command = program();
        command.env("BUBBL_DATA_DIR", &self.data).env("BUBBL_LISTEN", "127.0.0.1:0");
        command
    }

    fn database(&self) -> Database {
        Database { url: fs::read_to_string(self.data.join("database-url")).unwrap() }
    }

    fn postmaster(&self) -> Pid {
        let file = fs::read_to_string(self.data.join("postgres/postmaster.pid")).unwrap();
        Pid::from_raw(file.lines().next().unwrap().parse().unwrap())
    }

    /// Makes shell scripts, and gives their folder.
    fn scripts(&self, scripts: &[(&str, &str)]) -> PathBuf {
        let bin = self.parent.path().join("bin");
        fs::create_dir_all(&bin).unwrap();
        scripts.iter().for_each(|(name, script)| write_script(&bin.join(name), script));
        bin
    }

    /// Postgres removes this file as the last step of a clean stop.
    fn postgres_is_running(&self) -> bool {
        self.data.join("postgres/postmaster.pid").exists()
    }
}

/// A server in a process group of its own, as a shell would start it.
struct Running {
    process: Child,
    address: String,
}

impl Running {
    fn start(mut command: Command) -> Self {
        let mut process =
            command.env("BUBBL_LOG_LEVEL", "warn").process_group(0).stdout(Stdio::piped()).spawn().unwrap();
        let greeting = BufReader::new(process.stdout.take().unwrap()).lines().next();
        let address = greeting.expect("the server starts").unwrap().split_once("http://").unwrap().1.into();
        Self { process, address }
    }

    fn id(&self) -> Pid {
        Pid::from_raw(self.process.id() as i32)
    }

    fn create_campaign(&self, token: &str) -> Reply {
        let client = Client::new(&self.address, "/platform/v1", Some(token));
        client.post("/campaigns", json!({"name": "Spring"})).key("spring").send().expect(201)
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        if self.process.try_wait().unwrap().is_none() {
            kill(self.id(), Signal::SIGTERM).unwrap();
            self.process.wait().unwrap();
        }
    }
}

#[test]
fn data_tokens_and_keys_survive_ctrl_c_and_kill_9() {
    let folder = Folder::named("it's \"my\" data");
    let mut server = Running::start(folder.program());
    let token = printed(folder.program().arg("token"));
    let first = server.create_campaign(&token);

    killpg(server.id(), Signal::SIGINT).unwrap();
    assert!(server.process.wait().unwrap().success());
    assert!(!folder.postgres_is_running());
    let mut server = Running::start(folder.program());
    assert_eq!(server.create_campaign(&token).body, first.body);

    server.process.kill().unwrap();
    let mut server = Running::start(folder.program());
    assert_eq!(server.create_campaign(&token).body, first.body);

    server.process.kill().unwrap();
    eventually("Postgres follows its killed server", || !folder.postgres_is_running());
}

#[test]
fn it_is_durable_private_and_refuses_a_second_server() {
    let folder = Folder::named("data");
    let server = Running::start(folder.program());

    let mut session = folder.database().session();
    let shown = ["fsync", "synchronous_commit", "server_encoding", "listen_addresses"]
        .map(|setting| session.run(&format!("SHOW {setting}")).remove(0));
    assert_eq!(shown, ["on", "on", "UTF8", ""]);
    let socket_folder = session.run("SHOW unix_socket_directories").remove(0);
    assert_eq!(Path::new(&socket_folder).metadata().unwrap().mode() & 0o777, 0o700);

    assert!(refused(&mut folder.program()).contains("another bubbl-server is already using"));
    Client::new(&server.address, "", None).get("/readyz").expect(200);
}

#[test]
fn token_commands_work_beside_a_starting_server_and_without_one() {
    let folder = Folder::named(&"too long for a socket, ".repeat(6));
    let (server, mut tokens) = std::thread::scope(|scope| {
        let server = scope.spawn(|| Running::start(folder.program()));
        let tokens = at_once(3, |_| printed(folder.program().arg("token")));
        (server.join().unwrap(), tokens)
    });
    drop(server);

    tokens.push(printed(folder.program().arg("token")));
    let admin_token = printed(folder.program().arg("admin-token"));
    assert!(!folder.postgres_is_running());

    let server = Running::start(folder.program());
    let replays: Vec<bool> = tokens.iter().map(|token| server.create_campaign(token).is_replay()).collect();
    assert_eq!(replays, [false, true, true, true]);
    Client::new(&server.address, "/control/v1", Some(&admin_token)).get("/workspaces").expect(200);
}

/// Under root the other tests cover root, and this one becomes `nobody`.
#[test]
fn an_ordinary_user_needs_no_setting_at_all() {
    let home = Folder::named("unused").parent;
    // The build folder may be closed to other users.
    let binary = home.path().join("bubbl-server");
    printed(Command::new("cp").arg(program().get_program()).arg(&binary));
    let user = geteuid().is_root().then(|| User::from_name("nobody").unwrap().unwrap());
    // Or else a machine with no Postgres would download one more, into this home folder.
    let path = format!("{}:{}", Database::programs().display(), std::env::var("PATH").unwrap());
    let as_user = |arguments: &[&str]| {
        let mut command = Command::new(&binary);
        command.args(arguments).env_clear().env("HOME", home.path()).env("PATH", &path);
        if let Some(user) = &user {
            command.uid(user.uid.as_raw()).gid(user.gid.as_raw());
        }
        command
    };

    let server = Running::start(as_user(&["--listen", "127.0.0.1:0"]));

    assert!(!server.create_campaign(&printed(&mut as_user(&["token"]))).is_replay());
    let data = if cfg!(target_os = "macos") { "Library/Application Support" } else { ".local/share" };
    assert!(home.path().join(data).join("bubbl-server/postgres/PG_VERSION").exists());
}

#[test]
fn an_interrupted_first_start_is_begun_again() {
    let folder = Folder::named("data");
    fs::create_dir_all(folder.data.join("postgres.unfinished/base")).unwrap();

    printed(folder.program().arg("token"));

    assert!(!folder.data.join("postgres.unfinished").exists());
}

#[test]
fn a_folder_that_cannot_be_used_is_refused_with_the_way_out() {
    let folder = Folder::named("data");
    printed(folder.program().arg("admin-token"));

    fs::write(folder.data.join("postgres/postgresql.conf"), "work_mem = lots").unwrap();
    assert!(refused(&mut folder.program()).contains(r#"invalid value for parameter "work_mem""#));

    fs::write(folder.data.join("postgres/PG_VERSION"), "99\n").unwrap();
    assert!(refused(&mut folder.program()).contains("made by Postgres 99, which is not installed"));

    // Root can still enter, but the user that it runs Postgres as cannot.
    fs::set_permissions(folder.parent.path(), Permissions::from_mode(0o600)).unwrap();
    let complaint = refused(&mut folder.program());
    fs::set_permissions(folder.parent.path(), Permissions::from_mode(0o700)).unwrap();
    assert!(complaint.contains("set BUBBL_DATA_DIR to a folder that"), "{complaint}");
}

#[test]
fn a_postgres_that_dies_is_started_again_as_soon_as_it_can_be_and_the_log_says_why() {
    let folder = Folder::named(&"too long for a socket, ".repeat(6));
    let log_file = folder.parent.path().join("log");
    let log = || fs::read_to_string(&log_file).unwrap();
    let mut command = folder.program();
    command.stderr(fs::File::create(&log_file).unwrap());
    let server = Running::start(command);
    let token = printed(folder.program().arg("token"));
    let first = server.create_campaign(&token);
    let wait_for_recovery = |times: usize| {
        eventually("Postgres is back", || log().matches("Postgres is running again").count() == times);
        eventually("it is ready", || Client::new(&server.address, "", None).get("/readyz").status == 200);
        assert_eq!(server.create_campaign(&token).body, first.body);
    };

    kill(folder.postmaster(), Signal::SIGKILL).unwrap();
    wait_for_recovery(1);
    assert!(log().contains("it was killed (SIGKILL)"), "{}", log());

    let settings = folder.data.join("postgres/postgresql.auto.conf");
    fs::write(&settings, "work_mem = lots").unwrap();
    kill(folder.postmaster(), Signal::SIGQUIT).unwrap();
    eventually("it has tried twice", || log().matches("invalid value for parameter").count() >= 2);
    fs::write(&settings, "").unwrap();
    wait_for_recovery(2);

    drop(server);
    assert!(!folder.postgres_is_running());
}

#[test]
fn its_log_holds_no_value_that_a_client_sent() {
    let folder = Folder::named("data");
    let server = Running::start(folder.program());
    let client = Client::new(&server.address, "/platform/v1", Some(&printed(folder.program().arg("token"))));
    let create = client.post("/campaigns", json!({"name": "unannounced"}));
    create.send().expect(201);
    create.send().expect_invalid(&["name"]);
    // The record's statement has its values in its text.
    folder.database().session().run("ALTER TABLE idempotency_records ADD CHECK (false)");
    client.post("/campaigns", json!({"name": "other"})).key("unannounced").send().expect(500);

    let log = fs::read_to_string(folder.data.join("postgres.log")).unwrap();
    assert!(log.contains("violates check constraint"), "{log}");
    assert!(!log.contains("unannounced") && !log.contains(&const_hex::encode("unannounced")), "{log}");
}

#[test]
fn a_postgres_that_lacks_something_names_the_command_that_mends_it() {
    let no_libxml2 =
        "postgres: error while loading shared libraries: libxml2.so.2: cannot open shared object file";
    let no_openssl = "dyld[71]: Library not loaded: /opt/homebrew/opt/openssl@3/lib/libssl.3.dylib";
    let no_zones = r#"FATAL:  invalid value for parameter "TimeZone": "UTC""#;
    for (manager, complaint, remedy) in [
        ("apt", no_libxml2, "apt install postgresql"),
        ("pacman", no_libxml2, "pacman -S libxml2-legacy"),
        ("brew", no_openssl, "brew install openssl@3"),
        ("dnf", no_zones, "dnf install tzdata"),
    ] {
        let folder = Folder::named("data");
        let postgres = "echo 'postgres (PostgreSQL) 17.12'";
        let initdb = format!("echo '{complaint}' >&2; exit 1");
        let path = folder.scripts(&[(manager, ""), ("postgres", postgres), ("initdb", &initdb)]);

        let message = refused(folder.program().env("PATH", path));

        assert!(message.contains(complaint) && message.ends_with(&format!("{remedy}\n")), "{message}");
    }
}
