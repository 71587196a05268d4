use std::collections::HashMap;
use std::hash::Hash;
use std::sync::Arc;

use parking_lot::Mutex;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

/// A fair queue for each name, which exists only while someone is in it.
pub struct Turns<K> {
    at_once: usize,
    queues: Mutex<HashMap<K, Queue>>,
}

struct Queue {
    semaphore: Arc<Semaphore>,
    members: usize,
}

pub struct Turn<'a, K: Hash + Eq> {
    turns: &'a Turns<K>,
    name: K,
    permit: Option<OwnedSemaphorePermit>,
}

impl<K: Hash + Eq + Clone> Turns<K> {
    pub fn new(at_once: usize) -> Self {
        Self { at_once, queues: Mutex::default() }
    }

    pub async fn wait(&self, name: K) -> Turn<'_, K> {
        let semaphore = {
            let mut queues = self.queues.lock();
            let new_queue = || Queue { semaphore: Arc::new(Semaphore::new(self.at_once)), members: 0 };
            let queue = queues.entry(name.clone()).or_insert_with(new_queue);
            queue.members += 1;
            queue.semaphore.clone()
        };
        // Made before the wait, so that one who gives up also leaves the queue.
        let mut turn = Turn { turns: self, name, permit: None };
        turn.permit = semaphore.acquire_owned().await.ok();
        turn
    }
}

impl<K: Hash + Eq> Turn<'_, K> {
    /// Ends the wait of everyone behind this turn, without giving them theirs.
    pub fn dismiss_queue(&self) {
        self.permit.iter().for_each(|permit| permit.semaphore().close());
    }

    pub fn was_dismissed(&self) -> bool {
        self.permit.is_none()
    }
}

impl<K: Hash + Eq> Drop for Turn<'_, K> {
    fn drop(&mut self) {
        let mut queues = self.turns.queues.lock();
        if let Some(queue) = queues.get_mut(&self.name) {
            queue.members -= 1;
            if queue.members == 0 {
                queues.remove(&self.name);
            }
        }
    }
}
