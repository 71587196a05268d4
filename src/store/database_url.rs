//! Reads `DATABASE_URL` as libpq would, where sqlx alone would not.

use std::env;

use anyhow::Context;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use sqlx::ConnectOptions;
use sqlx::postgres::{PgConnectOptions, PgSslMode};
use url::Url;

use super::schema::plainly;

pub(super) fn parse(text: &str) -> anyhow::Result<PgConnectOptions> {
    let url = with_host(text.trim()).and_then(|text| Url::parse(&text).ok()).context(
        "the URL is not of the form postgres://user:password@host:port/database, \
         with any of /?#@ in the password percent-encoded",
    )?;
    let mut options = PgConnectOptions::from_url(&url).map_err(plainly)?;
    let authority = url.query_pairs().find(|(name, _)| name == "sslrootcert").map(|(_, value)| value.into());
    if authority.or_else(|| env::var("PGSSLROOTCERT").ok()).as_deref() == Some("system") {
        // sqlx always trusts the system's authorities. They sign for anybody, so the name must be checked.
        options = options.ssl_root_cert_from_pem(Vec::new()).ssl_mode(PgSslMode::VerifyFull);
    }
    // PgBouncer refuses `extra_float_digits` at sign-in, so it is among the session's settings.
    Ok(options.extra_float_digits(None).application_name("bubbl-server").disable_statement_logging())
}

/// libpq lets a URL name a user or a port and no host, as in `postgresql://user@/db?host=/socket`.
fn with_host(text: &str) -> Option<String> {
    let (scheme, rest) = text.split_once("://")?;
    let authority = rest.split(['/', '?']).next()?;
    let (user, rest) = rest.split_at(authority.rfind('@').map_or(0, |at| at + 1));
    let defaults = PgConnectOptions::new_without_pgpass();
    let host = match rest.chars().next() {
        Some(first) if !":/?".contains(first) => "",
        // The parameter replaces it.
        _ if rest.contains("?host=") || rest.contains("&host=") => "localhost",
        _ => defaults.get_host(),
    };
    let host = if host.starts_with('/') {
        utf8_percent_encode(host, NON_ALPHANUMERIC).collect()
    } else {
        host.to_owned()
    };
    Some(format!("{scheme}://{user}{host}{rest}"))
}
