use std::io::{BufRead, BufReader, Write};
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, TcpStream, ToSocketAddrs};
use std::time::Duration;

use anyhow::{Context, ensure};

use super::settings::Settings;

pub fn check(settings: &Settings) -> anyhow::Result<()> {
    let ask = || -> std::io::Result<String> {
        let addresses: Vec<SocketAddr> = settings.listen.to_socket_addrs()?.map(reachable).collect();
        let mut stream = TcpStream::connect(&addresses[..])?;
        stream.set_read_timeout(Some(Duration::from_secs(6)))?;
        stream.write_all(b"GET /readyz HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n")?;
        BufReader::new(stream).lines().next().unwrap_or(Ok(String::new()))
    };
    let status = ask().with_context(|| format!("no server answers at {}", settings.listen))?;
    ensure!(status.starts_with("HTTP/1.1 200"), "the server is not ready: {status}");
    Ok(())
}

/// A server that listens on every address is reached on loopback.
pub fn reachable(address: SocketAddr) -> SocketAddr {
    match address {
        _ if !address.ip().is_unspecified() => address,
        SocketAddr::V4(_) => (Ipv4Addr::LOCALHOST, address.port()).into(),
        SocketAddr::V6(_) => (Ipv6Addr::LOCALHOST, address.port()).into(),
    }
}
