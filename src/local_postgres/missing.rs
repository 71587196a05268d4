//! Turns Postgres's complaint about something that this system lacks into the command that mends it.

use std::env;

use super::account;

/// Each package manager, how it installs, and its package of Postgres.
const MANAGERS: [(&str, &str, &str); 4] = [
    ("apt", "apt install", "postgresql"),
    ("pacman", "pacman -S", "postgresql"),
    ("dnf", "dnf install", "postgresql-server"),
    ("apk", "apk add", "postgresql"),
];

/// Postgres's own words, and after them the remedy if one is known.
pub fn with_remedy(complaint: &str) -> String {
    match remedy(complaint) {
        Some((lack, command)) => {
            format!("{complaint}\nThis system lacks {lack}. To mend that, run:\n  {command}")
        }
        None => complaint.to_owned(),
    }
}

fn remedy(complaint: &str) -> Option<(&'static str, String)> {
    let says = |words: &str| complaint.contains(words);
    let library = "a library that this Postgres needs";
    if says("Library not loaded") {
        let is_openssl = says("libssl") || says("libcrypto");
        return Some((
            library,
            format!("brew install {}", if is_openssl { "openssl@3" } else { "postgresql@17" }),
        ));
    }
    let is_on_path = |program: &str| {
        env::split_paths(&env::var_os("PATH").unwrap_or_default()).any(|bin| bin.join(program).is_file())
    };
    let (manager, install, postgres) = MANAGERS.into_iter().find(|(manager, ..)| is_on_path(manager))?;
    let (lack, package) = if says("zoneinfo") || says(r#"parameter "TimeZone": "UTC""#) {
        ("the time zone files", "tzdata")
    } else if says("libxml2.so.2") && manager == "pacman" {
        (library, "libxml2-legacy")
    } else if says("loading shared librar") || says("GLIBC_") {
        // The library may have no package any more, as with libxml2.so.2 since Ubuntu 25.10.
        (library, postgres)
    } else {
        return None;
    };
    let sudo = if account::is_root() { "" } else { "sudo " };
    Some((lack, format!("{sudo}{install} {package}")))
}
