use std::io::{IsTerminal, stderr, stdout};
use std::net::TcpListener;
use std::path::Path;

use anyhow::Context;
use tracing::Level;
use tracing_subscriber::filter::{LevelFilter, Targets};
use tracing_subscriber::prelude::*;

use super::settings::{LogFormat, Settings};
use super::{given_secrets, greeting, seeds, with_app};
use crate::local_postgres::LocalPostgres;
use crate::{console, server};

pub fn run(settings: &Settings) -> anyhow::Result<()> {
    start_logging(settings);
    let tls_files = settings.tls_cert.as_deref().zip(settings.tls_key.as_deref());
    let tls = tls_files.map(|(certificate, key)| server::tls::acceptor(certificate, key)).transpose()?;
    let own_postgres = |folder: &Path| LocalPostgres::for_server(folder).map(LocalPostgres::kept_running);
    with_app(settings, own_postgres, async |app, admission| {
        let listener = TcpListener::bind(&settings.listen).with_context(|| {
            format!("cannot listen on {} (BUBBL_LISTEN sets another address)", settings.listen)
        })?;
        given_secrets::note(admission, settings).await?;
        if let Some(path) = &settings.seed {
            seeds::load(&app, path).await?;
        }
        let address = listener.local_addr()?;
        // Output that is not a terminal ends up in logs, where no credential belongs.
        let link =
            if stdout().is_terminal() { Some(console::session::one_time_link(&app).await?) } else { None };
        let options = server::Options {
            listener,
            pool_size: settings.db_pool_size.into(),
            tls,
            cors_origins: settings.cors_origins(),
            tiles: settings.tile_url.clone(),
            public_url: settings.public_url.clone(),
        };
        server::serve(app, options, || greeting::print(address, link.as_deref(), settings)).await
    })
}

fn start_logging(settings: &Settings) {
    // actix reports a dropped answer as an error, and here that is a feature.
    let filter = Targets::new()
        .with_target("bubbl_server", settings.log_level)
        .with_target("actix_http", LevelFilter::OFF)
        // It would log each bad number of an imported file.
        .with_target("wkt", LevelFilter::OFF)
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
