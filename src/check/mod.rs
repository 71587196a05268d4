//! `bubbl-server check`: runs a user's program under each fault, and judges it by the data that it leaves.
//!
//! Clean runs say what the program does when all goes well: its requests, at which the faults are aimed,
//! and its data, with which every other run's is compared. The server is reached only over HTTP, so one
//! that is started for the purpose and one at `--url` are treated alike.
//!
//! Each module imports only from those listed after it.

pub mod report;

mod trials;

mod verdict;

mod advice;
mod baseline;

mod stage;

mod run;

mod scenario;

mod history;

mod data;

mod server;

mod program;

mod interrupt;

use std::ffi::OsString;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use self::baseline::Baseline;
use self::program::{Strays, processor_time};
use self::report::Report;
pub use self::scenario::Selection;
use self::server::Server;
pub use self::server::Source;
use self::stage::Stage;
use self::trials::{Pace, Trials};

pub struct Options {
    pub command: Vec<OsString>,
    pub source: Source,
    /// The snapshot that each run starts from.
    pub seed: Option<Vec<u8>>,
    pub selection: Selection,
    /// Left out, as many as the data's size allows.
    pub jobs: Option<usize>,
    pub timeout: Duration,
    pub strict: bool,
    pub keep: bool,
    /// The words of a command line that checks the same program in the same way, up to its `--`.
    pub invocation: Vec<OsString>,
}

/// Checks the program, and hands the report to `publish` while the server still runs.
pub fn run<T>(options: &Options, publish: impl FnOnce(&Report) -> anyhow::Result<T>) -> anyhow::Result<T> {
    interrupt::listen()?;
    let _strays = Strays::adopt();
    let server = Server::reach(&options.source, options.seed.as_deref())?;
    let mut report = examine(options, &server)?;
    let published = publish(&report)?;
    if !server.is_throwaway() {
        report.leave_workspaces();
    } else if report.keeps_workspaces() {
        interrupt::wait();
    }
    Ok(published)
}

fn examine<'a>(options: &'a Options, server: &'a Server) -> anyhow::Result<Report<'a>> {
    let started = Instant::now();
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len} {msg}")?;
    let progress = ProgressBar::new(0).with_style(style).with_finish(ProgressFinish::AndClear);
    let stage =
        Stage { server, command: &options.command, timeout: options.timeout, keep: options.keep, progress };

    stage.expect(2, "clean runs");
    let clean = stage.run_clean()?;
    let mut baseline = Baseline::new(&clean)?;
    // The first run may have had to compile the program.
    let spent = processor_time();
    baseline.learn(&stage.run_clean()?)?;
    let pace = Pace::new(options.jobs, processor_time().saturating_sub(spent), baseline.size());

    let scenarios = options.selection.scenarios(baseline.histories())?;
    let mut trials = Trials::new(&stage, baseline, clean);
    trials.run_side_by_side(scenarios, &pace)?;
    trials.settle()?;
    Ok(Report::new(options, server, trials.finish(), started.elapsed()))
}
