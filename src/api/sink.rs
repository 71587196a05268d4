//! Where a body is kept as it arrives, so that however many arrive at once they take little memory.
//!
//! A large upload goes to an unnamed temporary file and is hashed on the way, so one that stalls, waits
//! or turns out to be a replay costs none. Large JSON bodies share a fixed amount.

use std::fs::File;
use std::io::{self, Write};
use std::mem;

use bytes::Bytes;
use tokio::sync::{Semaphore, SemaphorePermit};
use xxhash_rust::xxh3::Xxh3Default;

use crate::domain::error::{Code, Error, Result};
use crate::domain::request_log::EXCERPT_BYTES;

const JSON_LIMIT: usize = 1 << 20;
const UPLOAD_LIMIT: usize = crate::import::MAX_BODY_BYTES;
/// What any request may keep in memory.
const SMALL: usize = 64 << 10;

/// Bytes, for the JSON bodies that are not small.
static ROOM: Semaphore = Semaphore::const_new(32 << 20);

pub struct Sink {
    is_upload: bool,
    length: usize,
    hasher: Xxh3Default,
    buffer: Vec<u8>,
    /// The file, and the start of what is in it.
    spool: Option<(File, Bytes)>,
    room: Option<SemaphorePermit<'static>>,
}

/// What a body has beside the bytes in memory.
#[derive(Default)]
pub struct Kept {
    pub spool: Option<File>,
    pub hash: u128,
    _room: Option<SemaphorePermit<'static>>,
}

impl Sink {
    pub fn new(is_upload: bool) -> Self {
        Self { is_upload, length: 0, hasher: Xxh3Default::new(), buffer: Vec::new(), spool: None, room: None }
    }

    pub fn check(&self, length: usize) -> Result<()> {
        let (limit, advice) =
            if self.is_upload { (UPLOAD_LIMIT, "Split the file") } else { (JSON_LIMIT, "Send less") };
        if length > limit {
            let message = format!("The body is over the limit of {} MiB. {advice}.", limit >> 20);
            return Err(Error::new(Code::PayloadTooLarge, message));
        }
        Ok(())
    }

    pub async fn add(&mut self, bytes: &[u8]) -> Result<()> {
        self.length += bytes.len();
        self.check(self.length)?;
        self.hasher.update(bytes);
        self.buffer.extend(bytes);
        match (self.buffer.len() > SMALL, self.is_upload) {
            (false, _) => {}
            (true, true) => self.write_out().await.map_err(Error::overloaded)?,
            (true, false) => {
                let more = ROOM.try_acquire_many(bytes.len() as u32);
                let mut room = more.map_err(|_| Error::overloaded("too many large bodies at once"))?;
                self.room.take().into_iter().for_each(|held| room.merge(held));
                self.room = Some(room);
            }
        }
        Ok(())
    }

    /// All the bytes or, if they were spooled, their start. Then the length of them all.
    pub async fn finish(mut self: Box<Self>) -> Result<(Bytes, usize, Kept)> {
        if self.spool.is_some() {
            self.write_out().await.map_err(Error::overloaded)?;
        }
        let Self { length, hasher, buffer, spool, room, .. } = *self;
        let (spool, start) = spool.unzip();
        Ok((start.unwrap_or(buffer.into()), length, Kept { spool, hash: hasher.digest128(), _room: room }))
    }

    async fn write_out(&mut self) -> io::Result<()> {
        let buffer = mem::take(&mut self.buffer);
        let (mut file, start) = match self.spool.take() {
            Some(spool) => spool,
            None => (tempfile::tempfile()?, Bytes::copy_from_slice(&buffer[..2 * EXCERPT_BYTES])),
        };
        let written = tokio::task::spawn_blocking(move || file.write_all(&buffer).map(|()| file));
        self.spool = Some((written.await??, start));
        Ok(())
    }
}
