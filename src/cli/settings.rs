use std::path::PathBuf;

use anyhow::ensure;
use clap::builder::BoolishValueParser;
use clap::{ArgAction, Args, Parser, ValueEnum, value_parser};
use tracing::Level;
use url::Url;

use crate::app::credentials::Given;
use crate::console::TileUrl;
use crate::local_postgres;

#[derive(Args)]
#[command(next_help_heading = "Settings")]
pub struct Settings {
    /// The Postgres to use, version 15 or later [default: run one of its own]
    #[arg(long, global = true, env = "DATABASE_URL", hide_env_values = true, value_name = "URL")]
    pub database_url: Option<String>,

    /// Where its own Postgres keeps its data [default: the user's data folder]
    #[arg(long, global = true, env = "BUBBL_DATA_DIR", value_name = "FOLDER")]
    pub data_dir: Option<PathBuf>,

    /// The address and port to serve on
    #[arg(
        long,
        global = true,
        env = "BUBBL_LISTEN",
        default_value = "127.0.0.1:8080",
        value_name = "ADDRESS"
    )]
    pub listen: String,

    /// A PEM file with the certificate, and any chain after it, to serve https with
    #[arg(long, global = true, env = "BUBBL_TLS_CERT", value_name = "FILE")]
    pub tls_cert: Option<PathBuf>,

    /// A PEM file with that certificate's private key
    #[arg(long, global = true, env = "BUBBL_TLS_KEY", hide_env_values = true, value_name = "FILE")]
    pub tls_key: Option<PathBuf>,

    /// Where clients reach the server, for the greeting and the console to show
    #[arg(long, global = true, env = "BUBBL_PUBLIC_URL", value_parser = public_url, value_name = "URL")]
    pub public_url: Option<String>,

    /// Set by docker-compose.yml to the address that it publishes on the host
    #[arg(long, global = true, env = "BUBBL_COMPOSE_ADDRESS", hide = true)]
    pub compose_address: Option<String>,

    /// The token of the control API and the console, at least 16 characters [default: made at first start]
    #[arg(long, global = true, env = "BUBBL_ADMIN_TOKEN", hide_env_values = true, value_name = "TEXT")]
    admin_token: Option<String>,

    /// What API tokens are signed with, at least 32 characters [default: made at first start]
    #[arg(long, global = true, env = "BUBBL_JWT_SECRET", hide_env_values = true, value_name = "TEXT")]
    jwt_secret: Option<String>,

    /// A fixed API token for the workspace `default`, at least 16 characters
    #[arg(long, global = true, env = "BUBBL_DEFAULT_API_TOKEN", hide_env_values = true, value_name = "TEXT")]
    default_api_token: Option<String>,

    /// A fixed SDK key for the workspace `default`, at least 16 characters
    #[arg(long, global = true, env = "BUBBL_DEFAULT_SDK_KEY", hide_env_values = true, value_name = "TEXT")]
    default_sdk_key: Option<String>,

    /// A snapshot, or a folder of them. Each fills the workspace of its file's name, unless that exists
    #[arg(long, global = true, env = "BUBBL_SEED", value_name = "PATH")]
    pub seed: Option<PathBuf>,

    /// Pooled database connections for the whole process
    #[arg(long, global = true, env = "BUBBL_DB_POOL_SIZE", default_value_t = 16, value_parser = value_parser!(u16).range(1..), value_name = "COUNT")]
    pub db_pool_size: u16,

    /// The origins whose pages may call the API, separated by commas, or `*`
    #[arg(long, global = true, env = "BUBBL_CORS_ORIGINS", value_delimiter = ',', value_name = "ORIGINS")]
    cors_origins: Vec<String>,

    /// Keep the rate limits in Postgres, so that replicas share them
    #[arg(long, global = true, env = "BUBBL_SHARED_RATE_LIMITS", value_name = "BOOL", action = ArgAction::Set)]
    #[arg(value_parser = BoolishValueParser::new(), default_value = "false", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    pub shared_rate_limits: bool,

    /// Street tiles for the console's map, such as https://tiles.example.com/{z}/{x}/{y}.png [default: outlines only]
    #[arg(long, global = true, env = "BUBBL_TILE_URL", hide_env_values = true, value_name = "URL")]
    pub tile_url: Option<TileUrl>,

    /// `info` logs requests that fail, and `debug` logs them all
    #[arg(long, global = true, env = "BUBBL_LOG_LEVEL", default_value = "info", value_name = "LEVEL")]
    pub log_level: Level,

    /// [default: text in a terminal, else json]
    #[arg(long, global = true, env = "BUBBL_LOG_FORMAT", value_name = "FORMAT")]
    pub log_format: Option<LogFormat>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum LogFormat {
    Text,
    Json,
}

/// An empty variable counts as unset, which is how Compose passes on one that is.
pub fn parse<T: Parser>() -> T {
    let mut command = T::command().mut_args(|arg| match arg.get_env().and_then(std::env::var_os) {
        Some(value) if value.is_empty() => arg.env(None),
        _ => arg,
    });
    // `check` takes only one of the settings, so its help lists no others.
    command.build();
    let command = command.mut_subcommand("check", |check| {
        check.mut_args(|arg| {
            if arg.is_global_set() && arg.get_id() != "admin_token" { arg.hide(true) } else { arg }
        })
    });
    T::from_arg_matches(&command.get_matches()).unwrap_or_else(|error| error.exit())
}

impl Settings {
    /// Checked here and not by clap, whose errors quote the value.
    pub fn check(&self) -> anyhow::Result<()> {
        for (name, secret, least) in [
            ("BUBBL_ADMIN_TOKEN", &self.admin_token, 16),
            ("BUBBL_JWT_SECRET", &self.jwt_secret, 32),
            ("BUBBL_DEFAULT_API_TOKEN", &self.default_api_token, 16),
            ("BUBBL_DEFAULT_SDK_KEY", &self.default_sdk_key, 16),
        ] {
            let is_long_enough = trimmed(secret).is_none_or(|secret| secret.chars().count() >= least);
            ensure!(
                is_long_enough,
                "{name} needs at least {least} characters; `openssl rand -hex 32` makes a good one"
            );
        }
        ensure!(
            self.admin_token.is_none() || trimmed(&self.admin_token) != trimmed(&self.default_api_token),
            "BUBBL_ADMIN_TOKEN and BUBBL_DEFAULT_API_TOKEN must differ, or the API token would control the server"
        );
        ensure!(
            self.tls_cert.is_some() == self.tls_key.is_some(),
            "set both BUBBL_TLS_CERT and BUBBL_TLS_KEY, or neither"
        );
        Ok(())
    }

    pub fn scheme(&self) -> &'static str {
        if self.tls_cert.is_some() { "https" } else { "http" }
    }

    pub fn secrets(&self) -> Given {
        Given {
            admin_token: trimmed(&self.admin_token),
            jwt_secret: trimmed(&self.jwt_secret),
            default_api_token: trimmed(&self.default_api_token),
            default_sdk_key: trimmed(&self.default_sdk_key),
        }
    }

    pub fn data_dir(&self) -> anyhow::Result<PathBuf> {
        self.data_dir.clone().map_or_else(local_postgres::default_data_dir, Ok)
    }

    pub fn cors_origins(&self) -> Vec<String> {
        self.cors_origins.iter().map(|origin| origin.trim().trim_end_matches('/').to_owned()).collect()
    }
}

/// Without a slash at the end, so that a path can follow.
fn public_url(text: &str) -> Result<String, &'static str> {
    let is_plain = |url: &Url| {
        matches!(url.scheme(), "http" | "https")
            && url.as_str() == url.origin().ascii_serialization() + url.path()
    };
    let url = Url::parse(text).ok().filter(is_plain);
    let url = url.ok_or("give an http or https address, such as https://192.168.1.20:8080")?;
    Ok(url.as_str().trim_end_matches('/').to_owned())
}

/// A secret read from a file often ends in a line break, which no header can carry.
fn trimmed(secret: &Option<String>) -> Option<String> {
    secret.as_ref().map(|secret| secret.trim().to_owned())
}
