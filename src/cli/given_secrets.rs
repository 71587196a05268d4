//! A token command that lacks a secret which the server was given would print a token that opens nothing.

use super::settings::Settings;
use crate::admission::{Admission, Lane};
use crate::store::secrets;

pub const ADMIN_TOKEN: &str = "BUBBL_ADMIN_TOKEN";
pub const JWT_SECRET: &str = "BUBBL_JWT_SECRET";

/// Notes which secrets the server has been given: their names, and nothing of their values.
pub async fn note(admission: &Admission, settings: &Settings) -> anyhow::Result<()> {
    Ok(admission.with(Lane::Checks, async |db| secrets::set_given(db, &names(settings)).await).await?)
}

pub async fn require(admission: &Admission, settings: &Settings, name: &str) -> anyhow::Result<()> {
    anyhow::ensure!(
        names(settings).contains(&name)
            || !admission.with(Lane::Checks, async |db| secrets::is_given(db, name).await).await?,
        "the server was last started with {name} set: set it to the same for this command"
    );
    Ok(())
}

fn names(settings: &Settings) -> Vec<&'static str> {
    let given = settings.secrets();
    [given.admin_token.and(Some(ADMIN_TOKEN)), given.jwt_secret.and(Some(JWT_SECRET))]
        .into_iter()
        .flatten()
        .collect()
}
