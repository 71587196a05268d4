//! What can be run of docker-compose.yml with no containers. `tests/smoke/run` runs the whole.

use crate::harness::*;
use crate::program::greeting;

fn service(name: &str) -> Value {
    let mut file: Value = yaml_serde::from_str(include_str!("../../docker-compose.yml")).unwrap();
    file["services"][name].take()
}

#[test]
fn the_greeting_names_the_hosts_port_and_a_command_that_the_host_has() {
    let api = service("api");
    let address = api["environment"]["BUBBL_COMPOSE_ADDRESS"].as_str().unwrap();
    assert_eq!(api["ports"][0], format!("{address}:8080"));

    let greeting = greeting([("BUBBL_COMPOSE_ADDRESS", "0.0.0.0:9090")]);

    assert!(greeting.contains("=$(docker compose exec -T api bubbl-server token)"), "{greeting}");
    assert_eq!(greeting.matches("http://127.0.0.1:9090").count(), greeting.matches("http").count());
}

#[cfg(target_os = "linux")]
#[test]
fn a_first_start_that_is_killed_midway_is_begun_again_and_a_whole_one_is_kept() {
    use std::os::unix::fs::chown;
    use std::os::unix::process::CommandExt;
    use std::process::Command;

    use nix::unistd::{User, geteuid};

    use crate::program::{printed, write_script};

    let volume = tempfile::tempdir_in("/tmp").unwrap();
    let entrypoint: Vec<String> = serde_json::from_value(service("db")["entrypoint"].take()).unwrap();
    let start = |sql: &str| {
        let mut command = Command::new(&entrypoint[0]);
        command.args(entrypoint[1..].iter().map(|argument| argument.replace("$$", "$"))).arg(sql);
        command.env_clear().current_dir(&volume).env("PGDATA", volume.path().join("18/docker"));
        command.env(
            "PATH",
            format!("{}:{}:/usr/bin:/bin", volume.path().display(), Database::programs().display()),
        );
        if geteuid().is_root() {
            let nobody = User::from_name("nobody").unwrap().unwrap().uid.as_raw();
            chown(&volume, Some(nobody), None).unwrap();
            command.uid(nobody);
        }
        command
    };
    let stand_in = |name, script| write_script(&volume.path().join(name), script);
    stand_in("docker-entrypoint.sh", r#"echo "$1" | postgres --single --exit_on_error=on bubbl"#);

    stand_in("setpriv", r#"shift 3; "$@"; kill -KILL $PPID"#);
    assert!(!start("SELECT").output().unwrap().status.success());
    assert!(volume.path().join("unfinished/PG_VERSION").exists());

    stand_in("setpriv", r#"shift 3; exec "$@""#);
    printed(&mut start("CREATE TABLE kept AS SELECT 'from the first start'::text"));
    assert!(printed(&mut start("TABLE kept")).contains("from the first start"));
}
