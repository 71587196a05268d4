//! A client that builds its body anew for each attempt puts a fresh time in it. Two bodies are taken for
//! the same request if they differ only in times that moved on by no more than the time between them.
//! So `now + 1 day` is recognised, and two notifications for different days stay different.

use std::collections::HashMap;

use chrono::NaiveDateTime;

use crate::domain::request_log::LogEntry;

/// For times in whole seconds, and bodies that are built a while before they are sent.
const SLACK_SECONDS: f64 = 2.0;
/// A number further from the present is an id, or something else that is no time.
const NEAR_SECONDS: f64 = 366.0 * 86_400.0;
/// How many earlier bodies of the same shape a body is compared with.
const MOST_COMPARED: usize = 32;

#[derive(Default)]
pub struct Lookalikes<'a>(HashMap<Shape<'a>, Vec<Seen>>);

/// A request with its times taken out.
#[derive(PartialEq, Eq, Hash)]
struct Shape<'a> {
    method: &'a str,
    path: &'a str,
    query: Option<&'a str>,
    between_times: Vec<&'a str>,
}

struct Seen {
    request: usize,
    arrival: f64,
    times: Vec<f64>,
}

impl<'a> Lookalikes<'a> {
    /// The number of the earlier request that `entry` repeats with fresh times, or else `unused`.
    pub fn request_of(&mut self, entry: &'a LogEntry, unused: usize) -> usize {
        let arrival = entry.facts.arrival as f64 / 1e9;
        let (between_times, times) = split(entry.request_body.as_deref().unwrap_or_default(), arrival);
        if times.is_empty() {
            return unused;
        }
        let shape =
            Shape { method: &entry.method, path: &entry.path, query: entry.query.as_deref(), between_times };
        let seen = self.0.entry(shape).or_default();
        let is_refreshed = |earlier: &&Seen| {
            let allowed = 0.0..=arrival - earlier.arrival + SLACK_SECONDS;
            earlier.times != times
                && earlier.times.iter().zip(&times).all(|(old, new)| allowed.contains(&(new - old)))
        };
        let earlier = seen.iter().rev().take(MOST_COMPARED).find(is_refreshed);
        let request = earlier.map_or(unused, |earlier| earlier.request);
        seen.push(Seen { request, arrival, times });
        request
    }
}

/// The text between the times, and the times in Unix seconds.
fn split(body: &str, now: f64) -> (Vec<&str>, Vec<f64>) {
    let mut between = Vec::new();
    let mut times = Vec::new();
    let mut start = 0;
    let mut at = 0;
    while let Some(skipped) = body[at..].find(|c: char| c.is_ascii_digit()) {
        at += skipped;
        let rest = &body[at..];
        let number = rest.split(|c: char| !c.is_ascii_digit() && c != '.').next().unwrap_or(rest);
        let time = written_time(rest).or_else(|| Some((unix_time(number, now)?, number.len())));
        let Some((seconds, length)) = time else {
            at += number.len();
            continue;
        };
        between.push(&body[start..at]);
        times.push(seconds);
        at += length;
        start = at;
    }
    between.push(&body[start..]);
    (between, times)
}

/// The time that `text` starts with, and its length. Its zone is the same on each attempt, and is left.
fn written_time(text: &str) -> Option<(f64, usize)> {
    let format = match text.as_bytes() {
        [_, _, _, _, b'-', _, _, b'-', _, _, b'T', ..] => "%Y-%m-%dT%H:%M:%S%.f",
        [_, _, _, _, b'-', _, _, b'-', _, _, b' ', ..] => "%Y-%m-%d %H:%M:%S%.f",
        _ => return None,
    };
    let (time, rest) = NaiveDateTime::parse_and_remainder(text, format).ok()?;
    Some((time.and_utc().timestamp_micros() as f64 / 1e6, text.len() - rest.len()))
}

/// In seconds, or in thousandths, millionths or billionths of one.
fn unix_time(number: &str, now: f64) -> Option<f64> {
    let number: f64 = number.parse().ok()?;
    [1.0, 1e3, 1e6, 1e9].map(|unit| number / unit).into_iter().find(|time| (time - now).abs() < NEAR_SECONDS)
}
