//! Finds the JSON in a body, which is one value or one Feature a line, and says why when it is neither.

use serde_json::value::RawValue;

use super::Refusal;
use crate::json::raw::Json;

pub(super) const SEND: &str =
    r#"Send a FeatureCollection: {"type": "FeatureCollection", "features": [...]}."#;

/// The first value, and any that follow it.
pub(super) fn split(
    text: &str,
) -> Result<(Json<'_>, impl Iterator<Item = Result<Json<'_>, Refusal>>), Refusal> {
    let values = serde_json::Deserializer::from_str(text).into_iter::<&RawValue>();
    let mut values = values.map(|value| value.map(Json::from).map_err(|error| not_json(text, &error)));
    let first = values.next().ok_or_else(|| Refusal::Unreadable(format!("The body is empty. {SEND}")))??;
    let is_feature = || first.pick(["type"])[0].is_some_and(|kind| kind.source() == "\"Feature\"");
    let second = values.next();
    if second.is_some() && !is_feature() {
        return Err(not_json(text, &Json::parse(text).expect_err("something follows the first value")));
    }
    Ok((first, second.into_iter().chain(values)))
}

/// RFC 8142 starts each Feature with a record separator, which JSON has no other use for.
pub(super) fn blank_separators(bytes: &mut [u8]) {
    const SEPARATOR: u8 = 0x1e;
    if bytes.first() == Some(&SEPARATOR) {
        bytes.iter_mut().filter(|byte| **byte == SEPARATOR).for_each(|byte| *byte = b' ');
    }
}

fn not_json(text: &str, error: &serde_json::Error) -> Refusal {
    let text = text.trim();
    let advice = if let Some(advice) = other_language(text) {
        advice
    } else if !text.starts_with(['{', '[']) {
        "GeoJSON starts with {. If this is a table, send it with Content-Type: text/csv."
    } else if error.is_eof() {
        "The file is cut short: export or download it again."
    } else {
        "Correct it there. The file must be one JSON value or one Feature a line, with no comments, trailing \
         commas or NaN."
    };
    Refusal::Unreadable(format!("The body is not JSON: {error}. {advice}"))
}

/// Advice for a file that is neither JSON nor a table.
pub(super) fn other_language(text: &str) -> Option<&'static str> {
    if text.starts_with('<') {
        return Some("This is XML or HTML, such as KML, GPX or an error page. Convert it to GeoJSON or CSV.");
    }
    let before = text[..text.find(['{', '['])?].trim_end();
    let is_script = before.ends_with(['=', '('])
        || before.ends_with("export default")
        || (before.is_empty() && (text.ends_with("};") || text.ends_with("];")));
    is_script.then_some(
        "There is JavaScript around the JSON, such as `var stores = {...};` or `callback({...})`. \
         Keep only what is from the first { to the last }.",
    )
}
