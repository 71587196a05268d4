//! Which of many campaigns cover a location, without asking each.

use std::collections::HashMap;

use uuid::Uuid;

use crate::domain::campaign::CampaignContent;

#[derive(Default)]
pub struct Coverage<'a> {
    by_id: HashMap<Uuid, Vec<usize>>,
    by_tag: HashMap<&'a str, Vec<usize>>,
}

impl<'a> Coverage<'a> {
    pub fn of(campaigns: impl Iterator<Item = &'a CampaignContent>) -> Self {
        let mut coverage = Self::default();
        for (number, campaign) in campaigns.enumerate() {
            for id in &campaign.location_ids {
                coverage.by_id.entry(*id).or_default().push(number);
            }
            for tag in &campaign.location_tags {
                coverage.by_tag.entry(tag).or_default().push(number);
            }
        }
        coverage
    }

    pub fn ids(&self) -> Vec<Uuid> {
        self.by_id.keys().copied().collect()
    }

    pub fn tags(&self) -> Vec<String> {
        self.by_tag.keys().map(|tag| (*tag).to_owned()).collect()
    }

    /// Their places among the campaigns that were given, in order.
    pub fn campaigns_at(&self, location: Uuid, tags: &[String]) -> Vec<usize> {
        let by_tag = tags.iter().filter_map(|tag| self.by_tag.get(tag.as_str()));
        let mut numbers: Vec<usize> = by_tag.chain(self.by_id.get(&location)).flatten().copied().collect();
        numbers.sort_unstable();
        numbers.dedup();
        numbers
    }
}
