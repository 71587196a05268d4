//! Finds the items of a snapshot's two lists, holding one at a time.

use std::cell::Cell;
use std::fmt;
use std::io::{self, BufRead, BufReader, Read};

use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::VERSION;
use crate::domain::error::{Code, Error, Result};
use crate::json::input::REQUIRED;

/// More than a campaign with fifty of the largest notifications.
pub const LONGEST_ITEM: usize = 64 << 20;
const BOM: &[u8] = b"\xef\xbb\xbf";

#[derive(Clone, Copy)]
pub enum List {
    Locations,
    Campaigns,
}

type Visit<'a> = dyn FnMut(List, usize, &RawValue) -> Result<()> + 'a;

pub fn each_item(file: impl Read, visit: &mut Visit) -> Result<()> {
    let item_length = Cell::new(0);
    let mut text = BufReader::new(Metered { file, item_length: &item_length });
    if text.fill_buf().map_err(Error::overloaded)?.starts_with(BOM) {
        text.consume(BOM.len());
    }
    let mut splitter = Splitter { visit, item_length: &item_length, field: "body".into(), refusal: None };
    let mut json = serde_json::Deserializer::from_reader(text);
    let Err(error) = json.deserialize_map(&mut splitter).and_then(|()| json.end()) else { return Ok(()) };
    Err(match splitter.refusal {
        Some(refusal) => refusal,
        None if item_length.get() > LONGEST_ITEM => Error::invalid(
            splitter.field,
            format!("An item is over the limit of {} MiB.", LONGEST_ITEM >> 20),
        ),
        None if error.is_io() => Error::overloaded(error),
        None if error.is_data() && splitter.field == "body" => Error::invalid("body", "Send a JSON object."),
        None if error.is_data() => Error::invalid(splitter.field, "Send a list."),
        None => Error::new(Code::BadRequest, format!("The snapshot is not valid JSON in UTF-8: {error}.")),
    })
}

struct Splitter<'a, 'v> {
    visit: &'a mut Visit<'v>,
    item_length: &'a Cell<usize>,
    /// The one that is being read.
    field: String,
    /// Why it stopped, since serde's errors can carry only text.
    refusal: Option<Error>,
}

impl Splitter<'_, '_> {
    fn stop<E: de::Error>(&mut self, refusal: Error) -> E {
        self.refusal = Some(refusal);
        E::custom("refused")
    }
}

impl<'de> Visitor<'de> for &mut Splitter<'_, '_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<(), A::Error> {
        let mut seen = Vec::new();
        while let Some(field) = fields.next_key::<String>()? {
            self.field.clone_from(&field);
            let refuse = |advice: &str| Error::invalid(&field, advice);
            match field.as_str() {
                _ if seen.contains(&field) => {
                    return Err(self.stop(refuse("This field comes twice. Send it once.")));
                }
                "locations" => fields.next_value_seed(Items(self, List::Locations))?,
                "campaigns" => fields.next_value_seed(Items(self, List::Campaigns))?,
                "version" if fields.next_value::<Box<RawValue>>()?.get().parse() == Ok(VERSION as f64) => {}
                "version" => {
                    return Err(
                        self.stop(refuse(&format!("Send {VERSION}. A later one needs a newer server.")))
                    );
                }
                _ => return Err(self.stop(refuse("A snapshot has only version, locations and campaigns."))),
            }
            seen.push(field);
        }
        if !seen.contains(&"version".into()) {
            return Err(self.stop(Error::invalid("version", REQUIRED)));
        }
        Ok(())
    }
}

struct Items<'s, 'a, 'v>(&'s mut Splitter<'a, 'v>, List);

impl<'de> DeserializeSeed<'de> for Items<'_, '_, '_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<(), D::Error> {
        from.deserialize_seq(self)
    }
}

impl<'de> Visitor<'de> for Items<'_, '_, '_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        let Self(splitter, list) = self;
        let mut at = 0;
        while let Some(item) = items.next_element::<Box<RawValue>>()? {
            splitter.item_length.set(0);
            (splitter.visit)(list, at, &item).map_err(|refusal| splitter.stop::<A::Error>(refusal))?;
            at += 1;
        }
        Ok(())
    }
}

/// Fails once too much has been read since the end of the last item.
struct Metered<'a, R> {
    file: R,
    item_length: &'a Cell<usize>,
}

impl<R: Read> Read for Metered<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.file.read(buffer)?;
        self.item_length.update(|so_far| so_far + length);
        if self.item_length.get() > LONGEST_ITEM {
            Err(io::ErrorKind::FileTooLarge.into())
        } else {
            Ok(length)
        }
    }
}
