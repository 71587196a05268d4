use super::TEXT_BYTES;

/// The start of some bytes, as text that Postgres can store.
#[derive(Default)]
pub struct Excerpt {
    /// None if there are no bytes.
    pub text: Option<String>,
    pub is_cut: bool,
    pub is_binary: bool,
}

impl Excerpt {
    /// `start` is the first of `length` bytes. The text is at most `most` bytes long.
    pub fn new(start: &[u8], length: usize, most: usize) -> Self {
        let mut kept = &start[..start.len().min(most)];
        let is_cut = kept.len() < length;
        let mut text = str::from_utf8(kept);
        // Half a character at the cut is not the sender's doing.
        if let Err(error) = text
            && is_cut
            && error.error_len().is_none()
        {
            kept = &kept[..error.valid_up_to()];
            text = str::from_utf8(kept);
        }
        match text {
            Ok(text) if !text.contains('\0') => {
                Self { text: (!text.is_empty()).then(|| text.into()), is_cut, is_binary: false }
            }
            _ => {
                let mut text = String::from_utf8_lossy(kept).replace('\0', "\u{fffd}");
                let is_cut = is_cut || text.len() > most;
                text.truncate(text.floor_char_boundary(most));
                Self { text: Some(text), is_cut, is_binary: true }
            }
        }
    }

    /// Of a path, a query or a header.
    pub fn short(bytes: &[u8]) -> Self {
        Self::new(bytes, bytes.len(), TEXT_BYTES)
    }
}
