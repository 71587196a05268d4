# Serves https with the files that BUBBL_TLS_CERT and BUBBL_TLS_KEY name on the host:
#   docker compose -f docker-compose.yml -f docker-compose.tls.yml up
# The server runs as uid 10001, which must be able to read both.
services:
  api:
    environment:
      BUBBL_TLS_CERT: /run/secrets/certificate
      BUBBL_TLS_KEY: /run/secrets/key
    secrets: [certificate, key]

secrets:
  certificate:
    file: ${BUBBL_TLS_CERT:?}
  key:
    file: ${BUBBL_TLS_KEY:?}
