//! The ids that are a sign of a damaged file. Every way of sending one refuses them, so that whatever is
//! stored can be exported and imported again.

use super::text::is_digits;
use crate::json::raw::abridged;

pub fn check(id: &str) -> Result<(), String> {
    let fault = if is_scientific(id) {
        "looks like a number that has lost digits in a spreadsheet. Format the column as text, and fill it in again."
    } else if id.contains(['\n', '\r']) {
        "has a line break. Remove it, or the stray quote that took it in."
    } else {
        return Ok(());
    };
    Err(format!("The id \"{}\" {fault}", abridged(id)))
}

/// Such as `1.23457E+15`. Without the plus sign it could be a real code.
fn is_scientific(text: &str) -> bool {
    text.split_once('+').is_some_and(|(start, exponent)| {
        let mantissa = start.strip_suffix(['E', 'e']);
        is_digits(exponent) && mantissa.is_some_and(|mantissa| mantissa.splitn(2, ['.', ',']).all(is_digits))
    })
}
