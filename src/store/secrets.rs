use super::{Connection, Writer};
use crate::domain::error::Result;

/// The secret of this name, which becomes `fresh` if no process has made it yet.
pub async fn get_or_insert(db: &mut Writer, name: &str, fresh: &str) -> Result<String> {
    let query = sqlx::query_scalar(
        "INSERT INTO secrets VALUES ($1, $2) ON CONFLICT (name) DO UPDATE SET value = secrets.value RETURNING value",
    );
    Ok(query.bind(name).bind(fresh).fetch_one(db.sql()).await?)
}

pub async fn set_given(db: &mut Writer, names: &[&str]) -> Result<()> {
    let query = sqlx::query(
        "WITH others AS (DELETE FROM given_secrets WHERE name <> ALL ($1))
         INSERT INTO given_secrets SELECT unnest($1) ON CONFLICT DO NOTHING",
    );
    query.bind(names).execute(db.sql()).await?;
    Ok(())
}

pub async fn is_given(db: &mut Connection, name: &str) -> Result<bool> {
    let query = sqlx::query_scalar("SELECT EXISTS (SELECT FROM given_secrets WHERE name = $1)");
    Ok(query.bind(name).fetch_one(db.sql()).await?)
}
