//! Refuses what another site's page asks for.
//!
//! `SameSite` is not enough: it takes every port of a host, and every host of a domain, for one site.

use actix_web::http::header::{HOST, ORIGIN};

use crate::api::request::Request;
use crate::domain::error::{Code, Error, Result};

pub fn require(request: &Request) -> Result<()> {
    // Over plain http a browser sends `Sec-Fetch-Site` only to localhost, but every change has an `Origin`.
    let is_own_page = match (request.header("sec-fetch-site"), request.header(ORIGIN)) {
        (Some(site), _) => site == "same-origin",
        (None, Some(origin)) => {
            origin.split_once("://").is_some_and(|(_, host)| request.header(HOST) == Some(host))
        }
        (None, None) => request.http.method().is_safe(),
    };
    let message = "Only the console's own pages may call this. Scripts use /control/v1. \
                   A proxy must pass the Host header on unchanged.";
    if is_own_page { Ok(()) } else { Err(Error::new(Code::Forbidden, message)) }
}
