//! What a Platform path is about.

use uuid::Uuid;

/// `/campaigns/1/publish` has the list of campaigns, the id 1 and a verb. `/campaigns/1/notifications` has
/// the list of notifications of campaign 1.
#[derive(Debug, Default)]
pub struct Subject {
    pub list: List,
    pub id: Option<Uuid>,
    pub verb: Option<Verb>,
}

#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Hash)]
pub enum List {
    #[default]
    None,
    Campaigns,
    Notifications(Uuid),
    Locations,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Verb {
    PublishOrPause,
    Import,
    /// Another way to read a list.
    Search,
    /// Says nothing about what a change did.
    Other,
}

impl Subject {
    pub fn of(path: &str) -> Self {
        let mut subject = Self::default();
        for segment in path.split('/').skip(3) {
            // What follows a verb, as in `/import/table`, is a manner of doing it.
            if subject.verb.is_some() {
                break;
            }
            match (segment, Uuid::try_parse(segment)) {
                (_, Ok(id)) => subject.id = Some(id),
                ("campaigns", _) => subject.list = List::Campaigns,
                ("locations", _) => subject.list = List::Locations,
                ("notifications", _) => {
                    subject.list = List::Notifications(subject.id.take().unwrap_or_default())
                }
                ("publish" | "pause", _) => subject.verb = Some(Verb::PublishOrPause),
                ("import", _) => subject.verb = Some(Verb::Import),
                ("export" | "nearby", _) => subject.verb = Some(Verb::Search),
                _ => subject.verb = Some(Verb::Other),
            }
        }
        subject
    }

    /// The campaign that a notification belongs to.
    pub fn owner(&self) -> Option<Uuid> {
        match self.list {
            List::Notifications(campaign) => Some(campaign),
            _ => None,
        }
    }
}
