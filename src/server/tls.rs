//! Reads the certificate that https is served with.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, ensure};
use rustls::ServerConfig;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use tokio_rustls::TlsAcceptor;

use crate::https;

pub fn acceptor(certificate: &Path, key: &Path) -> anyhow::Result<TlsAcceptor> {
    let no_certificate =
        || format!("BUBBL_TLS_CERT: cannot read a PEM certificate from {}", certificate.display());
    let chain: Vec<_> = CertificateDer::pem_file_iter(certificate)
        .and_then(Iterator::collect)
        .with_context(no_certificate)?;
    ensure!(!chain.is_empty(), no_certificate());
    // Its value is not shown, in case it is the key itself and not a path.
    let key = PrivateKeyDer::from_pem_file(key)
        .context("BUBBL_TLS_KEY: cannot read an unencrypted PEM private key from that file")?;
    let mut config = ServerConfig::builder_with_provider(https::cryptography())
        .with_safe_default_protocol_versions()?
        .with_no_client_auth()
        .with_single_cert(chain, key)
        .context("BUBBL_TLS_KEY is not the key of the first certificate in BUBBL_TLS_CERT")?;
    // HTTP/2 shares one connection between requests, so a fault could not drop just one.
    config.alpn_protocols = vec![b"http/1.1".to_vec()];
    Ok(Arc::new(config).into())
}
