//! The settings of this program's own HTTP requests, and what its TLS is made with.

use std::sync::Arc;

use rustls::crypto::CryptoProvider;
use ureq::Agent;
use ureq::config::ConfigBuilder;
use ureq::tls::{Certificate, TlsConfig, TlsConfigBuilder};
use ureq::typestate::AgentScope;

#[expect(deprecated, reason = "ring is built for Postgres anyway, and the other provider is a long C build")]
pub fn cryptography() -> Arc<CryptoProvider> {
    Arc::new(rustls::crypto::ring::default_provider())
}

/// Trusts the system's authorities, so that one from mkcert works too.
pub fn client_settings() -> ConfigBuilder<AgentScope> {
    let authorities = rustls_native_certs::load_native_certs().certs;
    let roots = authorities.iter().map(|der| Certificate::from_der(der).to_owned());
    with_tls(TlsConfig::builder().root_certs(roots.into()))
}

/// Takes any certificate, so it is only for a request that carries no secret.
pub fn unverified_client_settings() -> ConfigBuilder<AgentScope> {
    with_tls(TlsConfig::builder().disable_verification(true))
}

fn with_tls(tls: TlsConfigBuilder) -> ConfigBuilder<AgentScope> {
    Agent::config_builder().tls_config(tls.unversioned_rustls_crypto_provider(cryptography()).build())
}
