use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::process::Command;
use std::sync::mpsc::{self, Receiver};
use std::thread;

use flate2::Compression;
use flate2::write::GzEncoder;

use super::*;

/// Laid out as a release is: one folder, named like the file. It is over ureq's default limit of 10 MB.
fn archive(name: &str) -> Vec<u8> {
    let mut archive = tar::Builder::new(GzEncoder::new(Vec::new(), Compression::none()));
    for (path, content) in
        [("bin/postgres", &b"#!/bin/sh\necho unpacked"[..]), ("lib/large", &vec![0; 11 << 20])]
    {
        let mut header = tar::Header::new_gnu();
        header.set_mode(0o755);
        header.set_size(content.len() as u64);
        archive.append_data(&mut header, format!("{name}/{path}"), content).unwrap();
    }
    archive.into_inner().unwrap().finish().unwrap()
}

/// Its address, and the files that it has served. Like GitHub, it redirects to each.
fn releases(damage: fn(&mut Vec<u8>)) -> (String, Receiver<String>) {
    let name = format!("postgresql-17.12.0-{ARCH}-{SYSTEM}");
    let mut archive = archive(&name);
    let checksum = format!("{}  {name}.tar.gz\n", const_hex::encode(Sha256::digest(&archive)));
    damage(&mut archive);
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}", listener.local_addr().unwrap());
    let (note, served) = mpsc::channel();
    thread::spawn(move || {
        for mut socket in listener.incoming().map(Result::unwrap) {
            let lines = BufReader::new(&socket).lines().map(Result::unwrap);
            let head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
            let path = head[0].split(' ').nth(1).unwrap();
            let (status, body) = match path.strip_prefix(&format!("/releases/download/17.12.0/{name}")) {
                Some(ending) => (format!("302 Found\r\nLocation: /file{ending}"), &[][..]),
                None if path == "/file.tar.gz" => ("200 OK".into(), &archive[..]),
                None if path == "/file.tar.gz.sha256" => ("200 OK".into(), checksum.as_bytes()),
                None => ("404 Not Found".into(), &[][..]),
            };
            if !body.is_empty() {
                note.send(path.to_owned()).ok();
            }
            write!(
                socket,
                "HTTP/1.1 {status}\r\nConnection: close\r\nContent-Length: {}\r\n\r\n",
                body.len()
            )
            .unwrap();
            socket.write_all(body).unwrap();
        }
    });
    (address, served)
}

#[test]
fn it_is_downloaded_once_however_many_want_it_and_whatever_an_interrupted_try_left() {
    let (source, served) = releases(|_| {});
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir_all(folder.path().join("download.unfinished/half")).unwrap();
    let held = File::create(folder.path().join("download.lock")).unwrap();
    held.lock().unwrap();

    let found = thread::scope(|scope| {
        let wanting = [(); 3].map(|()| scope.spawn(|| fetch_once_into(folder.path(), &source).unwrap()));
        held.unlock().unwrap();
        wanting.map(|thread| thread.join().unwrap())
    });

    for bin in found {
        assert_eq!(Command::new(bin.join("postgres")).output().unwrap().stdout, b"unpacked\n");
    }
    assert_eq!(served.try_iter().collect::<Vec<_>>(), ["/file.tar.gz.sha256", "/file.tar.gz"]);
    assert!(!folder.path().join("download.unfinished").exists());
}

#[test]
fn a_damaged_download_is_refused_and_not_kept() {
    let (source, _) = releases(|archive| archive[5000] ^= 1);
    let folder = tempfile::tempdir().unwrap();

    let error = fetch_once_into(folder.path(), &source).unwrap_err();

    assert!(format!("{error:#}").ends_with(".tar.gz: it does not match its checksum"), "{error:#}");
    assert!(!folder.path().join("postgresql-17.12").exists());
}
