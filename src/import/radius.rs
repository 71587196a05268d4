//! A radius, and the unit that its name or another property gives it.

use super::names::{is_among, words};
use super::values::text;
use crate::domain::geometry::RADIUS_RANGE;
use crate::domain::metadata::Value;
use crate::domain::text::is_digits;
use crate::json::raw::{Kind, abridged};

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Unit {
    Meters(f64),
    /// Degrees, pixels, a time, or two units at once.
    Unusable,
}

const UNITS: &[(Unit, &str)] = &[
    (Unit::METER, "m meter meters metre metres metro metros metri mts mtr mtrs"),
    (
        Unit::Meters(1000.0),
        "km kms kilometer kilometers kilometre kilometres kilometro kilometros quilometro quilometros \
         chilometro chilometri",
    ),
    (Unit::Meters(1609.344), "mi mls mile miles milla millas milha milhas milles meile meilen miglio miglia"),
    (Unit::Meters(1852.0), "nm nmi nautical"),
    (Unit::Meters(0.9144), "yd yds yrd yrds yard yards yarda yardas jardas"),
    (Unit::Meters(0.3048), "ft foot feet pies pes pieds piedi fuss fuß"),
    (Unit::Meters(0.01), "cm centimeters centimetres"),
    (Unit::Meters(0.001), "mm millimeters millimetres"),
    (Unit::Unusable, "deg degree degrees rad radians px pixels mins minutes inch inches"),
];

/// Words that a unit may be joined to, as in `BUFFERKM`.
const DISTANCES: &str =
    "radius radio raio rayon raggio umkreis buffer range distance dist geofence fence size";

impl Unit {
    pub const METER: Self = Self::Meters(1.0);

    /// Of `radius_km`, `radiuskm` or `Radius (in miles)`.
    pub fn in_name(name: &str) -> Option<Self> {
        let mut words = words(name);
        words.dedup_by(|word, before| before == "nautical" && word.starts_with("mi"));
        let units = words.iter().filter_map(|word| {
            let word = DISTANCES.split(' ').find_map(|distance| word.strip_prefix(distance)).unwrap_or(word);
            let word = if word.ends_with("km") { "km" } else { word };
            UNITS.iter().find(|(_, spellings)| is_among(word, spellings)).map(|(unit, _)| *unit)
        });
        units.reduce(|one, other| if one == other { one } else { Self::Unusable })
    }
}

/// In whole metres.
pub(super) fn read(value: Value, unit: Unit) -> Result<i32, String> {
    let Unit::Meters(scale) = unit else {
        return Err(
            "The radius is not in one unit of length. Give it in metres, km, miles, yards or feet.".into()
        );
    };
    let text = text(value, "A radius")?;
    let text = text.trim();
    let is_number = matches!(value, Value::Json(json) if json.kind() == Kind::Number);
    let (least, most) = RADIUS_RANGE.into_inner();
    let thousands_could_fit = 1000.0 * scale <= f64::from(most);
    if !is_number && thousands_could_fit && split_thousands(text, |c| c == ',' || c == '.').is_some() {
        return Err(format!(
            "The radius \"{text}\" is ambiguous: the mark could set off thousands or decimals. \
             Write a whole number in digits alone, such as 1000."
        ));
    }
    let respelled = || {
        split_thousands(text, char::is_whitespace)
            .map_or_else(|| text.replace(',', "."), |parts| parts.concat())
    };
    let number: f64 = text.parse().or_else(|_| respelled().parse()).map_err(|_| {
        format!("The radius \"{}\" is not a number. Write the number alone, such as 150.", abridged(text))
    })?;
    let meters = (number * scale).round();
    if !(f64::from(least)..=f64::from(most)).contains(&meters) {
        let converted = if unit == Unit::METER { String::new() } else { format!(" ({meters:?} metres)") };
        return Err(format!(
            "The radius {}{converted} is out of range. Send {least} to {most} metres.",
            abridged(text)
        ));
    }
    Ok(meters as i32)
}

/// The digits on each side of a mark that stands where one for thousands would.
fn split_thousands(text: &str, is_mark: fn(char) -> bool) -> Option<[&str; 2]> {
    let (before, after) = text.split_once(is_mark)?;
    (before.len() <= 3 && after.len() == 3 && is_digits(before) && is_digits(after))
        .then_some([before, after])
}
