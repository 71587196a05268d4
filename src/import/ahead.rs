//! Lets a second thread cut a long file into records while the first makes drafts of them.

use std::sync::mpsc::{SyncSender, sync_channel};
use std::{mem, thread};

use super::Refusal;

/// So few are done sooner than a thread starts on a busy machine.
const ITEMS_WITHOUT_A_THREAD: usize = 1_000;
/// A parcel is handed over once it has this many bytes, and only one waits.
const PARCEL_BYTES: usize = 64 << 10;

type Parcel<T> = Vec<Result<T, Refusal>>;

/// Gives `take` each item in order, until either side refuses. An item comes with its size in bytes.
pub(super) fn for_each_made_ahead<T: Send>(
    items: impl Iterator<Item = Result<(T, usize), Refusal>> + Send,
    mut take: impl FnMut(T) -> Result<(), Refusal>,
) -> Result<(), Refusal> {
    let mut items = items.peekable();
    items.by_ref().take(ITEMS_WITHOUT_A_THREAD).try_for_each(|item| take(item?.0))?;
    if items.peek().is_none() {
        return Ok(());
    }
    let (sender, parcels) = sync_channel(1);
    thread::scope(|scope| {
        scope.spawn(|| send_all(items, sender));
        parcels.into_iter().flatten().try_for_each(|item| take(item?))
    })
}

/// Stops early if nobody is taking them any more.
fn send_all<T>(items: impl Iterator<Item = Result<(T, usize), Refusal>>, sender: SyncSender<Parcel<T>>) {
    let mut parcel = Vec::new();
    let mut parcel_bytes = 0;
    for item in items {
        match item {
            Ok((item, bytes)) => {
                parcel.push(Ok(item));
                parcel_bytes += size_of::<T>() + bytes;
            }
            // A reader may repeat its refusal without end, and search the whole file each time.
            Err(refusal) => {
                parcel.push(Err(refusal));
                break;
            }
        }
        if parcel_bytes >= PARCEL_BYTES {
            parcel_bytes = 0;
            if sender.send(mem::take(&mut parcel)).is_err() {
                return;
            }
        }
    }
    sender.send(parcel).ok();
}

#[cfg(test)]
mod tests {
    use super::*;

    const LATE: usize = 2 * ITEMS_WITHOUT_A_THREAD;

    #[test]
    fn nothing_is_read_after_a_refusal() {
        let mut last_read = 0;
        let mut taken = Vec::new();
        let items = (0..2 * LATE).inspect(|at| last_read = *at).map(|at| match at {
            LATE => Err(Refusal::Unreadable("broken".into())),
            _ => Ok((at, 100)),
        });
        let outcome = for_each_made_ahead(items, |at| {
            taken.push(at);
            Ok(())
        });
        assert!(matches!(outcome, Err(Refusal::Unreadable(_))));
        assert_eq!(taken, Vec::from_iter(0..LATE));
        assert_eq!(last_read, LATE);
    }

    #[test]
    fn reading_stops_soon_after_an_item_is_refused() {
        let mut last_read = 0;
        let items = (0..2 * LATE).inspect(|at| last_read = *at).map(|at| Ok((at, PARCEL_BYTES)));
        let outcome =
            for_each_made_ahead(items, |at| (at < LATE).ok_or_else(|| Refusal::Unreadable("broken".into())));
        assert!(outcome.is_err());
        assert!((LATE..=LATE + 2).contains(&last_read), "{last_read}");
    }
}
