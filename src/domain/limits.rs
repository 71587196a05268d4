use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::error::Error;
use super::named::named_enum;

/// `null` means no limit. A limit that is left out keeps its value.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Limits {
    /// Every authenticated request, whatever its answer. Default 600.
    #[schema(minimum = 1, maximum = 1_000_000_000)]
    pub requests_per_minute: Option<i64>,
    /// Charged to an import as well. Default 30.
    #[schema(minimum = 1, maximum = 1_000_000_000)]
    pub imports_per_minute: Option<i64>,
    /// For each device; installs get ten times this for the workspace. Default 120.
    #[schema(minimum = 1, maximum = 1_000_000_000)]
    pub device_requests_per_minute: Option<i64>,
    /// Default 1,000.
    #[schema(minimum = 0, maximum = 1_000_000_000)]
    pub max_campaigns: Option<i64>,
    /// Campaigns that are not paused. Default 100.
    #[schema(minimum = 0, maximum = 1_000_000_000)]
    pub max_published_campaigns: Option<i64>,
    /// Default 50.
    #[schema(minimum = 0, maximum = 1_000_000_000)]
    pub max_notifications_per_campaign: Option<i64>,
    /// Default 250,000.
    #[schema(minimum = 0, maximum = 1_000_000_000)]
    pub max_locations: Option<i64>,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            requests_per_minute: Some(600),
            imports_per_minute: Some(30),
            device_requests_per_minute: Some(120),
            max_campaigns: Some(1_000),
            max_published_campaigns: Some(100),
            max_notifications_per_campaign: Some(50),
            max_locations: Some(250_000),
        }
    }
}

named_enum! {
    /// A count that is kept for a whole workspace. Changes charge them in this order.
    Quota {
        Campaigns = "max_campaigns",
        PublishedCampaigns = "max_published_campaigns",
        Locations = "max_locations",
    }
}

named_enum! {
    Rate {
        Requests = "requests_per_minute",
        Imports = "imports_per_minute",
        DeviceRequests = "device_requests_per_minute",
    }
}

impl Limits {
    pub fn per_minute(&self, rate: Rate) -> Option<i64> {
        match rate {
            Rate::Requests => self.requests_per_minute,
            Rate::Imports => self.imports_per_minute,
            Rate::DeviceRequests => self.device_requests_per_minute,
        }
    }

    pub fn most(&self, quota: Quota) -> i64 {
        let limit = match quota {
            Quota::Campaigns => self.max_campaigns,
            Quota::PublishedCampaigns => self.max_published_campaigns,
            Quota::Locations => self.max_locations,
        };
        limit.unwrap_or(i64::MAX)
    }

    pub fn ensure_room_for_notifications(&self, count: i64) -> Result<(), Error> {
        match self.max_notifications_per_campaign {
            Some(most) if count > most => Err(Error::limit_exceeded("max_notifications_per_campaign", most)),
            _ => Ok(()),
        }
    }

    pub fn exceeded(&self, quota: Quota) -> Error {
        Error::limit_exceeded(quota.as_str(), self.most(quota))
    }
}

#[derive(Debug, Default, Serialize, ToSchema)]
pub struct Usage {
    pub campaigns: i64,
    pub published_campaigns: i64,
    pub locations: i64,
}
