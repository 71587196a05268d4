//! The server with a certificate of its own.

use std::io::{self, Read, Write};
use std::net::TcpStream;
use std::process::Command;
use std::sync::Arc;

use rustls::pki_types::CertificateDer;
use rustls::pki_types::pem::PemObject;
use rustls::{ClientConfig, ClientConnection, RootCertStore, StreamOwned};
use tempfile::TempDir;

use crate::harness::*;
use crate::program::{greeting, printed, refused};

const NAME: &str = "bubbl.test";

/// As mkcert makes them: `server.crt` names `NAME`, and is signed by `authority.crt`.
struct Certificates(TempDir);

impl Certificates {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let signed = format!(
            "-CA authority.crt -CAkey authority.key -addext basicConstraints=CA:FALSE -addext subjectAltName=DNS:{NAME}"
        );
        for (name, options) in [("authority", ""), ("server", &signed)] {
            let new_key = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes";
            let arguments =
                format!("{new_key} -subj /CN={name} -keyout {name}.key -out {name}.crt {options}");
            printed(Command::new("openssl").current_dir(&folder).args(arguments.split_whitespace()));
        }
        Self(folder)
    }

    fn path(&self, file: &str) -> String {
        self.0.path().join(file).display().to_string()
    }

    fn server(&self) -> Server {
        let settings =
            [("BUBBL_TLS_CERT", &*self.path("server.crt")), ("BUBBL_TLS_KEY", &*self.path("server.key"))];
        Server::start(Database::shared(), &settings)
    }

    /// All that the server sends until it closes, and whether it closed in good order.
    fn send(&self, server: &Server, request: &Request) -> (String, io::Result<usize>) {
        let mut roots = RootCertStore::empty();
        roots.add(CertificateDer::from_pem_file(self.path("authority.crt")).unwrap()).unwrap();
        #[expect(deprecated, reason = "it takes the one provider that is built")]
        let mut config = ClientConfig::builder().with_root_certificates(roots).with_no_client_auth();
        config.alpn_protocols = vec![b"h2".to_vec(), b"http/1.1".to_vec()];
        let client = ClientConnection::new(Arc::new(config), NAME.try_into().unwrap()).unwrap();
        let mut stream = StreamOwned::new(client, TcpStream::connect(&server.address).unwrap());
        stream.write_all(&request.clone().header("Connection", "close").bytes()).unwrap();
        assert_eq!(stream.conn.alpn_protocol(), Some(&b"http/1.1"[..]));
        let mut answer = String::new();
        let end = stream.read_to_string(&mut answer);
        (answer, end)
    }
}

#[test]
fn the_dropping_faults_close_an_https_connection_without_a_word() {
    let certificates = Certificates::new();
    for (kind, stored) in [("drop_request", 0), ("drop_response", 1)] {
        let workspace = Workspace::new();
        workspace.arm(json!({"kind": kind}));
        let server = certificates.server();
        let create = workspace.post("/campaigns", json!({"name": "Spring"})).key("spring");

        let (answer, end) = certificates.send(&server, &create);
        assert!(answer.is_empty() && end.is_err(), "{answer}");
        assert_eq!(workspace.rows("campaigns"), stored);

        let (answer, end) = certificates.send(&server, &create);
        assert!(answer.starts_with("HTTP/1.1 201") && end.is_ok(), "{answer}");
        assert_eq!(answer.contains("idempotent-replayed: true"), stored == 1);
    }
}

#[test]
fn health_and_the_greeting_speak_https_and_plain_http_is_told_to() {
    let certificates = Certificates::new();
    let server = certificates.server();
    let settings = [
        ("BUBBL_TLS_CERT", &*certificates.path("server.crt")),
        ("BUBBL_TLS_KEY", &*certificates.path("server.key")),
    ];

    printed(program().args(["health", "--listen", &server.address]).envs(settings));
    let greeting = greeting(settings);
    assert!(greeting.contains("curl https://127.0.0.1:") && !greeting.contains("http://"), "{greeting}");
    let plain = read_reply(server.anonymous().request("GET", "/healthz").on_socket()).unwrap();
    assert_eq!(plain.expect(400).text(), "This port speaks only https.\n");
}

#[test]
fn files_that_will_not_do_are_refused_by_name() {
    let certificates = Certificates::new();
    for (certificate, key, complaint) in [
        ("missing.crt", "server.key", "BUBBL_TLS_CERT: cannot read"),
        ("server.key", "server.crt", "BUBBL_TLS_CERT: cannot read"),
        ("server.crt", "server.crt", "BUBBL_TLS_KEY: cannot read"),
        ("server.crt", "authority.key", "BUBBL_TLS_KEY is not the key"),
    ] {
        let files = ["--tls-cert", &certificates.path(certificate), "--tls-key", &certificates.path(key)];
        let message = refused(program().args(files).env("DATABASE_URL", "never opened"));
        assert!(message.contains(complaint), "{message}");
    }
}
