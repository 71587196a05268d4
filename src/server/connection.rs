//! One client's connection: how it opens, and what actix does not watch for once it has.

use std::io::{self, ErrorKind, IoSlice};
use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use socket2::SockRef;
use tokio::io::{AsyncBufReadExt, AsyncRead, AsyncWrite, AsyncWriteExt, ReadBuf};
use tokio::net::TcpStream;
use tokio::time::{Sleep, sleep};
use tokio_rustls::TlsAcceptor;
use tokio_rustls::server::TlsStream;
use tokio_util::either::Either;

use crate::hang_up::HangUp;

/// How long a client may take none of its answer, which stays in memory meanwhile.
const LONGEST_STALL: Duration = Duration::from_secs(30);
/// Left alone it grows to megabytes, and a client that reads slowly would look like one that has stopped.
const SEND_BUFFER_BYTES: usize = 128 << 10;

const TLS_HANDSHAKE: u8 = 22;
const USE_HTTPS: &[u8] = b"HTTP/1.1 400 Bad Request\r\nconnection: close\r\ncontent-length: 29\r\n\r\n\
                           This port speaks only https.\n";

type Transport = Either<TcpStream, Box<TlsStream<TcpStream>>>;

pub struct Connection {
    transport: Transport,
    pub hang_up: HangUp,
    /// Runs while a write is blocked.
    stall: Option<Pin<Box<Sleep>>>,
}

impl Connection {
    /// Returns once a request has begun to arrive. Given the connection sooner, actix would answer its
    /// silence with a 408, which a client that connects ahead of need takes for its first answer.
    pub async fn open(socket: TcpStream, tls: Option<&TlsAcceptor>) -> io::Result<Self> {
        socket.set_nodelay(true)?;
        SockRef::from(&socket).set_send_buffer_size(SEND_BUFFER_BYTES)?;
        let mut first = [0];
        if socket.peek(&mut first).await? == 0 {
            return Err(ErrorKind::UnexpectedEof.into());
        }
        let transport = match tls {
            None => Either::Left(socket),
            Some(_) if first != [TLS_HANDSHAKE] => return Err(refuse_plain_http(socket).await),
            Some(tls) => {
                let mut stream = Box::pin(tls.accept(socket)).await.map(Box::new).inspect_err(|error| {
                    tracing::info!(%error, "a TLS handshake failed: does the client trust the certificate?");
                })?;
                stream.fill_buf().await?;
                Either::Right(stream)
            }
        };
        Ok(Self { transport, hang_up: HangUp::default(), stall: None })
    }

    fn unless_stalled<T>(
        &mut self,
        cx: &mut Context,
        write: impl FnOnce(Pin<&mut Transport>, &mut Context) -> Poll<io::Result<T>>,
    ) -> Poll<io::Result<T>> {
        let written = write(Pin::new(&mut self.transport), cx);
        if written.is_ready() {
            self.stall = None;
            return written;
        }
        ready!(self.stall.get_or_insert_with(|| Box::pin(sleep(LONGEST_STALL))).as_mut().poll(cx));
        tracing::info!("closed a connection whose client had stopped reading");
        Poll::Ready(Err(ErrorKind::TimedOut.into()))
    }
}

async fn refuse_plain_http(mut socket: TcpStream) -> io::Error {
    socket.write_all(USE_HTTPS).await.ok();
    socket.shutdown().await.ok();
    // Closing with the request unread would reset the connection, and lose the answer.
    tokio::io::copy(&mut socket, &mut tokio::io::sink()).await.ok();
    ErrorKind::InvalidData.into()
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.hang_up.note();
    }
}

impl AsyncRead for Connection {
    fn poll_read(mut self: Pin<&mut Self>, cx: &mut Context, buffer: &mut ReadBuf) -> Poll<io::Result<()>> {
        let room = buffer.remaining();
        ready!(Pin::new(&mut self.transport).poll_read(cx, buffer))?;
        if room > 0 && buffer.remaining() == room {
            self.hang_up.note();
        }
        Poll::Ready(Ok(()))
    }
}

impl AsyncWrite for Connection {
    fn poll_write(mut self: Pin<&mut Self>, cx: &mut Context, bytes: &[u8]) -> Poll<io::Result<usize>> {
        self.unless_stalled(cx, |transport, cx| transport.poll_write(cx, bytes))
    }

    fn poll_write_vectored(
        mut self: Pin<&mut Self>,
        cx: &mut Context,
        slices: &[IoSlice],
    ) -> Poll<io::Result<usize>> {
        self.unless_stalled(cx, |transport, cx| transport.poll_write_vectored(cx, slices))
    }

    fn is_write_vectored(&self) -> bool {
        self.transport.is_write_vectored()
    }

    fn poll_flush(mut self: Pin<&mut Self>, cx: &mut Context) -> Poll<io::Result<()>> {
        self.unless_stalled(cx, AsyncWrite::poll_flush)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, cx: &mut Context) -> Poll<io::Result<()>> {
        self.unless_stalled(cx, AsyncWrite::poll_shutdown)
    }
}
