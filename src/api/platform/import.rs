use actix_web::{HttpMessage, mime};

use super::route;
use crate::actions::import::{self as action, ImportReport};
use crate::api::openapi::Parameter;
use crate::api::operation::{Operation, Upload};
use crate::api::reply::Data;
use crate::api::request::{Call, Request};
use crate::domain::error::{Code, Error, Result};
use crate::domain::token::Scope::LocationsWrite;
use crate::idempotency::Transaction;
use crate::import::{self, Format, Options};

pub fn operations() -> Vec<Operation> {
    let parameters = Options::PARAMETERS.iter().map(|&(name, description)| match name {
        "dry_run" | "delete_missing" => Parameter::boolean(name, description),
        "default_radius" => Parameter::integer(name, 10..=100_000, description),
        _ => Parameter::text(name, description),
    });
    vec![
        route("POST /locations/import", LocationsWrite)
            .named("importLocations", "Import locations from GeoJSON or a table")
            .described(
                "All or nothing. A feature with `properties.external_id` updates the location that has that id; \
                 one without is created each time. At most 64 MiB and 100,000 locations.",
            )
            .query(parameters)
            .upload(size_up)
            .safe_to_repeat()
            .changes(run),
    ]
}

async fn run(tx: &mut Transaction<'_>, call: &Call) -> Result<Data<ImportReport>> {
    let ((format, charset), options, load) = (media_type(call)?, options(call)?, call.body.loader()?);
    // The allocator keeps freed memory for seconds, so one large file's would add to the next one's.
    let is_large = call.body.length > 8 << 20;
    let give_back_memory = move || is_large.then(|| mimalloc::collect(true));
    let read = move || {
        give_back_memory();
        let file = import::read(load()?, charset.as_deref(), format, &options).map_err(Error::from);
        give_back_memory();
        file.map(|file| (file, options))
    };
    // On a thread that ends: what a sleeping pool thread allocated is not reused until that thread wakes.
    let read = tokio::task::spawn_blocking(|| std::thread::spawn(read).join()).await.map_err(Error::bug)?;
    let (file, options) = read.map_err(|_| Error::bug("the reader panicked"))??;
    let report = action::run(tx, file, &options).await?;
    call.notes.borrow_mut().safe_to_repeat = report.created == 0 || report.dry_run;
    Ok(Data { data: report })
}

fn size_up(request: &Request) -> Upload {
    // A table's header comes back in the metadata of every row, so it can swell by the square of its length.
    let (length, is_table) = (request.body.length, matches!(media_type(request), Ok((Format::Table, _))));
    let swelling =
        if is_table { (length.saturating_mul(length) / 3).min(import::MAX_DRAFT_MEBIBYTES << 20) } else { 0 };
    let mebibytes = 40 + ((4 * length + swelling) >> 20) as u32;
    match options(request) {
        Ok(options) => Upload { dry_run: options.dry_run, options: options.fingerprint(), mebibytes },
        // It will be refused unless it is a replay, and what may be a dry run must not get one.
        Err(_) => {
            let query = request.http.query_string();
            Upload { dry_run: Options::may_be_dry_run(query), options: query.into(), mebibytes }
        }
    }
}

fn options(request: &Request) -> Result<Options> {
    Ok(Options::from_query(&request.query()?.0)?)
}

fn media_type(request: &Request) -> Result<(Format, Option<String>)> {
    let unsupported = || {
        let message = "Send Content-Type: application/json or application/geo+json for GeoJSON, and text/csv or \
                       text/tab-separated-values for a table.";
        Error::new(Code::UnsupportedMediaType, message)
    };
    let kind = request.http.mime_type().map_err(|_| unsupported())?.unwrap_or(mime::APPLICATION_JSON);
    let format = match kind.essence_str() {
        "application/json" | "application/geo+json" => Format::GeoJson,
        "text/csv" | "text/tab-separated-values" => Format::Table,
        _ => return Err(unsupported()),
    };
    Ok((format, kind.get_param(mime::CHARSET).map(|charset| charset.to_string())))
}
