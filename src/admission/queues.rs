use std::collections::HashMap;
use std::hash::Hash;
use std::sync::Arc;

use parking_lot::Mutex;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

/// A first-come queue for each name, which exists only while someone is in it.
pub struct Queues<K>(Mutex<HashMap<K, Queue>>);

struct Queue {
    front: Arc<Semaphore>,
    members: usize,
}

/// The front of a queue. The next in line gets it when this is dropped.
pub struct Front<'a, K: Hash + Eq> {
    queues: &'a Queues<K>,
    name: K,
    permit: Option<OwnedSemaphorePermit>,
}

impl<K: Hash + Eq + Clone> Queues<K> {
    pub fn new() -> Self {
        Self(Mutex::default())
    }

    /// None if the queue was dismissed.
    pub async fn wait(&self, name: K) -> Option<Front<'_, K>> {
        let semaphore = {
            let mut queues = self.0.lock();
            let new_queue = || Queue { front: Arc::new(Semaphore::new(1)), members: 0 };
            let queue = queues.entry(name.clone()).or_insert_with(new_queue);
            queue.members += 1;
            queue.front.clone()
        };
        // Made before the wait, so that one who gives up also leaves the queue.
        let mut front = Front { queues: self, name, permit: None };
        front.permit = Some(semaphore.acquire_owned().await.ok()?);
        Some(front)
    }
}

impl<K: Hash + Eq> Front<'_, K> {
    /// Sends away everyone who waits behind.
    pub fn dismiss_queue(&self) {
        self.permit.iter().for_each(|permit| permit.semaphore().close());
    }
}

impl<K: Hash + Eq> Drop for Front<'_, K> {
    fn drop(&mut self) {
        let mut queues = self.queues.0.lock();
        if let Some(queue) = queues.get_mut(&self.name) {
            queue.members -= 1;
            if queue.members == 0 {
                queues.remove(&self.name);
            }
        }
    }
}
