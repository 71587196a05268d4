//! The `check` command's options, its files and its exit code.

use std::env;
use std::ffi::OsString;
use std::fs;
use std::io::{IsTerminal, Write, stdout};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, ensure};
use clap::Args;
use url::Url;

use super::settings::Settings;
use crate::check::report::text::{Colours, harmless};
use crate::check::report::{Report, Verdict, json, junit, terminal};
use crate::check::{self, Options, Selection, Source};

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(120);

#[derive(Args)]
#[command(
    after_help = "Each run gets BUBBL_URL, BUBBL_API_TOKEN, BUBBL_SDK_KEY and an empty folder, BUBBL_CHECK_DIR.\n\
                        Exits with 0 if it finds no errors, 1 if it finds any, and 2 if it could not check."
)]
pub struct Arguments {
    /// Aim at every request, not only the first and last of each operation
    #[arg(long)]
    all: bool,

    /// The program is meant to be run again after a crash: kill it, and do so
    #[arg(long)]
    restartable: bool,

    /// Only this run, such as createCampaign.1:lost-answer, or only this operation or fault
    #[arg(long, value_name = "SCENARIO", value_delimiter = ',')]
    only: Vec<String>,

    /// Start each run from this snapshot [default: an empty workspace]
    #[arg(long, value_name = "FILE")]
    seed: Option<PathBuf>,

    /// Fail on warnings too
    #[arg(long)]
    strict: bool,

    /// Write the findings as JSON
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,

    /// Write the findings as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,

    /// Leave the workspaces of the runs with findings open in the console
    #[arg(long)]
    keep: bool,

    /// How many runs go side by side [default: 48, or fewer for much data]
    #[arg(long, value_name = "COUNT")]
    jobs: Option<NonZeroUsize>,

    /// How long one run may take [default: 120]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,

    /// Use the server here, with the admin token or a control token in BUBBL_ADMIN_TOKEN [default: start a throwaway one]
    #[arg(long, value_parser = server_url)]
    url: Option<Url>,

    /// The program to check, and its arguments
    #[arg(required = true, trailing_var_arg = true)]
    command: Vec<OsString>,
}

pub fn run(arguments: &Arguments, settings: &Settings) -> ExitCode {
    let verdict = arguments.check(settings).unwrap_or_else(|error| {
        let why = harmless(&format!("{error:#}"));
        eprintln!("bubbl-server: could not check: {why}");
        arguments.write_files(Err(&why)).ok();
        Verdict::CouldNotCheck
    });
    ExitCode::from(verdict as u8)
}

impl Arguments {
    fn check(&self, settings: &Settings) -> anyhow::Result<Verdict> {
        // A bad path is refused before the work, and no earlier verdict is left standing.
        self.write_files(Err("it has not finished"))?;
        check::run(&self.options(settings)?, |report| {
            self.write_files(Ok(report))?;
            let colours =
                Colours(stdout().is_terminal() && env::var_os("NO_COLOR").is_none_or(|set| set.is_empty()));
            // The exit code stands even if nobody reads this.
            write!(stdout(), "{}", terminal::render(report, colours)).ok();
            Ok(report.verdict())
        })
    }

    fn options(&self, settings: &Settings) -> anyhow::Result<Options> {
        let source = match self.url.clone() {
            None => Source::Throwaway,
            Some(url) => {
                let token = settings.secrets().admin_token.context(
                    "--url needs that server's admin token, or a control token, in BUBBL_ADMIN_TOKEN",
                )?;
                Source::Running { url, token }
            }
        };
        let read = |path: &PathBuf| fs::read(path).with_context(|| format!("cannot read {}", path.display()));
        Ok(Options {
            command: self.command.clone(),
            source,
            seed: self.seed.as_ref().map(read).transpose()?,
            selection: Selection {
                every_request: self.all,
                restartable: self.restartable,
                only: self.only.clone(),
            },
            jobs: self.jobs.map(NonZeroUsize::get),
            timeout: self.timeout.unwrap_or(DEFAULT_TIMEOUT),
            strict: self.strict,
            keep: self.keep,
            invocation: self.invocation(),
        })
    }

    /// With the options that decide a run's verdict, and no token.
    fn invocation(&self) -> Vec<OsString> {
        let mut words = vec![env::args_os().next().unwrap_or_default(), "check".into()];
        words.extend(self.url.iter().flat_map(|url| ["--url".into(), url.as_str().into()]));
        words.extend(
            self.timeout
                .iter()
                .flat_map(|limit| ["--timeout".into(), limit.as_secs_f64().to_string().into()]),
        );
        words.extend(self.seed.iter().flat_map(|seed| ["--seed".into(), seed.into()]));
        words.extend(self.restartable.then(|| "--restartable".into()));
        words.extend(self.strict.then(|| "--strict".into()));
        words
    }

    fn write_files(&self, report: Result<&Report, &str>) -> anyhow::Result<()> {
        let write = |path: &PathBuf, text| {
            fs::write(path, text).with_context(|| format!("cannot write {}", path.display()))
        };
        if let Some(path) = &self.report {
            write(path, json::render(report)?)?;
        }
        if let Some(path) = &self.junit {
            write(path, junit::render(report))?;
        }
        Ok(())
    }
}

fn seconds(text: &str) -> anyhow::Result<Duration> {
    let limit = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    limit.filter(|limit| !limit.is_zero()).context("give a number of seconds above 0")
}

fn server_url(text: &str) -> anyhow::Result<Url> {
    let advice = "give the server's address, such as http://127.0.0.1:8080";
    let url = Url::parse(text).ok().context(advice)?;
    ensure!(
        matches!(url.scheme(), "http" | "https") && url.query().is_none() && url.fragment().is_none(),
        advice
    );
    Ok(url)
}
