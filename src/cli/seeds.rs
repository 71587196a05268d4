//! Fills workspaces from snapshot files as the server starts.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, ensure};

use crate::app::App;

/// `path` is a snapshot, or a folder of them.
pub async fn load(app: &App, path: &Path) -> anyhow::Result<()> {
    for file in files_at(path).with_context(|| format!("cannot use BUBBL_SEED, {}", path.display()))? {
        load_one(app, &file).await.with_context(|| format!("cannot load the seed {}", file.display()))?;
    }
    Ok(())
}

fn files_at(path: &Path) -> anyhow::Result<Vec<PathBuf>> {
    if !fs::metadata(path)?.is_dir() {
        return Ok(vec![path.into()]);
    }
    let mut files = fs::read_dir(path)?.map(|entry| Ok(entry?.path())).collect::<anyhow::Result<Vec<_>>>()?;
    // Editors and macOS leave hidden files with the same ending.
    let is_hidden =
        |file: &Path| file.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    files.retain(|file| {
        file.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("json")) && !is_hidden(file)
    });
    ensure!(!files.is_empty(), "it has no .json file");
    files.sort();
    Ok(files)
}

async fn load_one(app: &App, file: &Path) -> anyhow::Result<()> {
    let workspace = file.file_stem().and_then(|stem| stem.to_str()).context("its name is not text")?;
    let is_new = app.seed(workspace, File::open(file)?).await.map_err(|error| match &error.problems {
        Some(problems) => {
            anyhow!(problems.iter().map(|(path, advice)| format!("\n  {path}: {advice}")).collect::<String>())
        }
        None => error.into(),
    })?;
    tracing::info!(workspace, "{}", if is_new { "seeded" } else { "not seeded, since it exists" });
    Ok(())
}
