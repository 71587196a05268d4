//! A request's body, read whole before any connection or key is taken.
//!
//! A large upload goes to an unnamed temporary file and is hashed as it arrives, so an upload that
//! stalls, waits or turns out to be a replay costs no memory.

use std::io::Write;
use std::os::unix::fs::FileExt;
use std::time::Duration;

use actix_web::http::header::{CONTENT_ENCODING, CONTENT_LENGTH};
use actix_web::{HttpMessage, HttpRequest, dev::Payload, mime};
use bytes::Bytes;
use flate2::write::MultiGzDecoder;
use futures_util::StreamExt;
use serde_json::Value;
use tokio::io::AsyncWriteExt;
use tokio::time::{Instant, timeout_at};
use uuid::Uuid;
use xxhash_rust::xxh3::Xxh3Default;

use super::json_size::parsed_mebibytes;
use crate::domain::error::{Code, Error, Result};
use crate::domain::input::Object;
use crate::domain::record;
use crate::domain::request_log::EXCERPT_BYTES;

const JSON_LIMIT: usize = 1 << 20;
const UPLOAD_LIMIT: usize = crate::import::MAX_BODY_BYTES;
/// Twice what the most intricate valid request parses into.
const MOST_PARSED_MEBIBYTES: u32 = 48;
/// A JSON body that parses into more waits for memory, as an import does.
const BULKY_MEBIBYTES: u32 = 8;
const SPOOL_ABOVE: usize = 256 << 10;
const LONGEST_SILENCE: Duration = Duration::from_secs(15);
const SLOWEST_BYTES_PER_SECOND: f64 = 8192.0;
/// Deflate packs at most about 1,000 to 1, so this much input unpacks to about 1 MiB.
const GZIP_SLICE: usize = 1024;

#[derive(Default)]
pub struct Body {
    /// All of it or, if it was spooled, its start.
    pub bytes: Bytes,
    pub length: usize,
    spool: Option<std::fs::File>,
    hash: u128,
}

impl Body {
    pub async fn receive(http: &HttpRequest, mut payload: Payload, is_upload: bool) -> Result<Self> {
        if matches!(payload, Payload::None) {
            return Ok(Self::default());
        }
        let mut sink = Box::new(Sink::new(is_upload));
        let header = |name| http.headers().get(name).map(|value| value.to_str().unwrap_or("?").trim());
        sink.check(header(CONTENT_LENGTH).and_then(|length| length.parse().ok()).unwrap_or(0))?;
        let mut gzip = match header(CONTENT_ENCODING).map(str::to_ascii_lowercase).as_deref() {
            None | Some("identity") => None,
            Some("gzip" | "x-gzip") => Some(MultiGzDecoder::new(Vec::new())),
            Some(_) => {
                return Err(Error::new(
                    Code::UnsupportedMediaType,
                    "Send the body as it is, or as Content-Encoding: gzip.",
                ));
            }
        };
        let not_gzip = |_| {
            Error::new(Code::BadRequest, "The body is not the whole gzip stream that Content-Encoding says.")
        };

        let (started, mut received) = (Instant::now(), 0);
        loop {
            let earned = started + Duration::from_secs_f64(received as f64 / SLOWEST_BYTES_PER_SECOND);
            let next = timeout_at(earned.min(Instant::now()) + LONGEST_SILENCE, payload.next()).await;
            let next = next.map_err(|_| {
                Error::new(Code::RequestTimeout, "The body stalled or came too slowly. Send it again.")
            })?;
            let Some(chunk) = next else { break };
            let chunk =
                chunk.map_err(|_| Error::new(Code::BadRequest, "The body was cut short. Send it again."))?;
            received += chunk.len();
            sink.check(received)?;
            let Some(gzip) = &mut gzip else {
                sink.add(&chunk).await?;
                continue;
            };
            for slice in chunk.chunks(GZIP_SLICE) {
                gzip.write_all(slice).map_err(not_gzip)?;
                sink.add(&std::mem::take(gzip.get_mut())).await?;
            }
        }
        if let Some(gzip) = gzip {
            sink.add(&gzip.finish().map_err(not_gzip)?).await?;
        }
        let body = sink.finish().await?;
        if !is_upload && parsed_mebibytes(&body.bytes) > MOST_PARSED_MEBIBYTES {
            return Err(Error::new(
                Code::PayloadTooLarge,
                "The body has too many objects and lists. Send fewer.",
            ));
        }
        Ok(body)
    }

    /// The share of the memory budget that parsing it needs, if any.
    pub fn json_mebibytes(&self) -> Option<u32> {
        Some(parsed_mebibytes(&self.bytes)).filter(|needed| *needed > BULKY_MEBIBYTES)
    }

    /// The JSON text: without the BOM that Windows tools write, and `{}` if there is none.
    pub fn json_text(&self) -> Bytes {
        match self.bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(&self.bytes) {
            text if text.trim_ascii().is_empty() => Bytes::from_static(b"{}"),
            text => self.bytes.slice_ref(text),
        }
    }

    pub fn object(&self, http: &HttpRequest) -> Result<Object> {
        let is_json = |kind: mime::Mime| kind.subtype() == mime::JSON || kind.suffix() == Some(mime::JSON);
        if self.length > 0 && !http.mime_type().is_ok_and(|kind| kind.is_none_or(is_json)) {
            return Err(Error::new(
                Code::UnsupportedMediaType,
                "Send the body with Content-Type: application/json.",
            ));
        }
        match serde_json::from_slice(&self.json_text()) {
            Ok(Value::Object(object)) => Ok(object),
            Ok(_) => Err(Error::invalid("body", "Send a JSON object.")),
            Err(error) => Err(Error::new(Code::BadRequest, format!("The body is not valid JSON: {error}."))),
        }
    }

    /// Equal for bodies that are the same JSON value or, failing that, the same bytes.
    pub fn json_fingerprint(&self) -> Uuid {
        serde_json::from_slice(&self.json_text())
            .map_or(Uuid::from_u128(self.hash), |value| record::fingerprint(&value))
    }

    pub fn bytes_fingerprint(&self, options: &str) -> Uuid {
        Uuid::from_u128(self.hash ^ xxhash_rust::xxh3::xxh3_128_with_seed(options.as_bytes(), 1))
    }

    /// A function that gives all the bytes. It may read a file, so call it off the runtime.
    pub fn loader(&self) -> Result<impl FnOnce() -> Result<Vec<u8>> + Send + use<>> {
        let spool =
            self.spool.as_ref().map(std::fs::File::try_clone).transpose().map_err(Error::overloaded)?;
        let (bytes, length) = (self.bytes.clone(), self.length);
        Ok(move || {
            let Some(spool) = spool else { return Ok(bytes.to_vec()) };
            let mut all = vec![0; length];
            spool.read_exact_at(&mut all, 0).map_err(Error::overloaded)?;
            Ok(all)
        })
    }
}

struct Sink {
    is_upload: bool,
    length: usize,
    hasher: Xxh3Default,
    buffer: Vec<u8>,
    /// The file, and the start of what is in it.
    spool: Option<(tokio::fs::File, Bytes)>,
}

impl Sink {
    fn new(is_upload: bool) -> Self {
        Self { is_upload, length: 0, hasher: Xxh3Default::new(), buffer: Vec::new(), spool: None }
    }

    fn check(&self, length: usize) -> Result<()> {
        let (limit, advice) =
            if self.is_upload { (UPLOAD_LIMIT, "Split the file") } else { (JSON_LIMIT, "Send less") };
        if length > limit {
            return Err(Error::new(
                Code::PayloadTooLarge,
                format!("The body is over the limit of {} MiB. {advice}.", limit >> 20),
            ));
        }
        Ok(())
    }

    async fn add(&mut self, bytes: &[u8]) -> Result<()> {
        self.length += bytes.len();
        self.check(self.length)?;
        self.hasher.update(bytes);
        self.buffer.extend(bytes);
        if self.is_upload && self.buffer.len() > SPOOL_ABOVE {
            let (file, _) = match &mut self.spool {
                Some(spool) => spool,
                none => {
                    let file = tempfile::tempfile().map_err(Error::overloaded)?;
                    none.insert((file.into(), Bytes::copy_from_slice(&self.buffer[..2 * EXCERPT_BYTES])))
                }
            };
            file.write_all(&self.buffer).await.map_err(Error::overloaded)?;
            self.buffer.clear();
        }
        Ok(())
    }

    async fn finish(self: Box<Self>) -> Result<Body> {
        let (length, hash) = (self.length, self.hasher.digest128());
        let Some((mut file, start)) = self.spool else {
            return Ok(Body { bytes: self.buffer.into(), length, spool: None, hash });
        };
        file.write_all(&self.buffer).await.map_err(Error::overloaded)?;
        file.flush().await.map_err(Error::overloaded)?;
        Ok(Body { bytes: start, length, spool: Some(file.into_std().await), hash })
    }
}
