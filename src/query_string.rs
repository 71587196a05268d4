/// The names and values of a query, decoded and in order. Bytes that are not UTF-8 become U+FFFD.
pub fn split(query: &str) -> Vec<(String, String)> {
    url::form_urlencoded::parse(query.as_bytes()).into_owned().collect()
}
