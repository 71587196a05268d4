//! Wires the parts together, serves, and stops cleanly.

mod connection;
mod http;
mod open_files;
pub mod tls;

use std::net::TcpListener;
use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;
use tokio::signal::unix::{Signal, SignalKind, signal};
use tokio::time::{sleep, timeout};
use tokio_rustls::TlsAcceptor;
use tokio_util::sync::CancellationToken;

use crate::api::operation::Operation;
use crate::app::{App, upkeep};
use crate::console::{self, TileUrl};

/// How long running requests get to finish. Those cut off are rolled back.
const LONGEST_DRAIN: Duration = Duration::from_secs(30);
/// After that, for the answers that are on their way.
const LAST_ANSWERS: Duration = Duration::from_secs(5);

pub struct Options {
    pub listener: TcpListener,
    pub pool_size: usize,
    pub tls: Option<TlsAcceptor>,
    pub cors_origins: Vec<String>,
    pub tiles: Option<TileUrl>,
    pub public_url: Option<String>,
}

/// Serves until SIGINT or SIGTERM. `on_ready` runs once requests are being taken.
pub async fn serve(app: App, options: Options, on_ready: impl FnOnce()) -> anyhow::Result<()> {
    app.prepare_default().await?;
    let app = Arc::new(app);
    let mut signals = [signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?];
    let closing = CancellationToken::new();
    let server = http::start(app.clone(), operations(&options), options, closing.clone())?;
    let handle = server.handle();
    let mut server = tokio::spawn(server);
    on_ready();

    let mut upkeep = Box::pin(upkeep::run(&app));
    tokio::select! {
        () = either_of(&mut signals) => tracing::info!("stopping"),
        () = &mut upkeep => {}
        ended = &mut server => return Ok(ended??),
    }

    let out_of_time = timeout(LONGEST_DRAIN, either_of(&mut signals)).map(drop).shared();
    app.running.close();
    tokio::select! {
        () = app.running.wait() => {}
        () = out_of_time.clone() => {}
        () = &mut upkeep => {}
    }
    // Upkeep may be in the middle of writing the log, and has to go on until that is done.
    tokio::select! {
        flushed = app.log.flush() => {
            upkeep::report("request log", flushed);
        }
        () = upkeep => {}
    }

    // Pooled connections belong to the workers' runtimes, so the workers stop last.
    closing.cancel();
    tokio::select! {
        () = handle.stop(true) => {}
        () = out_of_time.then(|()| sleep(LAST_ANSWERS)) => {}
    }
    server.abort();
    Ok(())
}

fn operations(options: &Options) -> Vec<Operation> {
    let tiles = Box::leak(Box::new(options.tiles.clone())).as_ref();
    let public_url = options.public_url.clone().map(|url| &*url.leak());
    let mut operations = crate::api::operations();
    operations.extend(console::operations(tiles, public_url));
    operations
}

async fn either_of([first, second]: &mut [Signal; 2]) {
    tokio::select! {
        _ = first.recv() => {}
        _ = second.recv() => {}
    }
}

#[cfg(test)]
mod tests {
    use crate::{api, console};

    #[test]
    fn no_route_is_shadowed_by_an_earlier_one() {
        let all = api::operations().into_iter().chain(console::operations(None, None));
        let routes: Vec<_> = all.map(|operation| operation.declaration).collect();
        for route in &routes {
            // A pattern's braces are text like any other, so it is a path that its own route fits.
            let first = routes.iter().find(|earlier| earlier.fits(&route.path)).unwrap();
            assert_eq!(first.path, route.path);
            let same = routes.iter().filter(|other| other.method == route.method && other.path == route.path);
            assert_eq!(same.count(), 1, "{} {}", route.method, route.path);
        }
    }
}
