//! What a JSON text will take in memory once parsed, which can be over a hundred times its length.

/// The first node of a map, the first block of a list, and a value with its spare room in a list.
const OBJECT_BYTES: usize = 700;
const LIST_BYTES: usize = 150;
const VALUE_BYTES: usize = 64;
/// No text this short comes to much, so most bodies are never scanned.
const TRIFLING_LENGTH: usize = 16 << 10;

pub fn parsed_mebibytes(text: &[u8]) -> u32 {
    if text.len() <= TRIFLING_LENGTH {
        return 0;
    }
    let (mut total, mut is_in_string, mut bytes) = (text.len(), false, text.iter());
    while let Some(byte) = bytes.next() {
        match byte {
            b'"' => is_in_string = !is_in_string,
            b'\\' => _ = bytes.next(),
            _ if is_in_string => {}
            b'{' => total += OBJECT_BYTES,
            b'[' => total += LIST_BYTES,
            b',' => total += VALUE_BYTES,
            _ => {}
        }
    }
    (total >> 20) as u32
}

#[cfg(test)]
mod tests {
    use super::parsed_mebibytes;

    #[test]
    fn brackets_count_only_outside_strings() {
        let braces = "{".repeat(30_000);
        assert_eq!(parsed_mebibytes(format!(r#"["\\", {braces}"#).as_bytes()), 20);
        assert_eq!(parsed_mebibytes(format!(r#"["\", {braces}"]"#).as_bytes()), 0);
    }
}
