use std::collections::HashSet;
use std::hash::Hash;

use unicode_normalization::UnicodeNormalization;

/// The form in which names are compared and searched: without case or Unicode normal form.
pub fn fold(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    caseless::Caseless::default_case_fold(text.nfd()).nfc().collect()
}

/// Keeps the first of each item, in order.
pub fn without_repeats<T: Clone + Eq + Hash>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut seen = HashSet::new();
    items.into_iter().filter(|item| seen.insert(item.clone())).collect()
}

pub fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
