//! Lets a request learn that its client has stopped waiting for the answer.

use actix_web::HttpRequest;
use tokio_util::sync::CancellationToken;

/// Every request has its connection's, as `HttpRequest::conn_data`.
#[derive(Clone, Default)]
pub struct HangUp(CancellationToken);

impl HangUp {
    pub fn of(request: &HttpRequest) -> Self {
        request.conn_data().cloned().unwrap_or_default()
    }

    /// Also true of the rare client that closes only its sending half, which TCP cannot tell apart.
    pub fn has_happened(&self) -> bool {
        self.0.is_cancelled()
    }

    pub async fn happens(&self) {
        self.0.cancelled().await;
    }

    pub fn note(&self) {
        self.0.cancel();
    }
}
