use std::io::{IsTerminal, Write, stderr, stdout};
use std::net::{SocketAddr, TcpListener};

use anyhow::Context;
use tracing::Level;
use tracing_subscriber::filter::{LevelFilter, Targets};
use tracing_subscriber::prelude::*;

use super::health::reachable;
use super::settings::{LogFormat, Settings};
use super::{given_secrets, with_app};
use crate::local_postgres::LocalPostgres;
use crate::{console, server};

pub fn run(settings: &Settings) -> anyhow::Result<()> {
    start_logging(settings);
    with_app(settings, LocalPostgres::for_server, async |app, admission| {
        let listener = TcpListener::bind(&settings.listen).with_context(|| {
            format!("cannot listen on {} (BUBBL_LISTEN sets another address)", settings.listen)
        })?;
        given_secrets::note(admission, settings).await?;
        let address = reachable(listener.local_addr()?);
        // Output that is not a terminal ends up in logs, where no credential belongs.
        let link =
            if stdout().is_terminal() { Some(console::session::one_time_link(&app).await?) } else { None };
        let on_ready = || greet(address, link.as_deref(), settings);
        server::serve(listener, app, settings.cors_origins(), settings.tile_url.clone(), on_ready).await
    })
}

fn start_logging(settings: &Settings) {
    // actix reports a dropped answer as an error, and here that is a feature.
    let filter = Targets::new()
        .with_target("bubbl_server", settings.log_level)
        .with_target("actix_http", LevelFilter::OFF)
        .with_default(Level::WARN);
    let layer = tracing_subscriber::fmt::layer()
        .with_writer(stderr)
        .with_ansi(stderr().is_terminal())
        .with_target(false);
    let is_text =
        settings.log_format.map_or_else(|| stderr().is_terminal(), |format| format == LogFormat::Text);
    let layer = if is_text { layer.boxed() } else { layer.json().flatten_event(true).boxed() };
    tracing_subscriber::registry().with(layer).with(filter).init();
}

fn greet(address: SocketAddr, console_link: Option<&str>, settings: &Settings) {
    let program = if std::env::var_os("CARGO_MANIFEST_DIR").is_some() {
        if cfg!(debug_assertions) { "cargo run -q --".into() } else { "cargo run -q --release --".into() }
    } else {
        std::env::args().next().unwrap_or_default()
    };
    let same_database = match (&settings.database_url, &settings.data_dir) {
        (None, None) => "",
        _ => ", with the same settings",
    };
    let console = match console_link {
        Some(link) => format!("{link}  (signs you in, once)"),
        None => "/console".into(),
    };
    let greeting = format!(
        "bubbl-server is listening on http://{address}

  Platform API  http://{address}/platform/v1
  Control API   http://{address}/control/v1
  API docs      http://{address}/docs
  Console       http://{address}{console}

Next, in another terminal{same_database}:

  export BUBBL_API_TOKEN=$({program} token)
  curl http://{address}/platform/v1/workspace -H \"Authorization: Bearer $BUBBL_API_TOKEN\"
"
    );
    // Nobody reading the greeting is no reason to stop serving.
    writeln!(stdout(), "{greeting}").ok();
}
