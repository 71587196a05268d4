//! Lets a second thread cut a file into records while the first makes drafts of them.

use std::sync::mpsc::sync_channel;
use std::{mem, thread};

use super::Refusal;

/// Items are handed over in parcels of about this many bytes, which bounds what waits in memory.
const PARCEL_BYTES: usize = 64 << 10;

/// The same as `try_for_each(take)`, with the items made on another thread. Each comes with its size in bytes.
pub(super) fn for_each_made_ahead<T: Send>(
    items: impl Iterator<Item = (T, usize)> + Send,
    take: impl FnMut(T) -> Result<(), Refusal>,
) -> Result<(), Refusal> {
    let (sender, parcels) = sync_channel(2);
    let make = move || {
        let mut parcel = Vec::new();
        let mut parcel_bytes = 0;
        for (item, bytes) in items {
            parcel.push(item);
            parcel_bytes += size_of::<T>() + bytes;
            if parcel_bytes >= PARCEL_BYTES {
                // This fails, and so stops the work, once `take` has refused.
                sender.send(mem::take(&mut parcel)).ok()?;
                parcel_bytes = 0;
            }
        }
        sender.send(parcel).ok()
    };
    thread::scope(|scope| {
        scope.spawn(make);
        parcels.into_iter().flatten().try_for_each(take)
    })
}
