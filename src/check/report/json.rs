//! The report for programs. A finding is listed once for each run that shows it.

use serde::Serialize;

use super::{Entry, Report, Verdict};

#[derive(Default, Serialize)]
struct Json<'a> {
    ok: bool,
    runs: u64,
    findings: Vec<Entry<'a>>,
    unchecked: Vec<String>,
    varying_fields: &'a [String],
    /// Why it could not check.
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<&'a str>,
}

pub fn render(report: Result<&Report, &str>) -> anyhow::Result<String> {
    let json = match report {
        Err(why) => Json { error: Some(why), ..Json::default() },
        Ok(report) => Json {
            ok: report.verdict() == Verdict::Passed,
            runs: report.outcome.runs,
            findings: report.entries(),
            unchecked: report.unchecked(),
            varying_fields: &report.outcome.varying_fields,
            error: None,
        },
    };
    Ok(serde_json::to_string_pretty(&json)? + "\n")
}
