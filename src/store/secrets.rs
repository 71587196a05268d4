use super::Connection;
use crate::domain::error::Result;

/// The secret of this name, which becomes `fresh` if no process has made it yet.
pub async fn get_or_insert(db: &mut Connection, name: &str, fresh: &str) -> Result<String> {
    let query = sqlx::query_scalar(
        "INSERT INTO secrets VALUES ($1, $2) ON CONFLICT (name) DO UPDATE SET value = secrets.value RETURNING value",
    );
    Ok(query.bind(name).bind(fresh).fetch_one(db).await?)
}
