//! Bytes to text: by the byte order mark, or else the charset, or else as UTF-8.

use std::borrow::Cow;

use encoding_rs::{DecoderResult, Encoding, UTF_8};

use super::Refusal;
use super::cells::line_breaks;
use crate::domain::raw_json::excerpt;

pub(super) fn decode(mut bytes: Vec<u8>, charset: Option<&str>) -> Result<String, Refusal> {
    let (encoding, mark) = match Encoding::for_bom(&bytes) {
        Some(marked) => marked,
        None => (charset.map_or(Ok(UTF_8), named)?, 0),
    };
    bytes.drain(..mark);
    match encoding.decode_without_bom_handling_and_without_replacement(&bytes) {
        Some(Cow::Owned(text)) => Ok(text),
        Some(Cow::Borrowed(_)) => Ok(String::from_utf8(bytes).expect("text is borrowed only from UTF-8")),
        None => Err(Refusal::Unreadable(format!(
            "The file is not {} text on line {}. Save it as GeoJSON or CSV in UTF-8, or name its encoding in \
             Content-Type: for a file from Excel or Windows, add `; charset=windows-1252`.",
            encoding.name(),
            first_bad_line(encoding, &bytes)
        ))),
    }
}

fn named(charset: &str) -> Result<&'static Encoding, Refusal> {
    Encoding::for_label_no_replacement(charset.as_bytes()).ok_or_else(|| {
        Refusal::UnknownCharset(format!(
            "The charset \"{}\" is unknown. Use one such as utf-8, utf-16le or windows-1252.",
            excerpt(charset)
        ))
    })
}

fn first_bad_line(encoding: &'static Encoding, mut bytes: &[u8]) -> usize {
    let mut decoder = encoding.new_decoder_without_bom_handling();
    let mut text = String::new();
    loop {
        text.reserve(64 * 1024);
        match decoder.decode_to_string_without_replacement(bytes, &mut text, true) {
            (DecoderResult::OutputFull, read) => bytes = &bytes[read..],
            _ => return 1 + line_breaks(&text),
        }
    }
}
