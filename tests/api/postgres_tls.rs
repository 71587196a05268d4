//! A hosted database: over TCP, with TLS, a password, and a role that is no superuser.

use std::fs;
use std::net::TcpListener;
use std::os::unix::fs::MetadataExt;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

use crate::harness::*;
use crate::program::{printed, refused};

struct HostedPostgres {
    process: Child,
    port: u16,
    folder: PathBuf,
    _files: OwnPostgres,
}

impl HostedPostgres {
    /// Its certificate names `localhost`, and is signed by `trusted.crt` and not by `other.crt`.
    fn start() -> Self {
        let mut files = OwnPostgres::new();
        let mut session = files.database.session();
        let bin = Database::programs();
        session.run("CREATE ROLE app LOGIN PASSWORD 'app-password'");
        session.run("CREATE DATABASE app OWNER app");
        files.stop_at_once();

        let folder = files.cluster();
        let owner = folder.metadata().unwrap();
        let as_owner = |program: PathBuf, arguments: &str| {
            let mut command = Command::new(program);
            command.uid(owner.uid()).gid(owner.gid()).current_dir(&folder).args(arguments.split_whitespace());
            command.env("LC_ALL", "C").stderr(Stdio::null()).spawn().unwrap()
        };
        let signed = "-CA trusted.crt -CAkey trusted.key -addext basicConstraints=CA:FALSE \
                      -addext subjectAltName=DNS:localhost";
        for (name, options) in [("trusted", ""), ("other", ""), ("server", signed)] {
            let new_key = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes";
            let arguments =
                format!("{new_key} -subj /CN={name} -keyout {name}.key -out {name}.crt {options}");
            assert!(as_owner("openssl".into(), &arguments).wait().unwrap().success(), "openssl {arguments}");
        }
        fs::write(folder.join("pg_hba.conf"), "local all all trust\nhostssl app app all scram-sha-256\n")
            .unwrap();
        let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
        let process = as_owner(
            bin.join("postgres"),
            &format!("-D . -k {} -h 127.0.0.1 -p {port} -l", folder.display()),
        );
        let postgres = Self { process, port, folder, _files: files };
        eventually("Postgres is ready", || {
            fs::read_to_string(postgres.folder.join("postmaster.pid"))
                .is_ok_and(|file| file.contains("ready"))
        });
        postgres
    }

    fn url(&self, host: &str, mode: &str, authority: &str) -> String {
        let port = self.port;
        let authority = self.folder.join(authority);
        format!(
            "postgres://app:app-password@{host}:{port}/app?sslmode={mode}&sslrootcert={}",
            authority.display()
        )
    }
}

impl Drop for HostedPostgres {
    fn drop(&mut self) {
        kill(Pid::from_raw(self.process.id() as i32), Signal::SIGQUIT).ok();
        self.process.wait().ok();
    }
}

#[test]
fn verify_full_serves_over_tls_and_refuses_a_wrong_name_or_authority() {
    let postgres = HostedPostgres::start();
    let database = Database { url: postgres.url("localhost", "verify-full", "trusted.crt") };
    let server = Server::start(&database, &[]);
    let table = format!("lat,lon\n{}", "51.5,-0.1\n".repeat(2000));
    let import = Workspace::on(&server).request("POST", "/locations/import").body("text/csv", table).key("k");
    assert_eq!(import.send().data()["created"], 2000);
    assert!(import.send().is_replay());
    let encrypted = "SELECT DISTINCT ssl FROM pg_stat_ssl JOIN pg_stat_activity USING (pid)
                     WHERE application_name = 'bubbl-server'";
    assert_eq!(database.session().run(encrypted), ["t"]);

    for (url, cause) in [
        (postgres.url("127.0.0.1", "verify-full", "trusted.crt"), "not valid for name"),
        (postgres.url("localhost", "verify-full", "other.crt"), "UnknownIssuer"),
        (postgres.url("localhost", "disable", "trusted.crt"), "no encryption"),
    ] {
        let output = program().arg("admin-token").env("DATABASE_URL", url).output().unwrap();
        let error = String::from_utf8(output.stderr).unwrap();
        assert!(
            !output.status.success() && error.contains(cause) && !error.contains("app-password"),
            "{error}"
        );
    }
}

#[test]
fn sslrootcert_system_checks_the_name_against_the_systems_authorities() {
    let postgres = HostedPostgres::start();
    let token = |host: &str, authority: &str| {
        let url = format!("postgres://app:app-password@{host}:{}/app?sslrootcert=system", postgres.port);
        let mut command = program();
        command.arg("token").env("DATABASE_URL", url).env("SSL_CERT_FILE", postgres.folder.join(authority));
        command
    };

    printed(&mut token("localhost", "trusted.crt"));
    assert!(refused(&mut token("localhost", "other.crt")).contains("UnknownIssuer"));
    assert!(refused(&mut token("127.0.0.1", "trusted.crt")).contains("not valid for name"));
}
