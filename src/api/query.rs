use std::ops::RangeInclusive;
use std::str::FromStr;

use percent_encoding::percent_decode_str;
use uuid::Uuid;

use super::openapi::Parameter;
use crate::domain::error::{Error, Result};
use crate::domain::geometry::Position;
use crate::domain::page::Paging;

/// A decoded query string. Unknown parameters are ignored, and of a repeated one the last counts.
#[derive(Default)]
pub struct Query(pub Vec<(String, String)>);

impl Query {
    pub fn parse(text: &str) -> Result<Self> {
        let decode = |text: &str| {
            let decoded = percent_decode_str(&text.replace('+', " ")).decode_utf8().ok()?.into_owned();
            (!decoded.contains('\0')).then_some(decoded)
        };
        let pairs = text.split('&').filter(|pair| !pair.is_empty()).map(|pair| {
            let (name, value) = pair.split_once('=').unwrap_or((pair, ""));
            let unreadable = || Error::invalid(name, "Send percent-encoded UTF-8 text, with no NUL.");
            decode(name).zip(decode(value)).ok_or_else(unreadable)
        });
        pairs.collect::<Result<_>>().map(Self)
    }

    pub fn text(&self, name: &str) -> Option<String> {
        self.0.iter().rfind(|(given, _)| given == name).map(|(_, value)| value.trim().to_owned())
    }

    /// One of a `named_enum!`.
    pub fn choice<T: FromStr<Err = String>>(&self, name: &str) -> Result<Option<T>> {
        self.text(name).map(|text| text.parse().map_err(|message| Error::invalid(name, message))).transpose()
    }

    pub fn id(&self, name: &str) -> Result<Option<Uuid>> {
        self.parsed(name, |_| true, || "Send an id, which is a UUID.".into())
    }

    pub fn number<T: FromStr + PartialOrd + ToString>(
        &self,
        name: &str,
        range: RangeInclusive<T>,
    ) -> Result<Option<T>> {
        let advice =
            || format!("Send a number from {} to {}.", range.start().to_string(), range.end().to_string());
        self.parsed(name, |number| range.contains(number), advice)
    }

    pub fn position(&self) -> Result<Position> {
        let degrees = |name, most: f64| {
            self.number(name, -most..=most)?
                .ok_or_else(|| Error::invalid(name, "This parameter is required."))
        };
        Ok(Position { latitude: degrees("latitude", 90.0)?, longitude: degrees("longitude", 180.0)? })
    }

    pub fn limit(&self) -> Result<usize> {
        Ok(self.number("limit", 1..=1000)?.unwrap_or(50))
    }

    pub fn paging<C: FromStr>(&self) -> Result<Paging<C>> {
        let advice = || "Send the meta.next_cursor of the page before, or leave this out.".into();
        Ok(Paging { after: self.parsed("cursor", |_| true, advice)?, limit: self.limit()? })
    }

    fn parsed<T: FromStr>(
        &self,
        name: &str,
        accept: impl Fn(&T) -> bool,
        advice: impl Fn() -> String,
    ) -> Result<Option<T>> {
        let parse =
            |text: String| text.parse().ok().filter(accept).ok_or_else(|| Error::invalid(name, advice()));
        self.text(name).map(parse).transpose()
    }
}

pub fn limit_parameter() -> Parameter {
    Parameter::integer("limit", 1..=1000, "The most items to return. Default 50.")
}

pub fn paging_parameters() -> [Parameter; 2] {
    [limit_parameter(), Parameter::text("cursor", "The `meta.next_cursor` of the page before.")]
}

pub fn position_parameters() -> [Parameter; 2] {
    [
        Parameter::number("latitude", -90..=90, "In degrees.").required(),
        Parameter::number("longitude", -180..=180, "In degrees.").required(),
    ]
}
