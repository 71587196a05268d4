//! From `DATABASE_URL` to a connection that is ready for our statements.

use std::time::Duration;

use anyhow::{Context, ensure};
use sqlx::postgres::PgConnectOptions;
use sqlx::{Connection as _, Executor, PgConnection, Row};
use tokio::time::timeout;

use super::schema::{self, plainly};
use super::{claims, database_url};

const FIRST_CONNECTION_PATIENCE: Duration = Duration::from_secs(8);

/// Plans are made once, and every query has an index: see the migrations. The last setting frees the
/// locks of a process that froze between statements.
const SESSION_SETTINGS: &str = "
    SET default_transaction_isolation = 'read committed';
    SET standard_conforming_strings = on;
    SET extra_float_digits = 2;
    SET plan_cache_mode = force_generic_plan;
    SET enable_seqscan = off;
    SET enable_bitmapscan = off;
    SET jit = off;
    SET max_parallel_workers_per_gather = 0;
    SET idle_in_transaction_session_timeout = '30s'";

/// Frees the locks of a process that was killed in mid-statement. Postgres on Windows refuses it.
const WATCH_CLIENT: &str = "SET client_connection_check_interval = '250ms'";

pub struct Connector {
    options: PgConnectOptions,
    can_watch_client: bool,
}

impl Connector {
    /// Checks that the database is fit to use, and brings its schema up to date.
    pub async fn new(url: &str) -> anyhow::Result<Self> {
        let options = database_url::parse(url)?;
        let opened = timeout(FIRST_CONNECTION_PATIENCE, open_own_session(&options)).await;
        let mut connection = opened.context("Postgres does not answer")??;
        let can_watch_client = connection.execute(WATCH_CLIENT).await.is_ok();
        schema::prepare(&mut connection).await?;
        connection.close().await?;
        Ok(Self { options, can_watch_client })
    }

    pub async fn connect(&self) -> sqlx::Result<PgConnection> {
        // Boxed, since this rare future is large and would be copied about with every request's.
        let mut connection = Box::pin(PgConnection::connect_with(&self.options)).await?;
        connection.execute(SESSION_SETTINGS).await?;
        if self.can_watch_client {
            connection.execute(WATCH_CLIENT).await?;
        }
        connection.execute(claims::STATEMENTS).await?;
        Ok(connection)
    }

    /// Signs in and leaves again, to learn whether Postgres is there.
    pub async fn knock(&self) -> sqlx::Result<()> {
        PgConnection::connect_with(&self.options).await?.close().await
    }
}

/// A pooler in transaction mode gives itself away: it serves two clients with one backend or, if it
/// takes its backends in turn, one client with two.
async fn open_own_session(options: &PgConnectOptions) -> anyhow::Result<PgConnection> {
    let mut first = PgConnection::connect_with(options).await.map_err(plainly)?;
    let mut second = PgConnection::connect_with(options).await.map_err(plainly)?;
    let backend = backend_of(&mut first).await?;
    ensure!(
        backend == backend_of(&mut first).await? && backend != backend_of(&mut second).await?,
        "it is behind a pooler in transaction mode, where no session keeps its settings or locks: \
         connect to Postgres directly, or set PgBouncer's pool_mode to session"
    );
    second.close().await?;
    Ok(first)
}

/// Not a prepared statement, which such a pooler would lose.
async fn backend_of(connection: &mut PgConnection) -> anyhow::Result<i32> {
    let row = sqlx::raw_sql("SELECT pg_backend_pid()").fetch_one(connection).await.map_err(plainly)?;
    Ok(row.try_get(0)?)
}
