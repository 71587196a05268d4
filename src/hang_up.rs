//! Lets a request learn that its client has stopped waiting for the answer.

use std::cell::Cell;
use std::rc::Rc;

/// Every request has its connection's, as `HttpRequest::conn_data`.
#[derive(Clone, Default)]
pub struct HangUp(Rc<Cell<bool>>);

impl HangUp {
    /// Also true of the rare client that closes only its sending half, which TCP cannot tell apart.
    #[allow(dead_code, reason = "for the request log")]
    pub fn has_happened(&self) -> bool {
        self.0.get()
    }

    pub fn note(&self) {
        self.0.set(true);
    }
}
