//! The release binary with its own Postgres, and default settings but for a quieter log.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Instant;

use bubbl_server::local_postgres::LocalPostgres;
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use serde_json::{Value, json};
use sqlx::{AssertSqlSafe, Connection as _, PgConnection};
use uuid::Uuid;

use crate::client::{self, Connection, block_on};

pub const ADMIN_TOKEN: &str = "the-admin-token-of-the-benchmark";

pub struct Server {
    pub address: String,
    process: Child,
}

impl Server {
    pub fn start(data_dir: &Path) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_bubbl-server"));
        command
            .env_clear()
            .envs(std::env::vars().filter(|(name, _)| !name.starts_with("BUBBL_") && name != "DATABASE_URL"));
        command
            .args([
                "--listen",
                "127.0.0.1:0",
                "--admin-token",
                ADMIN_TOKEN,
                "--log-level",
                "warn",
                "--data-dir",
            ])
            .arg(data_dir);
        let mut process = command.stdout(Stdio::piped()).spawn().unwrap();
        let greeting = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { address: greeting.split_once("http://").unwrap().1.into(), process }
    }

    pub fn connect(&self) -> Connection {
        Connection::open(&self.address).unwrap()
    }

    /// Every limit is on, and too high to be reached.
    pub fn workspace(&self) -> Workspace {
        let names =
            ["requests_per_minute", "imports_per_minute", "device_requests_per_minute", "max_campaigns"];
        let names = names.into_iter().chain([
            "max_published_campaigns",
            "max_notifications_per_campaign",
            "max_locations",
        ]);
        let limits: serde_json::Map<_, _> = names.map(|name| (name.into(), 100_000_000.into())).collect();
        let created = self.connect().call(&control("POST", "/workspaces", &json!({"limits": limits})));
        let text = |field: &str| created[field].as_str().unwrap().to_owned();
        Workspace { id: text("id"), token: text("api_token"), sdk_key: text("sdk_key") }
    }

    /// A line of the kernel's account of the process, such as `VmRSS`, in MB. Linux only.
    pub fn memory(&self, measure: &str) -> Option<f64> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.process.id())).ok()?;
        let line = status.lines().find(|line| line.starts_with(measure))?;
        Some(line.split_whitespace().nth(1)?.parse::<f64>().ok()? * 1024.0 / 1e6)
    }

    /// The result of `work`, and the most memory that the process had meanwhile.
    pub fn peak_memory<T>(&self, work: impl FnOnce() -> T) -> (T, String) {
        std::fs::write(format!("/proc/{}/clear_refs", self.process.id()), "5").ok();
        (work(), self.memory("VmHWM").map_or("unknown".into(), |peak| format!("{peak:.0} MB")))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        kill(Pid::from_raw(self.process.id() as i32), Signal::SIGTERM).ok();
        self.process.wait().ok();
    }
}

/// A server in a new folder, and the way into its database.
pub struct Stack {
    pub postgres: LocalPostgres,
    pub server: Server,
    pub folder: tempfile::TempDir,
}

impl Stack {
    pub fn start() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let data_dir = folder.path().join("data");
        Self {
            server: Server::start(&data_dir),
            postgres: LocalPostgres::for_command(&data_dir).unwrap(),
            folder,
        }
    }

    pub fn url_of(&self, database: &str) -> String {
        self.postgres
            .url()
            .replace("/postgres?", &format!("/{database}?"))
            .replace("postgres://", "postgresql://")
    }

    /// Seconds, without the connecting.
    pub fn time_sql(&self, sql: &str) -> f64 {
        block_on(async {
            let mut connection = PgConnection::connect(self.postgres.url()).await.unwrap();
            let started = Instant::now();
            sqlx::raw_sql(AssertSqlSafe(sql)).execute(&mut connection).await.unwrap();
            started.elapsed().as_secs_f64()
        })
    }

    pub fn sql(&self, sql: &str) {
        run_sql(self.postgres.url(), sql).unwrap();
    }
}

pub fn run_sql(url: &str, sql: &str) -> sqlx::Result<()> {
    block_on(async {
        sqlx::raw_sql(AssertSqlSafe(sql)).execute(&mut PgConnection::connect(url).await?).await.map(drop)
    })
}

pub struct Workspace {
    pub id: String,
    pub token: String,
    pub sdk_key: String,
}

impl Workspace {
    pub fn get(&self, path: &str) -> Vec<u8> {
        format!(
            "GET /platform/v1{path} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {}\r\n\r\n",
            self.token
        )
        .into()
    }

    /// With a new key.
    pub fn change(&self, method: &str, path: &str, body: &Value) -> Vec<u8> {
        self.send(method, path, "application/json", body.to_string().as_bytes())
    }

    pub fn send(&self, method: &str, path: &str, content_type: &str, body: &[u8]) -> Vec<u8> {
        let headers =
            format!("Authorization: Bearer {}\r\nIdempotency-Key: {}\r\n", self.token, Uuid::new_v4());
        client::request(method, &format!("/platform/v1{path}"), &headers, content_type, body)
    }

    pub fn create_campaign(&self) -> Vec<u8> {
        let body = format!(
            r#"{{"name":"Sale {}","description":"Twenty per cent off","location_tags":["stores"]}}"#,
            Uuid::new_v4()
        );
        self.send("POST", "/campaigns", "application/json", body.as_bytes())
    }

    pub fn control(&self, method: &str, path: &str, body: &Value) -> Vec<u8> {
        control(method, &format!("/workspaces/{}{path}", self.id), body)
    }
}

pub fn control(method: &str, path: &str, body: &Value) -> Vec<u8> {
    let body = if body.is_null() { String::new() } else { body.to_string() };
    let headers = format!("Authorization: Bearer {ADMIN_TOKEN}\r\n");
    client::request(method, &format!("/control/v1{path}"), &headers, "application/json", body.as_bytes())
}
