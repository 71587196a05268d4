//! Runs the scenarios side by side, and then makes sure of whatever looks wrong.
//!
//! Two things could get a sound program blamed. Runs may disturb one another, through a shared file or a busy
//! processor, so each kind of finding must also be seen in a run that is alone. And two clean runs may agree
//! by chance, as on a time in whole minutes, so any difference in the data is followed by another clean run.

use std::cmp::Reverse;
use std::thread;
use std::time::Duration;

use parking_lot::Mutex;

use super::baseline::Baseline;
use super::data::Difference;
use super::interrupt;
use super::run::{Run, Stage};
use super::scenario::{Fault, Scenario};
use super::server::Severity;
use super::verdict::{self, CHANGE_DOUBLED, CHANGE_LOST, Finding, GAVE_UP, STATE_DIFFERS};

/// A disturbance under one fault would pass for a true finding under another, so these must be seen alone under
/// each. Once will do for the rest, which the audit has read from the requests or which take the whole timeout.
const EASILY_CAUSED: [&str; 4] = [CHANGE_DOUBLED, CHANGE_LOST, STATE_DIFFERS, GAVE_UP];

/// How often a scenario is run alone in the hope that its fault fires.
const AIMS: usize = 3;

/// An error may come from a race within the program. This many runs in all go to seeing one again.
const SECOND_CHANCES: usize = 6;

/// A value that is picked at random from a few needs several runs to show that it varies.
const MOST_CLEAN_RUNS: usize = 10;

pub struct Trial {
    pub run: Run,
    pub findings: Vec<Finding>,
    differences: Vec<Difference>,
    times_alone: usize,
}

pub struct Trials<'a> {
    stage: &'a Stage<'a>,
    baseline: Baseline,
    clean: Run,
    trials: Vec<Trial>,
    disturbed: usize,
    second_chances: usize,
}

pub struct Outcome {
    /// The first clean run, and then one for each scenario.
    pub trials: Vec<Trial>,
    pub varying_fields: Vec<String>,
    /// How many runs went wrong side by side in a way that they did not alone.
    pub disturbed: usize,
    /// With the clean runs and the repeats.
    pub runs: u64,
}

impl<'a> Trials<'a> {
    pub fn new(stage: &'a Stage, baseline: Baseline, clean: Run) -> Self {
        Self { stage, baseline, clean, trials: Vec::new(), disturbed: 0, second_chances: SECOND_CHANCES }
    }

    pub fn run_side_by_side(
        &mut self,
        scenarios: Vec<Scenario>,
        jobs: usize,
        pause: Duration,
    ) -> anyhow::Result<()> {
        self.stage.expect(scenarios.len(), "faults");
        let jobs = jobs.min(scenarios.len());
        let mut queue: Vec<_> = scenarios.into_iter().enumerate().collect();
        // Taken from the end, so that the runs with the longest waits start first.
        queue.sort_by_key(|(at, scenario)| (waits_in(scenario.fault), Reverse(*at)));
        let queue = Mutex::new(queue);
        let next = || -> anyhow::Result<_> {
            let mut queue = queue.lock();
            interrupt::pause(if jobs > 1 && !queue.is_empty() { pause } else { Duration::ZERO })?;
            Ok(queue.pop())
        };
        let done = Mutex::new(Vec::new());
        let work = || -> anyhow::Result<()> {
            while let Some((at, scenario)) = next()? {
                let trial =
                    self.try_out(scenario, usize::from(jobs == 1)).inspect_err(|_| queue.lock().clear())?;
                done.lock().push((at, trial));
            }
            Ok(())
        };
        thread::scope(|scope| {
            let workers: Vec<_> = (0..jobs).map(|_| scope.spawn(work)).collect();
            workers
                .into_iter()
                .try_for_each(|worker| worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        })?;
        let mut done = done.into_inner();
        done.sort_by_key(|(at, _)| *at);
        self.trials = done.into_iter().map(|(_, trial)| trial).collect();
        Ok(())
    }

    pub fn settle(&mut self) -> anyhow::Result<()> {
        // This also shows up a program that the faults have left with broken state of its own.
        if self.next_doubt().is_some() || self.trials.iter().any(Trial::claims_other_data) {
            self.run_clean()?;
        }
        let mut is_news = false;
        while let Some(at) = self.next_doubt() {
            self.run_alone(at)?;
            is_news |= self.trials[at].claims_other_data();
        }
        if is_news {
            self.run_clean()?;
        }
        while self.baseline.histories().len() < MOST_CLEAN_RUNS
            && self.trials.iter().any(|trial| trial.has(STATE_DIFFERS))
        {
            self.run_clean()?;
        }
        Ok(())
    }

    pub fn finish(mut self) -> Outcome {
        let findings = verdict::judge(&self.clean, &[], &self.baseline, None);
        self.trials.insert(0, Trial { run: self.clean, findings, differences: Vec::new(), times_alone: 1 });
        Outcome {
            trials: self.trials,
            varying_fields: self.baseline.expected.varying_fields(),
            disturbed: self.disturbed,
            runs: self.stage.progress.position(),
        }
    }

    fn try_out(&self, scenario: Scenario, times_alone: usize) -> anyhow::Result<Trial> {
        let run = self.stage.run(Some(scenario))?;
        let mut trial = Trial { run, findings: Vec::new(), differences: Vec::new(), times_alone };
        trial.judge(&self.baseline, &self.clean)?;
        Ok(trial)
    }

    fn run_clean(&mut self) -> anyhow::Result<()> {
        self.stage.expect(1, "another clean run");
        if self.baseline.learn(&self.stage.run_clean()?).is_err() {
            // That run may have cleared up after one that failed.
            self.stage.expect(1, "another clean run");
            self.baseline.learn(&self.stage.run_clean()?)?;
        }
        self.trials.iter_mut().try_for_each(|trial| trial.judge(&self.baseline, &self.clean))
    }

    /// The quickest run that cannot be believed yet.
    fn next_doubt(&self) -> Option<usize> {
        let is_seen_alone = |code: &str, fault| {
            let mut alone = self.trials.iter().filter(|trial| trial.times_alone > 0);
            alone.any(|trial| {
                trial.has(code) && (trial.run.fault() == fault || !EASILY_CAUSED.contains(&code))
            })
        };
        let is_doubtful = |trial: &Trial| match trial.times_alone {
            times if !trial.run.went_as_planned => times < AIMS,
            0 if self.disturbed > 0 => !trial.findings.is_empty() || !trial.run.succeeded(),
            0 => trial.findings.iter().any(|finding| !is_seen_alone(&finding.code, trial.run.fault())),
            _ => false,
        };
        (0..self.trials.len())
            .filter(|&at| is_doubtful(&self.trials[at]))
            .min_by_key(|&at| self.trials[at].run.took)
    }

    fn run_alone(&mut self, at: usize) -> anyhow::Result<()> {
        let old = &self.trials[at];
        let Some(mut scenario) = old.run.scenario.clone() else { return Ok(()) };
        if old.times_alone > 0 {
            scenario.aim_by(&old.run.history);
        }
        let mut chances = self.second_chances.min(2);
        let new = loop {
            self.stage.expect(1, "making sure, one run at a time");
            let new = self.try_out(scenario.clone(), old.times_alone + 1)?;
            if new.has_error() || !old.has_error() || chances == 0 {
                break new;
            }
            chances -= 1;
            self.second_chances -= 1;
        };
        let failed_early = !old.run.went_as_planned && !old.run.succeeded() && new.run.went_as_planned;
        if old.times_alone == 0
            && (failed_early || old.findings.iter().any(|finding| !new.has(&finding.code)))
        {
            self.disturbed += 1;
        }
        self.trials[at] = new;
        Ok(())
    }
}

impl Trial {
    pub fn worst(&self) -> Option<Severity> {
        self.findings.iter().map(|finding| finding.severity).min()
    }

    fn judge(&mut self, baseline: &Baseline, clean: &Run) -> anyhow::Result<()> {
        if !self.run.went_as_planned {
            return Ok(());
        }
        if let Some(data) = &self.run.data {
            self.differences = baseline.expected.compare(data)?;
        }
        // The baseline only gets looser, so data that fits it is not needed again.
        self.run.data.take_if(|_| self.differences.is_empty());
        self.findings = verdict::judge(&self.run, &self.differences, baseline, Some(clean));
        Ok(())
    }

    fn has(&self, code: &str) -> bool {
        self.findings.iter().any(|finding| finding.code == code)
    }

    fn has_error(&self) -> bool {
        self.worst() == Some(Severity::Error)
    }

    fn claims_other_data(&self) -> bool {
        self.findings.iter().any(|finding| !finding.difference.is_empty())
    }
}

/// Roughly how long a sound program sleeps.
fn waits_in(fault: Fault) -> u8 {
    match fault {
        Fault::ServerErrors => 4,
        Fault::InProgress | Fault::RateLimited | Fault::Unavailable => 2,
        Fault::Refused => 0,
        _ => 1,
    }
}
