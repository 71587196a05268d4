//! The settings of this program's own HTTP requests.

use std::sync::Arc;

use ureq::Agent;
use ureq::config::ConfigBuilder;
use ureq::tls::{Certificate, TlsConfig};
use ureq::typestate::AgentScope;

/// Trusts the system's authorities, so that one from mkcert works too.
#[expect(deprecated, reason = "ring is built for Postgres anyway, and the other provider is a long C build")]
pub fn client_settings() -> ConfigBuilder<AgentScope> {
    let authorities = rustls_native_certs::load_native_certs().certs;
    let tls = TlsConfig::builder()
        .unversioned_rustls_crypto_provider(Arc::new(rustls::crypto::ring::default_provider()))
        .root_certs(authorities.iter().map(|der| Certificate::from_der(der).to_owned()).into());
    Agent::config_builder().tls_config(tls.build())
}
