//! Lets a list wait for its first item, so that a test need not poll.

use std::rc::Rc;
use std::time::Duration;

use serde::Deserialize;
use tokio::time::{Instant, sleep_until};
use utoipa::ToSchema;

use super::arguments::Argument;
use super::docs::Docs;
use super::request::Call;
use crate::domain::error::Result;
use crate::domain::page::Page;
use crate::hang_up::HangUp;

/// Another process may write the item, so there is no signal to wait for.
const POLL_INTERVAL: Duration = Duration::from_millis(100);

#[derive(Deserialize, ToSchema)]
struct WaitSeconds {
    /// If nothing matches, how long to wait for something to. The list is then empty. Default 0.
    #[schema(minimum = 0, maximum = 120)]
    wait_seconds: Option<f64>,
}

pub struct Wait {
    deadline: Instant,
    call: Rc<Call>,
}

impl Argument<Call> for Wait {
    fn declare(docs: &mut Docs) {
        docs.add_query::<WaitSeconds>();
    }

    async fn read(call: &Rc<Call>) -> Result<Self> {
        let seconds = call.query.read::<WaitSeconds>()?.wait_seconds.unwrap_or(0.0);
        Ok(Self { deadline: Instant::now() + Duration::from_secs_f64(seconds), call: call.clone() })
    }
}

impl Wait {
    /// Holds no connection between tries, and ends early if the client leaves or the server is stopping.
    pub async fn for_items<T>(&self, list: impl AsyncFn() -> Result<Page<T>>) -> Result<Page<T>> {
        loop {
            let is_last_try = Instant::now() >= self.deadline
                || self.call.app.running.is_closed()
                || HangUp::of(&self.call.http).has_happened();
            let page = list().await?;
            if is_last_try || !page.items.is_empty() {
                return Ok(page);
            }
            sleep_until(self.deadline.min(Instant::now() + POLL_INTERVAL)).await;
        }
    }
}
