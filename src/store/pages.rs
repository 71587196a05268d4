//! Reads a page that ends early when its rows are large, so that no list's answer is.

use std::fmt::Display;

use futures_util::TryStreamExt;
use sqlx::postgres::{PgArguments, PgRow};
use sqlx::query::Query;
use sqlx::{FromRow, Postgres, Row};

use super::Connection;
use crate::domain::error::Result;
use crate::domain::page::{Page, Paging};

/// As Postgres sends them. Their JSON is about twice that.
const PAGE_BYTES: usize = 2 << 20;

/// `query` asks for `paging.rows_to_fetch()` rows, in order of `id`.
pub async fn fetch<T: for<'r> FromRow<'r, PgRow>, C: Display>(
    db: &mut Connection,
    query: Query<'_, Postgres, PgArguments>,
    paging: Paging<C>,
    id: impl Fn(&T) -> C,
) -> Result<Page<T>> {
    let mut page = Page { items: Vec::new(), next_cursor: None };
    let mut bytes = 0;
    let mut rows = query.fetch(db.sql());
    while let Some(row) = rows.try_next().await? {
        if page.items.len() < paging.limit && bytes < PAGE_BYTES {
            bytes += (0..row.len())
                .filter_map(|at| Some(row.try_get_raw(at).ok()?.as_bytes().ok()?.len()))
                .sum::<usize>();
            page.items.push(T::from_row(&row)?);
        } else if page.next_cursor.is_none() {
            page.next_cursor = page.items.last().map(|last| id(last).to_string());
        }
    }
    Ok(page)
}
