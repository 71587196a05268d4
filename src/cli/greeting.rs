//! What the server prints once it is ready.

use std::env;
use std::io::{Write, stdout};
use std::net::SocketAddr;

use super::health::reachable;
use super::settings::Settings;

pub fn print(address: SocketAddr, console_link: Option<&str>, settings: &Settings) {
    let published = settings.compose_address.as_ref().and_then(|address| address.parse().ok());
    let listening = format!("{}://{}", settings.scheme(), reachable(published.unwrap_or(address)));
    let url = settings.public_url.as_ref().unwrap_or(&listening);
    let console = console_link.map_or("/console".into(), |link| format!("{link}  (signs you in, once)"));
    let is_given_database = settings.database_url.is_some() || settings.data_dir.is_some();
    let (program, condition) = match settings.compose_address {
        Some(_) => ("docker compose exec -T api bubbl-server".into(), ", in the same folder"),
        None if is_given_database => (this_program(), ", with the same settings"),
        None => (this_program(), ""),
    };
    let greeting = format!(
        "bubbl-server is listening on {listening}

  Platform API  {url}/platform/v1
  Control API   {url}/control/v1
  API docs      {url}/docs
  Console       {url}{console}

Next, in another terminal{condition}:

  export BUBBL_API_TOKEN=$({program} token)
  curl {url}/platform/v1/workspace -H \"Authorization: Bearer $BUBBL_API_TOKEN\"
"
    );
    // Nobody reading the greeting is no reason to stop serving.
    writeln!(stdout(), "{greeting}").ok();
}

fn this_program() -> String {
    match env::var_os("CARGO_MANIFEST_DIR") {
        Some(_) if cfg!(debug_assertions) => "cargo run -q --".into(),
        Some(_) => "cargo run -q --release --".into(),
        None => env::args().next().unwrap_or_default(),
    }
}
