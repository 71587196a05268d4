use crate::domain::campaign::NAME_TAKEN;
use crate::domain::error::Error;
use crate::domain::location::EXTERNAL_ID_TAKEN;

/// Lost connections, exhausted resources, shutdowns, timeouts and a standby all pass with time.
const PASSING: [&str; 7] = ["08", "53", "57", "55P03", "25P03", "25P04", "25006"];

/// Constraints decide uniqueness, since a check before the insert would lose a race.
impl From<sqlx::Error> for Error {
    fn from(error: sqlx::Error) -> Self {
        let refusal = match &error {
            sqlx::Error::Database(refusal) => refusal,
            sqlx::Error::Io(_) | sqlx::Error::Tls(_) | sqlx::Error::Protocol(_) => {
                return Self::overloaded(error);
            }
            _ => return Self::bug(error),
        };
        match (refusal.code().as_deref().unwrap_or_default(), refusal.constraint().unwrap_or_default()) {
            ("23505", "campaign_name") => Self::invalid("name", NAME_TAKEN),
            ("23505", "location_external_id") => Self::invalid("external_id", EXTERNAL_ID_TAKEN),
            ("23505", "workspace_name") => {
                Self::invalid("name", "Another workspace has this name. Choose a different one.")
            }
            ("23505", "workspace_sdk_key") => {
                Self::invalid("sdk_key", "Another workspace has this key. Leave it out.")
            }
            (code, _) if PASSING.iter().any(|class| code.starts_with(class)) => Self::overloaded(error),
            _ => Self::bug(error),
        }
    }
}
