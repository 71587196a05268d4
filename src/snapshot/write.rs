//! Writes a snapshot with each item on a line of its own, and no time stamps, so that a diff shows only
//! what has changed.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::value::RawValue;
use uuid::Uuid;

use super::VERSION;
use crate::domain::campaign::Campaign;
use crate::domain::geometry::GeoJson;
use crate::domain::location::Location;
use crate::domain::notification::Notification;

pub struct SnapshotWriter {
    /// What has been written since it was last taken.
    pub text: Vec<u8>,
    is_list_empty: bool,
}

#[derive(Serialize)]
struct WithId<T> {
    id: Uuid,
    #[serde(flatten)]
    content: T,
}

#[derive(Serialize)]
struct LocationLine<'a> {
    id: Uuid,
    name: &'a str,
    external_id: Option<&'a str>,
    tags: &'a [String],
    #[serde(skip_serializing_if = "Option::is_none")]
    radius_meters: Option<i32>,
    geometry: GeoJson,
    metadata: &'a RawValue,
}

impl SnapshotWriter {
    /// The locations come first.
    pub fn new() -> Self {
        Self {
            text: format!("{{\n  \"version\": {VERSION},\n  \"locations\": [").into(),
            is_list_empty: true,
        }
    }

    pub fn location(&mut self, Location { id, content, .. }: &Location) -> io::Result<()> {
        self.line(&LocationLine {
            id: *id,
            name: &content.name,
            external_id: content.external_id.as_deref(),
            tags: &content.tags,
            radius_meters: content.footprint.circle_radius(),
            geometry: content.footprint.geojson(),
            metadata: serde_json::from_str(&content.metadata)?,
        })
    }

    pub fn begin_campaigns(&mut self) {
        self.text.extend(b"\n  ],\n  \"campaigns\": [");
        self.is_list_empty = true;
    }

    pub fn campaign(&mut self, campaign: &Campaign, notifications: &[Notification]) -> io::Result<()> {
        self.line(&WithId { id: campaign.id, content: &campaign.content })?;
        // The object is opened again, for the two fields that a snapshot adds.
        self.text.pop();
        write!(self.text, r#","published":{},"notifications":["#, !campaign.is_paused())?;
        for (at, Notification { id, content, .. }) in notifications.iter().enumerate() {
            self.text.extend(if at == 0 { "\n      " } else { ",\n      " }.as_bytes());
            serde_json::to_writer(&mut self.text, &WithId { id: *id, content })?;
        }
        self.text.write_all(if notifications.is_empty() { b"]}" } else { b"\n    ]}" })
    }

    pub fn finish(&mut self) {
        self.text.extend(b"\n  ]\n}\n");
    }

    fn line(&mut self, item: &impl Serialize) -> io::Result<()> {
        self.text.extend(if self.is_list_empty { "\n    " } else { ",\n    " }.as_bytes());
        self.is_list_empty = false;
        Ok(serde_json::to_writer(&mut self.text, item)?)
    }
}
