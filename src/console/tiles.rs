use std::str::FromStr;

use url::Url;

/// Where the browser gets the map's street tiles. The server itself never calls it.
#[derive(Clone)]
pub struct TileUrl {
    pub(super) template: String,
    /// As a source in a Content-Security-Policy.
    pub(super) origin: String,
}

impl FromStr for TileUrl {
    type Err = &'static str;

    fn from_str(template: &str) -> Result<Self, Self::Err> {
        let advice = "give an http or https address with {z}, {x} and {y} in its path, \
                      such as https://tiles.example.com/{z}/{x}/{y}.png";
        let template = template.trim();
        let url = Url::parse(&template.replacen("://{s}.", "://*.", 1)).map_err(|_| advice)?;
        let host = url.host_str().unwrap_or_default().trim_start_matches("*.");
        let mut placeholders: Vec<_> =
            template.split('{').skip(1).map(|rest| rest.split('}').next()).collect();
        placeholders.retain(|name| !matches!(name, Some("s" | "r")));
        placeholders.sort_unstable();
        let is_usable = matches!(url.scheme(), "http" | "https")
            && host.bytes().all(|byte| byte.is_ascii_alphanumeric() || b".-".contains(&byte))
            && placeholders == [Some("x"), Some("y"), Some("z")];
        let origin = url.origin().ascii_serialization();
        is_usable.then(|| Self { template: template.into(), origin }).ok_or(advice)
    }
}
