//! JSON read in place, one level at a time.
//!
//! A tree of values would take many times the memory of its text, and would round numbers that must
//! keep every digit. A [`Json`] is only a slice of text that serde has found well formed. Cutting that into
//! smaller slices takes no more than counting brackets, which is several times quicker than checking it again.

use std::borrow::Cow;
use std::fmt;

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
        if self.0.bytes().all(|byte| byte != b'\\') {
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
        for (name, value) in self.members() {
            if let Some(at) = name.text().ok().and_then(|name| names.iter().position(|n| *n == name)) {
                found[at] = Some(value).filter(|value| value.kind() != Kind::Null);
            }
        }
        found
    }

    /// Each name and value of an object. Any other value has none.
    pub fn members(self) -> impl Iterator<Item = (Self, Self)> {
        let mut children = self.children(Kind::Object);
        std::iter::from_fn(move || Some((children.next()?, children.next()?)))
    }

    /// Each item of a list. Any other value has none.
    pub fn items(self) -> impl Iterator<Item = Self> {
        self.children(Kind::List)
    }

    fn children(self, kind: Kind) -> impl Iterator<Item = Self> {
        let mut rest = if self.kind() == kind { &self.0[1..self.0.len() - 1] } else { "" };
        std::iter::from_fn(move || {
            rest = &rest[rest.bytes().position(|byte| !is_separator(byte))?..];
            let child;
            (child, rest) = rest.split_at(value_length(rest.as_bytes()));
            Some(Self(child))
        })
    }
}

fn is_separator(byte: u8) -> bool {
    byte <= b' ' || byte == b',' || byte == b':'
}

/// The length of the well-formed value that `json` starts with.
fn value_length(json: &[u8]) -> usize {
    if !matches!(json[0], b'"' | b'[' | b'{') {
        return json.iter().position(|byte| is_separator(*byte)).unwrap_or(json.len());
    }
    let mut at = 0;
    let mut depth = 0_usize;
    loop {
        match json[at] {
            b'"' => at = closing_quote(json, at + 1),
            b'[' | b'{' => depth += 1,
            b']' | b'}' => depth -= 1,
            _ => {}
        }
        at += 1;
        if depth == 0 {
            return at;
        }
    }
}

fn closing_quote(json: &[u8], mut at: usize) -> usize {
    loop {
        match json[at] {
            b'"' => return at,
            b'\\' => at += 2,
            _ => at += 1,
        }
    }
}

/// The start of the value, short enough for a message.
impl fmt::Display for Json<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&abridged(self.0))
    }
}

/// The start of a user's text on one line, short enough for a message.
pub fn abridged(text: &str) -> String {
    let words = text.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty());
    let mut characters = words.flat_map(|word| [" ", word]).skip(1).flat_map(str::chars);
    let start: String = characters.by_ref().take(80).collect();
    if characters.next().is_some() { start + "…" } else { start }
}
