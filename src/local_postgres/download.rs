//! Downloads one pinned Postgres, for a machine that has none.

use std::env::consts::{ARCH, OS};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, ensure};
use flate2::read::GzDecoder;
use sha2::{Digest, Sha256};
use ureq::Agent;

use super::default_data_dir;
use crate::https;

pub const MAJOR: u32 = 17;
const MINOR: u32 = 12;
const SOURCE: &str = "https://github.com/theseus-rs/postgresql-binaries";
const PATIENCE: Duration = Duration::from_secs(600);

/// The download's `bin` folder. All of a user's data folders share one copy.
pub fn fetch_once() -> anyhow::Result<PathBuf> {
    let parent = default_data_dir()?;
    let home = parent.join(format!("postgresql-{MAJOR}.{MINOR}"));
    // The archive is unpacked elsewhere and renamed, so a folder that exists is whole.
    if !home.exists() {
        eprintln!("No Postgres is installed. Downloading {MAJOR}.{MINOR} from {SOURCE}");
        fetch(&parent, &home)?;
    }
    Ok(home.join("bin"))
}

fn fetch(parent: &Path, home: &Path) -> anyhow::Result<()> {
    let system = if OS == "macos" { "apple-darwin" } else { "unknown-linux-gnu" };
    let name = format!("postgresql-{MAJOR}.{MINOR}.0-{ARCH}-{system}");
    let url = format!("{SOURCE}/releases/download/{MAJOR}.{MINOR}.0/{name}.tar.gz");
    let agent: Agent = https::client_settings().timeout_global(Some(PATIENCE)).build().into();
    let archive = agent.get(&url).call()?.body_mut().with_config().read_to_vec()?;
    let checksum = agent.get(format!("{url}.sha256")).call()?.body_mut().read_to_string()?;
    ensure!(checksum.contains(&const_hex::encode(Sha256::digest(&archive))), "{url} is damaged");

    fs::create_dir_all(parent)?;
    let unpacked = tempfile::tempdir_in(parent)?;
    tar::Archive::new(GzDecoder::new(&archive[..])).unpack(&unpacked)?;
    fs::rename(unpacked.path().join(name), home).with_context(|| format!("cannot make {}", home.display()))
}
