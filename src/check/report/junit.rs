//! The report as JUnit XML, with a test case for each scenario.

use super::text::harmless;
use super::{Entry, Report, name_of};
use crate::check::trials::Trial;

const SUITE: &str = "bubbl-server check";

struct Case {
    name: String,
    seconds: f64,
    /// `failure`, `error` or, for warnings that fail nothing, `system-out`.
    element: Option<&'static str>,
    message: String,
    text: String,
}

pub fn render(report: Result<&Report, &str>) -> String {
    let cases = match report {
        Ok(report) => report.outcome.trials.iter().map(|trial| case(report, trial)).collect(),
        Err(why) => {
            let message = "It could not check.".into();
            vec![Case {
                name: "check".into(),
                seconds: 0.0,
                element: Some("error"),
                message,
                text: why.into(),
            }]
        }
    };
    let with = |element| cases.iter().filter(|case| case.element == Some(element)).count();
    let counts =
        format!(r#"tests="{}" failures="{}" errors="{}""#, cases.len(), with("failure"), with("error"));
    let cases: String = cases.iter().map(Case::xml).collect();
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<testsuites {counts}>
  <testsuite name="{SUITE}" {counts}>
{cases}  </testsuite>
</testsuites>
"#
    )
}

fn case(report: &Report, trial: &Trial) -> Case {
    let entries = report.entries_of(trial);
    let codes = entries.iter().map(|entry| entry.code).collect::<Vec<_>>().join(", ");
    let (element, message) = match trial.worst() {
        _ if !trial.run.went_as_planned => {
            (Some("error"), "The fault did not fire as planned, so the run proves nothing.".into())
        }
        _ if report.fails(trial) => (Some("failure"), codes),
        worst => (worst.and(Some("system-out")), codes),
    };
    let text = entries.iter().map(described).collect::<Vec<_>>().join("\n\n");
    Case { name: name_of(trial), seconds: trial.run.took.as_secs_f64(), element, message, text }
}

fn described(entry: &Entry) -> String {
    let parts =
        entry.parts().into_iter().map(|(heading, lines)| format!("\n{heading}:\n  {}", lines.join("\n  ")));
    format!("{}: {}{}", entry.code, entry.message, parts.collect::<String>())
}

impl Case {
    fn xml(&self) -> String {
        let name = escaped(&self.name);
        let message = escaped(&self.message);
        let text = escaped(&self.text);
        let content = match self.element {
            None => String::new(),
            Some("system-out") => format!("<system-out>{text}</system-out>"),
            Some(element) => format!(r#"<{element} message="{message}">{text}</{element}>"#),
        };
        format!(
            "    <testcase classname=\"{SUITE}\" name=\"{name}\" time=\"{:.3}\">{content}</testcase>\n",
            self.seconds
        )
    }
}

fn escaped(text: &str) -> String {
    harmless(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
