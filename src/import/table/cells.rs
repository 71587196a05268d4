//! Splits a table into rows of trimmed cells.
//!
//! A general CSV reader will not do here, because it never refuses. After a quote that is not closed it takes
//! the rows that follow for one cell, and a nightly sync would delete those locations. This one stops there.
//! It also sees a quote behind padding, and counts lines as an editor does, whatever ends them.

use std::borrow::Cow;
use std::iter;

use crate::domain::text::is_digits;
use crate::import::Refusal;
use crate::import::decode::line_breaks;
use crate::import::place::{Part, Place};

pub(super) const DELIMITERS: [u8; 4] = *b",;\t|";
const ROWS_TO_SEARCH: usize = 50;

/// As many as a spreadsheet has.
const MAX_COLUMNS: usize = 16_384;

#[derive(Clone)]
pub(super) struct Row<'a> {
    /// The line that the row starts on, from 1.
    pub line: usize,
    pub cells: Vec<Cow<'a, str>>,
    pub delimiter: char,
    pub long_quotes: Vec<LongQuote<'a>>,
}

impl Row<'_> {
    /// Spreadsheets leave off the empty cells at the end of a row.
    pub fn cell(&self, at: usize) -> &str {
        self.cells.get(at).map_or("", |cell| cell)
    }

    /// About how much memory it stands for.
    pub fn bytes(&self) -> usize {
        self.cells.capacity() * size_of::<Cow<str>>()
            + self.cells.iter().map(|cell| cell.len()).sum::<usize>()
    }

    /// What psql draws around a table counts as blank: the rule under the header, and `(3 rows)` at the end.
    fn is_blank(&self) -> bool {
        let is_rule =
            |cell: &str| cell.starts_with("--") && cell.bytes().all(|byte| matches!(byte, b'-' | b'+'));
        let is_count = |cell: &str| {
            let count = cell.strip_suffix(" rows)").or(cell.strip_suffix(" row)"));
            count.and_then(|count| count.strip_prefix('(')).is_some_and(is_digits)
        };
        self.cells.iter().all(|cell| cell.is_empty() || is_rule(cell) || is_count(cell))
    }
}

/// A quoted cell that has line breaks.
#[derive(Clone)]
pub(super) struct LongQuote<'a> {
    pub line: usize,
    pub column: usize,
    /// All that stands between the quotes.
    pub text: &'a str,
}

/// The rows that are not blank.
#[derive(Clone)]
pub(super) struct Rows<'a> {
    rest: &'a str,
    delimiter: u8,
    line: usize,
    /// The number of cells in the last row, to make room for.
    width: usize,
}

impl<'a> Iterator for Rows<'a> {
    type Item = Result<Row<'a>, Refusal>;

    fn next(&mut self) -> Option<Self::Item> {
        let cells = Vec::with_capacity(self.width);
        let mut row = Row { line: 0, cells, delimiter: self.delimiter.into(), long_quotes: Vec::new() };
        while !self.rest.is_empty() {
            row.line = self.line;
            row.cells.clear();
            row.long_quotes.clear();
            if let Err(message) = self.read_row(&mut row) {
                self.rest = "";
                return Some(Err(Refusal::of(Place::Line(self.line).path(Part::Whole), message)));
            }
            if !row.is_blank() {
                self.width = row.cells.len();
                return Some(Ok(row));
            }
        }
        None
    }
}

impl<'a> Rows<'a> {
    pub fn new(text: &'a str, delimiter: u8) -> Self {
        Self { rest: text, delimiter, line: 1, width: 0 }
    }

    /// The rows in which a header is looked for, each with those below it.
    pub fn opening(mut self) -> impl Iterator<Item = (Row<'a>, Self)> {
        iter::from_fn(move || Some((self.next()?.ok()?, self.clone()))).take(ROWS_TO_SEARCH)
    }

    fn read_row(&mut self, row: &mut Row<'a>) -> Result<(), String> {
        while row.cells.len() < MAX_COLUMNS {
            let cell = self.read_cell(row)?;
            row.cells.push(cell);
            match self.rest.strip_prefix(char::from(self.delimiter)) {
                Some(rest) => self.rest = rest,
                None => {
                    self.rest = self.rest.trim_prefix('\r').trim_prefix('\n');
                    self.line += 1;
                    return Ok(());
                }
            }
        }
        Err(format!(
            "A row may have up to {MAX_COLUMNS} cells. Check the line breaks: curl needs --data-binary."
        ))
    }

    fn read_cell(&mut self, row: &mut Row<'a>) -> Result<Cow<'a, str>, String> {
        let (bare, rest) = self.split_at_cell_end(self.rest);
        let bare = trimmed(bare);
        if bare.starts_with('"') {
            let (quoted, after) = split_at_closing_quote(&self.rest.trim_start_matches(is_padding)[1..]);
            match after.map(|after| self.split_at_cell_end(after)) {
                Some((padding, rest)) if trimmed(padding).is_empty() => {
                    self.rest = rest;
                    let breaks = line_breaks(quoted);
                    if breaks > 0 {
                        let column = row.cells.len();
                        row.long_quotes.push(LongQuote { line: self.line, column, text: quoted });
                    }
                    self.line += breaks;
                    return Ok(unescaped(trimmed(quoted)));
                }
                // The quotes are part of the text, as in `"Corner" shop`.
                Some(_) if line_breaks(quoted) == 0 && !quoted.ends_with('\\') => {}
                _ => return Err(
                    "A quote opens here and is not closed. Close it, and write a quote in a cell as \"\"."
                        .into(),
                ),
            }
        }
        self.rest = rest;
        Ok(bare.into())
    }

    fn split_at_cell_end(&self, text: &'a str) -> (&'a str, &'a str) {
        let end = text.bytes().position(|byte| byte == self.delimiter || byte == b'\n' || byte == b'\r');
        text.split_at(end.unwrap_or(text.len()))
    }
}

fn split_at_closing_quote(text: &str) -> (&str, Option<&str>) {
    let mut from = 0;
    while let Some(at) = text[from..].find('"').map(|at| from + at) {
        if !text[at + 1..].starts_with('"') {
            return (&text[..at], Some(&text[at + 1..]));
        }
        from = at + 2;
    }
    (text, None)
}

fn unescaped(quoted: &str) -> Cow<'_, str> {
    if quoted.contains(['"', '\r']) {
        quoted.replace("\"\"", "\"").replace("\r\n", "\n").replace('\r', "\n").into()
    } else {
        quoted.into()
    }
}

fn trimmed(cell: &str) -> &str {
    cell.trim_matches(is_padding)
}

/// White space, which includes the no-break kinds, and the invisible marks that come with pasted text.
fn is_padding(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{feff}')
}
