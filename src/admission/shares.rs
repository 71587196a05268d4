//! One rule for sharing a fixed amount of something.
//!
//! | Who asks | Is served if that leaves free |
//! |---|---|
//! | A workspace that would then hold at most a sixteenth, or one | Anything |
//! | A workspace that holds more, in a lane that holds none | A quarter |
//! | Anyone else | A half |
//!
//! So one workspace can use half, and five that take all they can still leave two of a pool of 16.
//! Of those that wait, the lane that holds least is served first.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use parking_lot::Mutex;
use tokio::sync::oneshot;
use uuid::Uuid;

/// Whose use it is. A workspace has two lanes, so that it can still be read while its changes are blocked.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Lane {
    Reads(Uuid),
    Changes(Uuid),
    /// The server's short look-ups, of settings and credentials.
    Checks,
    Log,
    Chores,
}

pub struct Shares(Mutex<State>);

struct State {
    capacity: usize,
    free: usize,
    held: HashMap<Lane, usize>,
    waiting: HashMap<Lane, VecDeque<Waiter>>,
    next_ticket: u64,
}

struct Waiter {
    ticket: u64,
    hand_over: oneshot::Sender<Share>,
}

/// Given back when it is dropped.
pub struct Share {
    shares: Arc<Shares>,
    lane: Lane,
    amount: usize,
}

impl Shares {
    pub fn new(capacity: usize) -> Arc<Self> {
        let state =
            State { capacity, free: capacity, held: HashMap::new(), waiting: HashMap::new(), next_ticket: 0 };
        Arc::new(Self(Mutex::new(state)))
    }

    pub fn empty(self: &Arc<Self>, lane: Lane) -> Share {
        Share { shares: self.clone(), lane, amount: 0 }
    }

    pub fn try_take(self: &Arc<Self>, lane: Lane, amount: usize) -> Option<Share> {
        let mut share = self.empty(lane);
        share.try_grow(amount).then_some(share)
    }

    pub async fn wait_for_one(self: &Arc<Self>, lane: Lane) -> Share {
        let served = {
            let mut state = self.0.lock();
            if state.try_take(lane, 1) {
                return Share { shares: self.clone(), lane, amount: 1 };
            }
            let (hand_over, served) = oneshot::channel();
            state.next_ticket += 1;
            let waiter = Waiter { ticket: state.next_ticket, hand_over };
            state.forget_those_who_left();
            state.waiting.entry(lane).or_default().push_back(waiter);
            served
        };
        served.await.expect("a waiter is forgotten only once it has left")
    }

    pub fn taken_and_waiting(&self) -> (usize, usize) {
        let state = self.0.lock();
        let waiting = state.waiting.values().flatten().filter(|waiter| !waiter.hand_over.is_closed());
        (state.capacity - state.free, waiting.count())
    }
}

impl State {
    fn held_in(&self, lane: Lane) -> usize {
        self.held.get(&lane).copied().unwrap_or(0)
    }

    fn allows(&self, lane: Lane, amount: usize) -> bool {
        let held_by_owner = match lane {
            Lane::Reads(id) | Lane::Changes(id) => {
                self.held_in(Lane::Reads(id)) + self.held_in(Lane::Changes(id))
            }
            _ => self.held_in(lane),
        };
        let must_stay_free = if held_by_owner + amount <= (self.capacity / 16).max(1) {
            0
        } else if self.held_in(lane) == 0 {
            self.capacity / 4
        } else {
            self.capacity / 2
        };
        self.free >= amount + must_stay_free
    }

    fn try_take(&mut self, lane: Lane, amount: usize) -> bool {
        let is_allowed = self.allows(lane, amount);
        if is_allowed {
            self.free -= amount;
            *self.held.entry(lane).or_default() += amount;
        }
        is_allowed
    }

    fn give_back(&mut self, lane: Lane, amount: usize) {
        self.free += amount;
        match self.held_in(lane) - amount {
            0 => self.held.remove(&lane),
            left => self.held.insert(lane, left),
        };
    }

    fn forget_those_who_left(&mut self) {
        self.waiting.retain(|_, queue| {
            while queue.pop_front_if(|waiter| waiter.hand_over.is_closed()).is_some() {}
            !queue.is_empty()
        });
    }

    /// Takes one for the waiter whose turn it is, if the rule allows any.
    fn serve_next(&mut self) -> Option<(Lane, Waiter)> {
        self.forget_those_who_left();
        let allowed = self.waiting.iter().filter(|(lane, _)| self.allows(**lane, 1));
        let (&lane, _) = allowed.min_by_key(|(lane, queue)| (self.held_in(**lane), queue[0].ticket))?;
        self.try_take(lane, 1);
        Some((lane, self.waiting.get_mut(&lane)?.pop_front()?))
    }
}

impl Share {
    pub fn try_grow(&mut self, amount: usize) -> bool {
        let is_taken = self.shares.0.lock().try_take(self.lane, amount);
        if is_taken {
            self.amount += amount;
        }
        is_taken
    }
}

impl Drop for Share {
    fn drop(&mut self) {
        let mut state = self.shares.0.lock();
        state.give_back(self.lane, self.amount);
        let served: Vec<_> = std::iter::from_fn(|| state.serve_next()).collect();
        // A waiter that has just left drops its share here, which takes the lock again.
        drop(state);
        for (lane, waiter) in served {
            waiter.hand_over.send(Self { shares: self.shares.clone(), lane, amount: 1 }).ok();
        }
    }
}
