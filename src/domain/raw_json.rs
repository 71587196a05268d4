//! JSON read in place, one level at a time.
//!
//! A tree of values would take many times the memory of its text, and would round numbers that must
//! keep every digit. A [`Json`] is only a slice of text that is known to be well formed.

use std::borrow::Cow;
use std::fmt;

use serde::Deserializer;
use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

#[derive(Debug, Clone, Copy)]
pub struct Json<'a>(&'a str);

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Kind {
    Null,
    Boolean,
    Number,
    Text,
    List,
    Object,
}

pub const HAS_NUL: &str = "This has a NUL character (\\u0000), which cannot be stored. Remove it.";

impl<'a> From<&'a RawValue> for Json<'a> {
    fn from(raw: &'a RawValue) -> Self {
        Self(raw.get())
    }
}

impl<'a> Json<'a> {
    pub fn parse(text: &'a str) -> serde_json::Result<Self> {
        serde_json::from_str::<&RawValue>(text).map(Self::from)
    }

    pub fn source(self) -> &'a str {
        self.0
    }

    pub fn kind(self) -> Kind {
        match self.0.as_bytes()[0] {
            b'n' => Kind::Null,
            b't' | b'f' => Kind::Boolean,
            b'"' => Kind::Text,
            b'[' => Kind::List,
            b'{' => Kind::Object,
            _ => Kind::Number,
        }
    }

    /// What a string says, or any other value as it is written.
    pub fn text(self) -> Result<Cow<'a, str>, String> {
        if self.kind() != Kind::Text {
            return Ok(self.0.into());
        }
        if !self.0.contains('\\') {
            return Ok(self.0[1..self.0.len() - 1].into());
        }
        match serde_json::from_str::<String>(self.0) {
            Ok(text) if text.contains('\0') => Err(HAS_NUL.into()),
            Ok(text) => Ok(text.into()),
            Err(_) => Err(format!("{self} has half of a \\u surrogate pair. Complete it or remove it.")),
        }
    }

    /// The members of an object that have these names. One that is null counts as absent.
    pub fn pick<const N: usize>(self, names: [&str; N]) -> [Option<Self>; N] {
        let mut found = [None; N];
        let Ok(()) = self.each_member(|name, value| {
            if let Some(at) = name.text().ok().and_then(|name| names.iter().position(|n| *n == name)) {
                found[at] = Some(value).filter(|value| value.kind() != Kind::Null);
            }
            Ok::<_, std::convert::Infallible>(())
        });
        found
    }

    /// Visits each name and value of an object, until one fails. Any other value has no members.
    pub fn each_member<E>(self, visit: impl FnMut(Self, Self) -> Result<(), E>) -> Result<(), E> {
        self.walk(Kind::Object, visit)
    }

    /// Visits each item of a list, until one fails. Any other value has no items.
    pub fn each_item<E>(self, mut visit: impl FnMut(Self) -> Result<(), E>) -> Result<(), E> {
        self.walk(Kind::List, |_, item| visit(item))
    }

    fn walk<E>(self, kind: Kind, visit: impl FnMut(Self, Self) -> Result<(), E>) -> Result<(), E> {
        let mut outcome = Ok(());
        if self.kind() == kind {
            // The text is well formed, so serde's only error is the stop that `outcome` explains.
            let walk = Walk { visit, outcome: &mut outcome };
            serde_json::Deserializer::from_str(self.0).deserialize_any(walk).ok();
        }
        outcome
    }
}

/// The start of the value, short enough for a message.
impl fmt::Display for Json<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&excerpt(self.0))
    }
}

/// The start of a user's text on one line, short enough for a message.
pub fn excerpt(text: &str) -> String {
    let mut characters = text.chars().filter(|c| !c.is_control());
    let start: String = characters.by_ref().take(80).collect();
    if characters.next().is_some() { start + "…" } else { start }
}

struct Walk<'o, F, E> {
    visit: F,
    outcome: &'o mut Result<(), E>,
}

impl<'a, F: FnMut(Json<'a>, Json<'a>) -> Result<(), E>, E> Walk<'_, F, E> {
    fn step<Stop: Error>(&mut self, name: &'a RawValue, value: &'a RawValue) -> Result<(), Stop> {
        *self.outcome = (self.visit)(name.into(), value.into());
        if self.outcome.is_ok() { Ok(()) } else { Err(Stop::custom("stopped")) }
    }
}

impl<'a, F: FnMut(Json<'a>, Json<'a>) -> Result<(), E>, E> Visitor<'a> for Walk<'_, F, E> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object or a list")
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut members: A) -> Result<(), A::Error> {
        while let Some((name, value)) = members.next_entry()? {
            self.step(name, value)?;
        }
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'a>>(mut self, mut items: A) -> Result<(), A::Error> {
        while let Some(item) = items.next_element()? {
            self.step(RawValue::NULL, item)?;
        }
        Ok(())
    }
}
