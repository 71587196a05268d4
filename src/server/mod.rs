//! Wires the parts together, serves, and stops cleanly.

use std::net::TcpListener;
use std::sync::Arc;
use std::time::Duration;

use actix_cors::Cors;
use actix_web::middleware::Condition;
use actix_web::{HttpServer, web};
use tokio::signal::unix::{SignalKind, signal};

use crate::api::dispatch::{self, Dispatcher};
use crate::api::operation::Operation;
use crate::app::{App, upkeep};
use crate::console::{self, TileUrl};

/// How long running requests get to finish. Those cut off are rolled back.
const LONGEST_DRAIN: Duration = Duration::from_secs(30);

fn operations(tiles: Option<TileUrl>) -> Vec<Operation> {
    let mut operations = crate::api::operations();
    operations.extend(console::operations(Box::leak(Box::new(tiles)).as_ref()));
    operations
}

/// Serves until SIGINT or SIGTERM. `on_ready` runs once requests are being taken.
pub async fn serve(
    listener: TcpListener,
    app: App,
    cors_origins: Vec<String>,
    tiles: Option<TileUrl>,
    on_ready: impl FnOnce(),
) -> anyhow::Result<()> {
    app.prepare_default().await?;
    let app = Arc::new(app);
    let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    let mut stop_signal = async || tokio::select! { _ = interrupt.recv() => {}, _ = terminate.recv() => {} };

    let data = web::Data::new(Dispatcher::new(app.clone(), operations(tiles)));
    let server = HttpServer::new(move || {
        actix_web::App::new()
            .app_data(data.clone())
            .wrap(Condition::new(!cors_origins.is_empty(), cors(&cors_origins)))
            .default_service(web::to(dispatch::handle))
    })
    // Postgres does most of the work, and usually on the same machine.
    .workers(std::thread::available_parallelism()?.get().div_ceil(2).min(8))
    // Longer than clients and proxies keep an idle connection, so that they are the ones to close it.
    .keep_alive(Duration::from_secs(130))
    .tcp_nodelay(true)
    .shutdown_timeout(5)
    .disable_signals()
    .listen(listener)?
    .run();
    let handle = server.handle();
    let server = tokio::spawn(server);
    on_ready();

    // Pooled connections belong to the workers' runtimes, so the workers stop last.
    let stop = async {
        stop_signal().await;
        tracing::info!("stopping");
        app.running.close();
        tokio::select! {
            () = app.running.wait() => {}
            () = tokio::time::sleep(LONGEST_DRAIN) => {}
            () = stop_signal() => {}
        }
        upkeep::report("request log", app.log.flush().await);
    };
    tokio::select! {
        () = stop => {}
        () = upkeep::run(&app) => {}
    }
    handle.stop(true).await;
    Ok(server.await??)
}

fn cors(origins: &[String]) -> Cors {
    let origins = origins.to_vec();
    Cors::default()
        .allowed_origin_fn(move |origin, _| origins.iter().any(|allowed| allowed == "*" || allowed == origin))
        .allow_any_method()
        .allow_any_header()
        .expose_any_header()
        .max_age(600)
}
