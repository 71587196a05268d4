//! Two kinds of connection. Only this folder can run SQL on either, and its functions that write take a
//! `Writer`, so whoever is lent a plain `Connection` can only read.

use std::ops::{Deref, DerefMut};

use sqlx::PgConnection;

use crate::domain::error::Result;

pub struct Connection(PgConnection);

pub struct Writer(Connection);

impl Connection {
    pub(super) fn sql(&mut self) -> &mut PgConnection {
        &mut self.0
    }

    /// Runs reads that all see the database as it was at the first of them.
    pub async fn at_one_moment<T>(&mut self, reads: impl AsyncFnOnce(&mut Self) -> Result<T>) -> Result<T> {
        sqlx::raw_sql("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY").execute(&mut self.0).await?;
        let result = reads(self).await;
        sqlx::raw_sql("ROLLBACK").execute(&mut self.0).await?;
        result
    }

    pub async fn ping(&mut self) -> sqlx::Result<()> {
        sqlx::Connection::ping(&mut self.0).await
    }
}

impl Writer {
    pub(super) fn new(connection: PgConnection) -> Self {
        Self(Connection(connection))
    }
}

impl Deref for Writer {
    type Target = Connection;

    fn deref(&self) -> &Connection {
        &self.0
    }
}

impl DerefMut for Writer {
    fn deref_mut(&mut self) -> &mut Connection {
        &mut self.0
    }
}
