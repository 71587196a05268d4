//! Requests on bare sockets, for tests that leave many open or cut them short.

use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::time::Duration;

use ureq::http::{HeaderName, HeaderValue};

use super::{Reply, Request};

/// Sends each request on a socket of its own, and returns once the server has read them all.
pub fn open_all(requests: impl IntoIterator<Item = Request>) -> Vec<TcpStream> {
    let sockets: Vec<_> = requests.into_iter().map(|request| request.on_socket()).collect();
    // Connections are taken in order, so an answer on a later one shows that these were.
    let mut later = TcpStream::connect(sockets[0].peer_addr().unwrap()).unwrap();
    later.write_all(b"GET /healthz HTTP/1.1\r\nHost: test\r\n\r\n").unwrap();
    read_reply(later).unwrap().expect(200);
    sockets
}

/// Reads one answer that has a length or no body. One that is cut short is an error.
pub fn read_reply(mut socket: TcpStream) -> io::Result<Reply> {
    socket.set_read_timeout(Some(Duration::from_secs(90)))?;
    let (mut bytes, mut chunk) = (Vec::new(), [0; 4096]);
    loop {
        match socket.read(&mut chunk)? {
            0 => return Err(io::ErrorKind::UnexpectedEof.into()),
            length => bytes.extend(&chunk[..length]),
        }
        let mut headers = [httparse::EMPTY_HEADER; 32];
        let mut head = httparse::Response::new(&mut headers);
        let httparse::Status::Complete(head_length) = head.parse(&bytes).unwrap() else { continue };
        let headers = head.headers.iter().map(|header| {
            (header.name.parse::<HeaderName>().unwrap(), HeaderValue::from_bytes(header.value).unwrap())
        });
        let mut reply = Reply { status: head.code.unwrap(), headers: headers.collect(), body: Vec::new() };
        reply.body.resize(reply.header("content-length").map_or(0, |length| length.parse().unwrap()), 0);
        (&bytes[head_length..]).chain(socket).read_exact(&mut reply.body)?;
        return Ok(reply);
    }
}

pub fn read_replies(sockets: Vec<TcpStream>) -> Vec<Reply> {
    sockets.into_iter().map(|socket| read_reply(socket).unwrap()).collect()
}

/// With RST, or else with FIN. The other end may have gone first.
pub fn hang_up(socket: TcpStream, with_reset: bool) {
    if with_reset {
        socket2::SockRef::from(&socket).set_linger(Some(Duration::ZERO)).ok();
    } else {
        socket.shutdown(Shutdown::Both).ok();
    }
}
