//! Serves an operation for whoever runs the server: with no rate limit, fault, key or log entry.

use actix_web::dev::Payload;

use super::body::Body;
use super::operation::Handler;
use super::reply::Reply;
use super::request::{Call, Request};
use crate::domain::error::{Code, Error, Result};
use crate::idempotency::{Change, Outcome};

pub async fn answer(mut request: Request, payload: Payload) -> Result<Reply> {
    let operation = request.operation;
    request.body = Body::receive(&request.http, payload, operation.traits.upload.is_some()).await?;
    request.query()?;
    let change = match &operation.handler {
        Handler::Plain(handler) => return handler(&request).await,
        Handler::Read(handler) => return handler(&within_workspace(request).await?).await,
        Handler::Change(handler) => handler,
    };

    let call = within_workspace(request).await?;
    let workspaces = &call.app.workspaces;
    let mebibytes = operation.traits.upload.map(|size_up| size_up(&call).mebibytes);
    let plan = Change { mebibytes, ..Change::unkeyed(call.workspace(), operation.traits.gate) };
    let outcome = workspaces.changes.run(plan, async |tx| change(tx, &call).await).await;
    // Also after a failure, since a commit whose answer was lost may have happened.
    workspaces.cache.forget(call.workspace_id());
    match outcome {
        Ok(Outcome::Done { response, .. } | Outcome::Replayed { response, .. }) => Ok(response.into()),
        Err(error) if error.code == Code::Unauthenticated => Err(Error::not_found("workspace")),
        Err(error) => Err(error),
    }
}

async fn within_workspace(request: Request) -> Result<Call> {
    let settings = request.app.workspaces.cache.reload(request.id("workspace")?).await?;
    Ok(Call::new(request, settings.ok_or_else(|| Error::not_found("workspace"))?))
}
