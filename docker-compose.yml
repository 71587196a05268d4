# Postgres has no network. The server reaches it through a socket on a volume that only the two of them
# mount, so there is no password to keep.
name: bubbl-server

services:
  api:
    build: .
    ports:
      - ${BUBBL_BIND:-127.0.0.1}:${BUBBL_PORT:-8080}:8080
    environment:
      DATABASE_URL: postgres://bubbl@%2Fvar%2Frun%2Fpostgresql/bubbl
      BUBBL_ADMIN_TOKEN:
      BUBBL_JWT_SECRET:
      BUBBL_DEFAULT_API_TOKEN:
      BUBBL_DEFAULT_SDK_KEY:
      BUBBL_DB_POOL_SIZE:
      BUBBL_CORS_ORIGINS:
      BUBBL_SHARED_RATE_LIMITS:
      BUBBL_TILE_URL:
      BUBBL_LOG_LEVEL:
      BUBBL_LOG_FORMAT:
    volumes:
      - socket:/var/run/postgresql
    depends_on:
      db:
        condition: service_healthy
    cap_drop: [ALL]
    security_opt: [no-new-privileges:true]
    stop_grace_period: 40s
    restart: unless-stopped

  db:
    image: docker.io/library/postgres:18
    command: [postgres, -c, max_connections=300, -c, shared_buffers=256MB, -c, max_wal_size=2GB, -c, jit=off]
    network_mode: none
    environment:
      POSTGRES_USER: bubbl
      POSTGRES_HOST_AUTH_METHOD: trust
      POSTGRES_INITDB_ARGS: --encoding=UTF8 --locale=C
    volumes:
      - data:/var/lib/postgresql
      - socket:/var/run/postgresql
    healthcheck:
      # By TCP, because the image's short-lived first-time server already answers on the socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=bubbl]
      interval: 2s
      start_period: 60s
    shm_size: 256mb
    stop_grace_period: 60s
    restart: unless-stopped

volumes:
  data:
  socket:
