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
            .named("importLocations", "Import locations from GeoJSON or a table")
            .described(
                "All or nothing. A feature with `properties.external_id` updates the location that has that id; \
                 one without is created each time. At most 64 MiB and 100,000 locations.",
            )
.sourced(Source::BubblDocs)
.safe_to_repeat()
            .changes(run),
    ]
}

async fn run(
    tx: &mut Transaction<'_>,
    call: Rc<Call>,
    LocationFile { file, options }: LocationFile,
) -> Result<Data<ImportReport>> {
    let all_have_ids = file.drafts.iter().flatten().all(|draft| draft.external_id.is_some());
    let report = action::run(tx, file, &options).await?;
    call.notes.borrow_mut().safe_to_repeat = all_have_ids;
    call.notes.borrow_mut().only_added = report.updated + report.deleted == 0;
    Ok(Data { data: report })
}

struct LocationFile {
    file: File,
    options: Options,
}

impl Argument<Call> for LocationFile {
    fn declare(docs: &mut Docs) {
        docs.body = Some(BodyDoc::location_file());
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
        Some(Upload { most_bytes: import::MAX_BODY_BYTES, plan })
    }

    async fn read(call: &Rc<Call>) -> Result<Self> {
        let (format, charset) = media_type(call)?;
        let options = Options::from_query(&call.query.pairs)?;
        let mut body = call.body.reader()?;
        let length = call.body.length;
        let parse = move || {
            let mut bytes = Vec::with_capacity(length);
            body.read_to_end(&mut bytes).map_err(Error::overloaded)?;
            Ok(Self { file: import::read(bytes, charset.as_deref(), format, &options)?, options })
        };
        memory::parse_apart(length, parse).await
    }
}

fn plan(request: &Request) -> UploadPlan {
    let is_table = matches!(media_type(request), Ok((Format::Table, _)));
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

fn media_type(request: &Request) -> Result<(Format, Option<String>)> {
    let unsupported = || {
        let message = "Send Content-Type: application/json or application/geo+json for GeoJSON, and text/csv or \
                       text/tab-separated-values for a table.";
        Error::new(Code::UnsupportedMediaType, message)
    };
    let kind = request.http.mime_type().map_err(|_| unsupported())?.unwrap_or(mime::APPLICATION_JSON);
    let format = Format::of(kind.essence_str()).ok_or_else(unsupported)?;
    Ok((format, kind.get_param(mime::CHARSET).map(|charset| charset.to_string())))
}
