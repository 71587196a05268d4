//! A phone that runs a mobile SDK, and the rules of the device API.

pub mod answers;
pub mod approval;
pub mod attributes;
pub mod body;
pub mod config;
pub mod credential;
pub mod crossing;
pub mod decision;
pub mod event;
pub mod geofence;
pub mod notification;
pub mod signature;
pub mod stats;

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use self::approval::Approval;
use self::attributes::{Attributes, tidy_segments};
use self::credential::Seed;
use self::decision::Recipient;
use super::error::Result;
use super::workspace::Workspace;
use crate::json::input::Body;

#[derive(Clone, PartialEq, Serialize, ToSchema, sqlx::FromRow)]
pub struct Device {
    pub id: Uuid,
    pub install_id: String,
    #[serde(flatten)]
    #[schema(inline)]
    #[sqlx(flatten)]
    pub approval: Approval,
    pub segments: Vec<String>,
    #[serde(flatten)]
    #[schema(inline)]
    #[sqlx(json)]
    pub attributes: Attributes,
    pub created_at: DateTime<Utc>,
    pub updated_at: DateTime<Utc>,
    #[serde(skip)]
    pub seed: Seed,
    /// Counts its installs. Only the credential of the latest is good.
    #[serde(skip)]
    pub generation: i64,
}

impl Device {
    pub fn new(workspace: &Workspace, install_id: String, now: DateTime<Utc>) -> Self {
        Self {
            id: Uuid::now_v7(),
            install_id,
            approval: Approval::of_new_device(workspace),
            segments: Vec::new(),
            attributes: Attributes::default(),
            created_at: now,
            updated_at: now,
            seed: Seed::random(),
            generation: 1,
        }
    }

    pub fn recipient(&self) -> Recipient {
        Recipient {
            segments: self.segments.clone(),
            consents: self.attributes.consent != Some(false),
            is_approved: self.approval == Approval::GIVEN,
            timezone: self
                .attributes
                .timezone
                .as_ref()
                .and_then(|name| name.parse().ok())
                .unwrap_or_default(),
        }
    }
}

/// What an install sends beside its key and the attributes.
#[derive(Deserialize, ToSchema)]
pub struct Install {
    /// The SDK's own name for this installation. The same one is the same device.
    #[serde(default)]
    #[schema(required, min_length = 1, max_length = 255)]
    pub install_id: String,
    /// Left out, they stay as they are.
    pub segments: Option<Vec<String>>,
}

impl Install {
    pub fn read(body: Body<Self>) -> Result<Self> {
        let install = body.valid()?;
        Ok(Self { segments: install.segments.map(tidy_segments), ..install })
    }
}

#[derive(ToSchema)]
#[expect(dead_code, reason = "only describes the body, whose parts are read one by one")]
#[schema(example = json!({
    "api_key": "pk_test_6f1c0b7e52d94a38b0c7e19a4d2f8c35", "install_id": "3c9e1f52-8d07-4b6a-a1e4-72f5c0d9b813", "platform": "ios"
}))]
pub struct InstallInput {
    /// The workspace's `sdk_key`.
    api_key: String,
    #[serde(flatten)]
    #[schema(inline)]
    install: Install,
    #[serde(flatten)]
    #[schema(inline)]
    attributes: Attributes,
}
