use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs};
use std::time::Duration;

use anyhow::{Context, anyhow, ensure};
use ureq::Agent;

use super::settings::Settings;
use crate::https;

pub fn check(settings: &Settings) -> anyhow::Result<()> {
    let status = readiness(settings)
        .with_context(|| format!("no server answers at {}://{}", settings.scheme(), settings.listen))?;
    ensure!(status == 200, "the server is not ready: /readyz answers {status}");
    Ok(())
}

fn readiness(settings: &Settings) -> anyhow::Result<u16> {
    // The certificate need not name the address that the server listens on, and no secret is sent.
    let config = https::unverified_client_settings().proxy(None).http_status_as_error(false);
    let agent: Agent = config.timeout_global(Some(Duration::from_secs(6))).build().into();
    let mut failure = anyhow!("that name has no address");
    for address in settings.listen.to_socket_addrs()?.map(reachable) {
        match agent.get(format!("{}://{address}/readyz", settings.scheme())).call() {
            Ok(answer) => return Ok(answer.status().as_u16()),
            Err(error) => failure = error.into(),
        }
    }
    Err(failure)
}

/// A server that listens on every address is reached on loopback.
pub fn reachable(address: SocketAddr) -> SocketAddr {
    match address {
        _ if !address.ip().is_unspecified() => address,
        SocketAddr::V4(_) => (Ipv4Addr::LOCALHOST, address.port()).into(),
        SocketAddr::V6(_) => (Ipv6Addr::LOCALHOST, address.port()).into(),
    }
}
