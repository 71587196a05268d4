//! The names of columns and properties, which people spell in many ways.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::json::raw::abridged;

/// A longer name is kept in the metadata, but is not searched for a meaning.
pub(super) const LONGEST_NAME: usize = 255;

/// A name without its case, spaces, hyphens and underscores.
pub(super) fn squashed(name: &str) -> String {
    let is_gap = |c: char| c.is_whitespace() || c == '-' || c == '_';
    name.chars().filter(|&c| !is_gap(c)).flat_map(char::to_lowercase).collect()
}

/// The words of `store_lat`, `Länge (°W)` or `GPSLat2`, in lower case and without accents.
pub(super) fn words(name: &str) -> Vec<String> {
    if name.len() > LONGEST_NAME {
        return Vec::new();
    }
    let letters: Vec<char> = name.nfd().filter(|&c| !is_combining_mark(c) && c != '\'' && c != '’').collect();
    let mut words: Vec<String> = Vec::new();
    // The ordinal sign is a letter, but is typed for the degree sign.
    for run in letters.split(|&c| !c.is_alphanumeric() || c == 'º') {
        for (at, letter) in run.iter().enumerate() {
            if starts_word(run, at) {
                words.push(String::new());
            }
            words.last_mut().expect("a run starts a word").extend(letter.to_lowercase());
        }
    }
    words
}

fn starts_word(run: &[char], at: usize) -> bool {
    let Some(before) = run[..at].last() else { return true };
    let leads_lower_case = run.get(at + 1).is_some_and(|next| next.is_lowercase());
    let is_hump = run[at].is_uppercase() && (before.is_lowercase() || leads_lower_case);
    is_hump || before.is_numeric() != run[at].is_numeric()
}

/// Whether a word is in a list that is written with spaces between its words.
pub(super) fn is_among(word: &str, list: &str) -> bool {
    list.split_ascii_whitespace().any(|known| known == word)
}

pub(super) fn any_among(words: &[String], list: &str) -> bool {
    words.iter().any(|word| is_among(word, list))
}

/// Names for a message.
pub(super) fn listed<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    let names: Vec<_> = names.into_iter().filter(|name| !name.is_empty()).take(50).map(abridged).collect();
    if names.is_empty() { "none".into() } else { names.join(", ") }
}
