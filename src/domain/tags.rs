pub const LONGEST_TAG: usize = 100;
pub const MOST_TAGS: usize = 20;

/// A location's tags in one allocation. An import holds two lists for each of 100,000 locations, and as
/// separate strings short tags would take thirty times their length.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct PackedTags(Box<str>);

/// No tag can have it.
const SEPARATOR: &str = "\0";

impl PackedTags {
    pub fn new(tags: &[String]) -> Self {
        Self(tags.join(SEPARATOR).into())
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.0.split_terminator(SEPARATOR)
    }

    pub fn to_vec(&self) -> Vec<String> {
        self.iter().map(Into::into).collect()
    }

    pub fn bytes(&self) -> usize {
        self.0.len()
    }
}
