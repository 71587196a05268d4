//! What the SDK is told about how to behave.

use serde::Serialize;
use utoipa::ToSchema;

use super::Device;
use super::approval::Approval;
use crate::domain::device_settings::DeviceSettings;
use crate::domain::workspace::{Environment, Workspace};

#[derive(Serialize, ToSchema)]
#[schema(as = DeviceConfig)]
pub struct Config {
    #[serde(flatten)]
    #[schema(inline)]
    settings: DeviceSettings,
    device: PushConfig,
    workspace: WorkspaceConfig,
}

#[derive(Serialize, ToSchema)]
struct PushConfig {
    push_token_registered: bool,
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
            settings: workspace.device_config.clone(),
            device: PushConfig { push_token_registered },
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
