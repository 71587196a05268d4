use std::rc::Rc;

use actix_web::{HttpMessage, mime};
use serde_json::json;

use super::route;
use crate::actions::import::{self as action, ImportReport};
use crate::admission::memory;
use crate::api::arguments::{Argument, Upload, UploadPlan};
use crate::api::docs::{BodyDoc, Docs, Source};
use crate::api::operation::Operation;
use crate::api::reply::Data;
use crate::api::request::{Call, Request};
use crate::domain::error::{Code, Error, Result};
use crate::domain::token::Scope::LocationsWrite;
use crate::idempotency::Transaction;
use crate::import::{self, File, Format, Options, Takes};

pub fn operations() -> Vec<Operation> {
    vec![
        route("POST /locations/import", LocationsWrite)
            .named("importLocations", "Import locations from GeoJSON")
            .described(
                "All or nothing. A feature with `properties.external_id` updates the location that has that id; \
                 one without is created each time. At most 64 MiB and 100,000 locations.",
            )
.sourced(Source::BubblDocs)
.safe_to_repeat()
            .changes(run::<false>),
        route("POST /locations/import/table", LocationsWrite)
            .named("importLocationTable", "Import locations from a table")
            .described("The same import, for generated clients, which can send only one type of body to an operation.")
            .safe_to_repeat()
            .changes(run::<true>),
    ]
}

async fn run<const IS_TABLE: bool>(
    tx: &mut Transaction<'_>,
    call: Rc<Call>,
    LocationFile { file, options }: LocationFile<IS_TABLE>,
) -> Result<Data<ImportReport>> {
    let all_have_ids = file.drafts.iter().flatten().all(|draft| draft.external_id.is_some());
    let report = action::run(tx, file, &options).await?;
    call.notes.borrow_mut().safe_to_repeat = all_have_ids;
    call.notes.borrow_mut().only_added = report.updated + report.deleted == 0;
    Ok(Data { data: report })
}

/// `IS_TABLE` says what a body is when its Content-Type does not.
struct LocationFile<const IS_TABLE: bool> {
    file: File,
    options: Options,
}

impl<const IS_TABLE: bool> Argument<Call> for LocationFile<IS_TABLE> {
    fn declare(docs: &mut Docs) {
        docs.body = Some(if IS_TABLE { BodyDoc::table() } else { BodyDoc::geojson() });
        for option in Options::PARAMETERS {
            let mut schema = match &option.takes {
                Takes::Flag => json!({"type": "boolean"}),
                Takes::Text => json!({"type": "string"}),
                Takes::Integer(range) => {
                    json!({"type": "integer", "minimum": range.start(), "maximum": range.end()})
                }
            };
            schema["description"] = option.description.into();
            docs.add_parameter(option.name, schema, false);
        }
    }

    fn upload() -> Option<Upload> {
        Some(Upload { most_bytes: import::MAX_BODY_BYTES, plan: |request| plan(request, IS_TABLE) })
    }

    async fn read(call: &Rc<Call>) -> Result<Self> {
        let (format, charset) = media_type(call, IS_TABLE)?;
        let options = Options::from_query(&call.query.pairs)?;
        let mut body = call.body.reader()?;
        let length = call.body.length;
        let parse = move || {
            let mut bytes = Vec::with_capacity(length);
            body.read_to_end(&mut bytes).map_err(Error::overloaded)?;
            let bytes = if IS_TABLE { unquoted(bytes) } else { bytes };
            Ok(Self { file: import::read(bytes, charset.as_deref(), format, &options)?, options })
        };
        memory::parse_apart(length, parse).await
    }
}

/// Some clients send any text as a JSON string. No table is one, because a table has line breaks.
fn unquoted(bytes: Vec<u8>) -> Vec<u8> {
    serde_json::from_slice(&bytes).map_or(bytes, String::into_bytes)
}

fn plan(request: &Request, expects_table: bool) -> UploadPlan {
    let is_table = matches!(media_type(request, expects_table), Ok((Format::Table, _)));
    let most_swelling = if is_table { import::MAX_DRAFT_MEBIBYTES << 20 } else { 0 };
    let mebibytes = memory::mebibytes_for_file(request.body.length, most_swelling);
    match Options::from_query(&request.query.pairs) {
        Ok(options) => UploadPlan { dry_run: options.dry_run, options: options.fingerprint(), mebibytes },
        // It will be refused unless it is a replay, and what may be a dry run must not get one.
        Err(_) => {
            let dry_run = Options::may_be_dry_run(&request.query.pairs);
            UploadPlan { dry_run, options: request.http.query_string().into(), mebibytes }
        }
    }
}

fn media_type(request: &Request, expects_table: bool) -> Result<(Format, Option<String>)> {
    let unsupported = || {
        let message = "Send Content-Type: application/json or application/geo+json for GeoJSON, and text/csv or \
                       text/tab-separated-values for a table.";
        Error::new(Code::UnsupportedMediaType, message)
    };
    let unstated = if expects_table { mime::TEXT_CSV } else { mime::APPLICATION_JSON };
    let kind = request.http.mime_type().map_err(|_| unsupported())?.unwrap_or(unstated);
    let format = match kind.essence_str() {
        // What HTTP clients call a string or bytes of their own accord.
        "text/plain"
        | "application/json"
        | "application/octet-stream"
        | "application/x-www-form-urlencoded"
            if expects_table =>
        {
            Format::Table
        }
        stated => Format::of(stated).ok_or_else(unsupported)?,
    };
    Ok((format, kind.get_param(mime::CHARSET).map(|charset| charset.to_string())))
}
