//! What the SDK is told about how to behave. It expects every key, so none is left out.

use serde::Serialize;
use utoipa::ToSchema;

use super::Device;
use super::approval::Approval;
use crate::domain::workspace::{Environment, Workspace};

/// The least that the SDK accepts, so that a test sees a change soon.
pub const REFRESH_SECONDS: u32 = 60;
pub const MOST_EVENTS: usize = 100;

#[derive(Serialize, ToSchema)]
#[schema(as = DeviceConfig)]
pub struct Config {
    enabled: bool,
    device: PushConfig,
    sdk: SdkConfig,
    sync: SyncConfig,
    privacy: PrivacyConfig,
    geofencing: GeofencingConfig,
    workspace: WorkspaceConfig,
}

#[derive(Serialize, ToSchema)]
struct PushConfig {
    push_token_registered: bool,
}

#[derive(Serialize, ToSchema)]
struct SdkConfig {
    #[schema(required)]
    minimum_version: Option<&'static str>,
    log_level: &'static str,
}

#[derive(Serialize, ToSchema)]
struct SyncConfig {
    config_refresh_seconds: u32,
    max_events_per_request: usize,
    pull_jitter_seconds: u32,
}

#[derive(Serialize, ToSchema)]
struct PrivacyConfig {
    notice: &'static str,
    #[schema(required)]
    text: Option<&'static str>,
    #[schema(required)]
    callback_url: Option<&'static str>,
}

#[derive(Serialize, ToSchema)]
struct GeofencingConfig {
    mode: &'static str,
    min_os_radius_m: u32,
    approach_buffer_m: u32,
    max_session_s: u32,
}

#[derive(Serialize, ToSchema)]
pub struct WorkspaceConfig {
    environment: Environment,
    /// Null in production.
    #[schema(required)]
    test_device: Option<Approval>,
}

impl Config {
    pub fn new(workspace: &Workspace, device: &Device) -> Self {
        let push_token_registered =
            device.attributes.push_token.as_ref().is_some_and(|token| !token.is_empty());
        Self {
            enabled: true,
            device: PushConfig { push_token_registered },
            sdk: SdkConfig { minimum_version: None, log_level: "warning" },
            sync: SyncConfig {
                config_refresh_seconds: REFRESH_SECONDS,
                max_events_per_request: MOST_EVENTS,
                pull_jitter_seconds: 0,
            },
            privacy: PrivacyConfig { notice: "automatic", text: None, callback_url: None },
            geofencing: GeofencingConfig {
                mode: "zone",
                min_os_radius_m: 150,
                approach_buffer_m: 50,
                max_session_s: 600,
            },
            workspace: WorkspaceConfig::new(workspace, device),
        }
    }
}

impl WorkspaceConfig {
    pub fn new(workspace: &Workspace, device: &Device) -> Self {
        let environment = workspace.environment;
        Self {
            environment,
            test_device: (environment == Environment::Sandbox).then(|| device.approval.clone()),
        }
    }
}
