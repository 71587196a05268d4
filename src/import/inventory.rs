//! The columns or properties that a file has, and those that were read.

use std::collections::HashSet;

use serde::Serialize;
use utoipa::ToSchema;

use super::fields::Field;
use super::names::LONGEST_NAME;
use super::record::{Chosen, Record};

const MOST_AVAILABLE: usize = 500;

/// The column or property that each field was read from. Null if none was.
#[derive(Debug, Clone, Default, Serialize, ToSchema)]
#[schema(as = ImportFields)]
pub struct Fields {
    /// `$id` is the Feature's own `id`.
    #[schema(required)]
    pub external_id: Option<String>,
    #[schema(required)]
    pub name: Option<String>,
    /// Null for GeoJSON. One column may hold both coordinates.
    #[schema(required)]
    pub latitude: Option<String>,
    #[schema(required)]
    pub longitude: Option<String>,
    #[schema(required)]
    pub radius_meters: Option<String>,
}

#[derive(Default)]
pub(super) struct Inventory {
    pub fields: Fields,
    /// In the order in which the file first has them.
    pub available: Vec<String>,
    known: HashSet<String>,
    /// Records may take a field from different properties. The best-named one is reported.
    best_ranks: [Option<u8>; Field::ALL.len()],
}

impl Inventory {
    /// False if the name is known already, or is left out.
    pub fn add(&mut self, name: &str) -> bool {
        let is_new = self.available.len() < MOST_AVAILABLE
            && (1..=LONGEST_NAME).contains(&name.len())
            && self.known.insert(name.into());
        if is_new {
            self.available.push(name.into());
        }
        is_new
    }

    pub fn note_use(&mut self, record: &Record, chosen: Chosen) {
        let Fields { external_id, name, radius_meters, .. } = &mut self.fields;
        for (field, source) in [(Field::Id, external_id), (Field::Name, name), (Field::Radius, radius_meters)]
        {
            let Some(property) = record.property_for(field, chosen) else { continue };
            let rank = property.role.rank(field);
            let best = &mut self.best_ranks[field as usize];
            if best.is_none() || rank < *best {
                *best = rank;
                *source = Some(property.name.to_string());
            }
        }
    }
}
