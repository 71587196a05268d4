//! The pages at `/docs`, from the zip file of Swagger UI's release.
//!
//! The utoipa-swagger-ui crate unpacks the same file, but with a build script that adds to every first build.

use std::collections::HashMap;
use std::io::Read;
use std::rc::Rc;
use std::sync::LazyLock;

use flate2::read::DeflateDecoder;
use rawzip::{CompressionMethod, ZipArchive};
use utoipa_swagger_ui_vendored::SWAGGER_UI_VENDORED;

use super::reply::Reply;
use super::request::Request;
use crate::domain::error::{Error, Result};

/// By default Swagger UI sends the address of `openapi.yaml` to an outside validator.
const INITIALIZER: &str = r##"SwaggerUIBundle({url: "../openapi.yaml", dom_id: "#swagger-ui", deepLinking: true, validatorUrl: null});"##;

static FILES: LazyLock<HashMap<String, Vec<u8>>> =
    LazyLock::new(|| unpack().expect("the zip file is part of the program"));

pub async fn file(request: Rc<Request>) -> Result<Reply> {
    let name = request.http.path().strip_prefix("/docs/").filter(|name| !name.is_empty());
    let name = name.unwrap_or("index.html");
    let content = FILES.get(name).ok_or_else(|| Error::not_found("file"))?;
    Ok(Reply::new(200, mime_guess::from_path(name).first_or_octet_stream(), content.as_slice()))
}

fn unpack() -> anyhow::Result<HashMap<String, Vec<u8>>> {
    let archive = ZipArchive::from_slice(SWAGGER_UI_VENDORED)?;
    let mut files = HashMap::new();
    for entry in archive.entries() {
        let entry = entry?;
        let path = entry.file_path().try_normalize()?;
        let Some((_, name)) = path.as_ref().split_once("/dist/") else { continue };
        let packed = archive.get_entry(entry.wayfinder())?.data();
        let mut content = Vec::new();
        if entry.compression_method() == CompressionMethod::STORE {
            content.extend(packed);
        } else {
            DeflateDecoder::new(packed).read_to_end(&mut content)?;
        }
        files.insert(name.to_owned(), content);
    }
    files.insert("swagger-initializer.js".into(), INITIALIZER.into());
    Ok(files)
}
