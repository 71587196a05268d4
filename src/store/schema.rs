//! Checks that a database is fit to use, and brings its schema up to date.

use anyhow::{anyhow, ensure};
use sqlx::migrate::MigrateError;

use super::Connection;

/// Migrates under a lock that other processes respect.
pub(super) async fn prepare(db: &mut Connection) -> anyhow::Result<()> {
    ensure!(
        db.server_version_num().is_none_or(|version| version >= 150_000),
        "this Postgres is too old: use version 15 or later"
    );
    let encoding: String = sqlx::query_scalar("SHOW server_encoding").fetch_one(&mut *db).await?;
    ensure!(encoding == "UTF8", "its encoding is {encoding}: create one with ENCODING 'UTF8'");
    sqlx::migrate!().run(db).await.map_err(|error| match error {
        MigrateError::VersionMissing(version) => anyhow!(
            "it has migration {version}, from a newer bubbl-server or from another program: \
             upgrade, or use another database"
        ),
        MigrateError::Execute(cause) | MigrateError::ExecuteMigration(cause, _) => plainly(cause),
        other => other.into(),
    })
}

/// sqlx would say its cause twice, and add a line number from Postgres's own source.
pub(super) fn plainly(error: sqlx::Error) -> anyhow::Error {
    anyhow!(error.as_database_error().map_or_else(|| error.to_string(), |refusal| refusal.message().into()))
}
