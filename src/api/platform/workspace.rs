use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use super::BASE;
use crate::api::declaration::Access;
use crate::api::operation::{Operation, Route};
use crate::api::reply::Data;
use crate::api::request::Reader;
use crate::domain::error::Result;
use crate::domain::limits::{Limits, Usage};
use crate::store::usage;

pub fn operations() -> Vec<Operation> {
    let route = Route::new(BASE, "GET /workspace", Access::Token(None));
    vec![
        route.named("getCurrentWorkspace", "Get the token's workspace, with its limits and usage").reads(get),
    ]
}

#[derive(Serialize, ToSchema)]
struct CurrentWorkspace {
    id: Uuid,
    name: String,
    limits: Limits,
    usage: Usage,
}

async fn get(reader: &mut Reader<'_>) -> Result<Data<CurrentWorkspace>> {
    let workspace = reader.workspace;
    let usage = usage::read(reader.db, workspace.id).await?;
    Ok(Data {
        data: CurrentWorkspace {
            id: workspace.id,
            name: workspace.name.clone(),
            limits: workspace.limits.clone(),
            usage,
        },
    })
}
