# Several servers behind HAProxy:
#   docker compose -f docker-compose.yml -f docker-compose.replicas.yml up
services:
  api:
    ports: !reset []
    environment:
      BUBBL_SHARED_RATE_LIMITS: "true"
    deploy:
      replicas: ${BUBBL_REPLICAS:-3}

  proxy:
    image: docker.io/library/haproxy:3.2
    ports:
      - ${BUBBL_BIND:-127.0.0.1}:${BUBBL_PORT:-8080}:8080
    configs:
      - source: haproxy
        target: /usr/local/etc/haproxy/haproxy.cfg
    depends_on:
      api:
        condition: service_healthy
    restart: unless-stopped

configs:
  haproxy:
    content: |
      global
        maxconn 2000

      resolvers containers
        parse-resolv-conf

      listen api
        bind :8080
        # An HTTP proxy would turn a dropped answer into a 502.
        mode tcp
        balance roundrobin
        option redispatch 1
        option httpchk GET /readyz
        timeout connect 2s
        # Longer than the longest fault.
        timeout client 5m
        timeout server 5m
        server-template api 16 api:8080 check inter 1s resolvers containers init-addr none ${BUBBL_TLS_CERT:+check-ssl verify none}
