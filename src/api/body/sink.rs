//! Where a body is kept as it arrives, so that however many arrive at once they take little memory.

use std::fs::File;
use std::io::{self, Write};
use std::mem;

use bytes::Bytes;
use uuid::Uuid;
use xxhash_rust::xxh3::Xxh3Default;

use super::RawBody;
use crate::admission::Share;
use crate::app::App;
use crate::domain::error::{Code, Error, Result};

/// What any request may keep in memory.
const SMALL: usize = 64 << 10;

/// Only the admin's snapshot can be longer, and it must fit however large its workspace is.
pub const MOST_COUNTED: usize = 1 << 30;

/// What becomes of a body that is not small.
pub enum Room {
    /// Only its start is kept, for the log, since the request is already refused.
    None,
    /// It stays in memory on no budget, since nobody knows yet whose it is. So its limit must be low.
    Uncounted,
    Memory(Share),
    /// It goes to an unnamed temporary file, so one that stalls, waits or turns out to be a replay costs no memory.
    Disk(Share),
}

impl Room {
    pub fn of(app: &App, workspace: Uuid, is_upload: bool) -> Self {
        let share = app.room_for_body(workspace, is_upload);
        if is_upload { Self::Disk(share) } else { Self::Memory(share) }
    }
}

pub struct Sink {
    limit: usize,
    room: Room,
    length: usize,
    hasher: Xxh3Default,
    buffer: Vec<u8>,
    /// The file, and the start of what is in it.
    spool: Option<(File, Bytes)>,
}

impl Sink {
    pub fn new(limit: usize, room: Room) -> Self {
        Self { limit, room, length: 0, hasher: Xxh3Default::new(), buffer: Vec::new(), spool: None }
    }

    pub fn check(&self, length: usize) -> Result<()> {
        if length <= self.limit {
            return Ok(());
        }
        let limit = match self.limit >> 20 {
            0 => format!("{} KiB", self.limit >> 10),
            mebibytes => format!("{mebibytes} MiB"),
        };
        let advice = if matches!(self.room, Room::Disk(_)) { "Split the file" } else { "Send less" };
        Err(Error::new(Code::PayloadTooLarge, format!("The body is over the limit of {limit}. {advice}.")))
    }

    pub async fn add(&mut self, bytes: &[u8]) -> Result<()> {
        self.length += bytes.len();
        self.check(self.length)?;
        self.hasher.update(bytes);
        self.buffer.extend(bytes);
        if self.length <= SMALL {
            return Ok(());
        }
        if let Room::Memory(share) | Room::Disk(share) = &mut self.room
            && self.length <= MOST_COUNTED
            && !share.try_grow(bytes.len())
        {
            return Err(Error::overloaded("the workspace is sending too many large bodies at once"));
        }
        match self.room {
            Room::None => self.buffer.truncate(SMALL),
            Room::Disk(_) if self.buffer.len() > SMALL => {
                self.write_out().await.map_err(Error::overloaded)?
            }
            _ => {}
        }
        Ok(())
    }

    pub async fn finish(mut self: Box<Self>) -> Result<RawBody> {
        if self.spool.is_some() {
            self.write_out().await.map_err(Error::overloaded)?;
        }
        let Self { length, hasher, buffer, spool, room, .. } = *self;
        let (spool, start) = spool.unzip();
        let bytes = start.unwrap_or(buffer.into());
        Ok(RawBody { bytes, length, spool, hash: hasher.digest128(), _room: Some(room) })
    }

    async fn write_out(&mut self) -> io::Result<()> {
        let buffer = mem::take(&mut self.buffer);
        let (mut file, start) = match self.spool.take() {
            Some(spool) => spool,
            None => (tempfile::tempfile()?, Bytes::copy_from_slice(&buffer[..SMALL])),
        };
        let written = tokio::task::spawn_blocking(move || file.write_all(&buffer).map(|()| file));
        self.spool = Some((written.await??, start));
        Ok(())
    }
}
