//! What a property or cell means as an id, a name, a radius or tags.

use std::borrow::Cow;

use crate::domain::external_id;
use crate::domain::geometry::RADIUS_RANGE;
use crate::domain::metadata::Value;
use crate::domain::tags::{LONGEST_TAG, MOST_TAGS, PackedTags};
use crate::domain::text::is_digits;
use crate::json::raw::{HAS_NUL, Json, Kind, abridged};

const MAX_TEXT_CHARACTERS: usize = 255;

pub(super) fn is_blank(value: Value) -> bool {
    match value {
        Value::Text(text) => text.is_empty(),
        Value::Json(json) => {
            json.kind() == Kind::Null || json.text().is_ok_and(|text| text.trim().is_empty())
        }
    }
}

pub(super) fn external_id(value: Value) -> Result<String, String> {
    let text = text(value, "An id")?;
    let id = text.trim();
    let is_json = |kind| matches!(value, Value::Json(json) if json.kind() == kind);
    external_id::check(id)?;
    match whole_number(id) {
        // Only in a JSON string is "123.0" known to be meant as it stands.
        Some(digits) if !is_json(Kind::Text) => within(digits, MAX_TEXT_CHARACTERS, "id"),
        None if is_json(Kind::Number) => {
            Err(format!("The id {} is not a whole number in plain digits. Send it as text.", abridged(id)))
        }
        _ => within(id, MAX_TEXT_CHARACTERS, "id"),
    }
}

/// `123` from `123` or `123.0`.
fn whole_number(text: &str) -> Option<&str> {
    let (whole, fraction) = text.split_once('.').unwrap_or((text, "0"));
    let is_zero = !fraction.is_empty() && fraction.bytes().all(|byte| byte == b'0');
    (is_zero && is_digits(whole.strip_prefix('-').unwrap_or(whole))).then_some(whole)
}

pub(super) fn name(value: Value) -> Result<String, String> {
    within(text(value, "A name")?.trim(), MAX_TEXT_CHARACTERS, "name")
}

pub(super) fn radius(value: Value) -> Result<i32, String> {
    let text = text(value, "A radius")?;
    let text = text.trim();
    let is_number = matches!(value, Value::Json(json) if json.kind() == Kind::Number);
    if !is_number && split_thousands(text, |c| c == ',' || c == '.').is_some() {
        return Err(format!(
            "The radius \"{text}\" is ambiguous: the mark could set off thousands or decimals. \
             Write whole metres in digits alone, such as 1000."
        ));
    }
    let (least, most) = RADIUS_RANGE.into_inner();
    let respelled = || {
        split_thousands(text, char::is_whitespace)
            .map_or_else(|| text.replace(',', "."), |parts| parts.concat())
    };
    match text.parse().or_else(|_| respelled().parse()).map(f64::round) {
        Ok(meters) if (f64::from(least)..=f64::from(most)).contains(&meters) => Ok(meters as i32),
        Ok(_) => {
            Err(format!("The radius {} is out of range. Send {least} to {most} metres.", abridged(text)))
        }
        Err(_) => Err(format!(
            "The radius \"{}\" is not a number. Write metres alone, such as 150.",
            abridged(text)
        )),
    }
}

/// The digits on each side of a mark that stands where one for thousands would.
fn split_thousands(text: &str, is_mark: fn(char) -> bool) -> Option<[&str; 2]> {
    let (before, after) = text.split_once(is_mark)?;
    (before.len() <= 3 && after.len() == 3 && is_digits(before) && is_digits(after))
        .then_some([before, after])
}

/// The tags of a list or of comma-separated text, if they leave room for `added`.
pub(super) fn tags(value: Value, added: &[String]) -> Result<PackedTags, String> {
    let mut tags = Vec::new();
    let text = match value {
        Value::Json(json) if json.kind() == Kind::List => json.source().into(),
        _ => text(value, "A tag")?,
    };
    // GDAL and QGIS write a list into a cell as JSON.
    match text.starts_with('[').then(|| Json::parse(&text)) {
        Some(Ok(list)) => {
            for tag in list.items().filter(|tag| tag.kind() != Kind::Null) {
                add_tag(&mut tags, &self::text(Value::Json(tag), "A tag")?)?;
            }
        }
        _ => text.split(',').try_for_each(|tag| add_tag(&mut tags, tag))?,
    }
    if tags.len() + added.iter().filter(|tag| !tags.contains(tag)).count() > MOST_TAGS {
        return Err(format!(
            "With those of the tags option, this has more than {MOST_TAGS} tags. Remove some."
        ));
    }
    Ok(PackedTags::new(&tags))
}

pub(super) fn add_tag(tags: &mut Vec<String>, tag: &str) -> Result<(), String> {
    let tag = tag.trim();
    if tag.is_empty() || tags.iter().any(|known| known == tag) {
        return Ok(());
    }
    if tags.len() == MOST_TAGS {
        return Err(format!("A location may have up to {MOST_TAGS} tags. Remove some."));
    }
    tags.push(within(tag, LONGEST_TAG, "tag")?);
    Ok(())
}

fn text<'a>(value: Value<'a>, what: &str) -> Result<Cow<'a, str>, String> {
    match value {
        Value::Text(text) if text.contains('\0') => Err(HAS_NUL.into()),
        Value::Text(text) => Ok(text.into()),
        Value::Json(json) if matches!(json.kind(), Kind::Text | Kind::Number) => json.text(),
        Value::Json(json) => Err(format!("{what} cannot be {json}. Send text or a number.")),
    }
}

fn within(text: &str, most: usize, what: &str) -> Result<String, String> {
    if text.len() > most && text.chars().nth(most).is_some() {
        return Err(format!(
            "The {what} \"{}\" is over the limit of {most} characters. Shorten it.",
            abridged(text)
        ));
    }
    Ok(text.to_owned())
}
