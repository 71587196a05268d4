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
      BUBBL_COMPOSE_ADDRESS: ${BUBBL_BIND:-127.0.0.1}:${BUBBL_PORT:-8080}
      BUBBL_PUBLIC_URL:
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
    healthcheck:
      test: [CMD, bubbl-server, health]
      interval: 2s
      timeout: 6s
      start_period: 30s
      start_interval: 200ms
    cap_drop: [ALL]
    security_opt: [no-new-privileges:true]
    stop_grace_period: 40s
    restart: unless-stopped

  db:
    image: docker.io/library/postgres:18
    working_dir: /var/lib/postgresql
    # The image would make the database in place, and take for whole what a killed first start had left.
    entrypoint:
      - sh
      - -ec
      - |
        as_postgres() { setpriv --reuid=postgres --regid=postgres --init-groups "$$@"; }
        if [ ! -e "$$PGDATA/PG_VERSION" ]; then
          rm -rf unfinished
          as_postgres initdb --username=bubbl --auth=trust --encoding=UTF8 --locale=C unfinished
          echo 'CREATE DATABASE bubbl' | as_postgres postgres --single -D unfinished --exit_on_error=on postgres
          mkdir -p "$$PGDATA"
          mv -T unfinished "$$PGDATA"
          sync "$$PGDATA/.."
        fi
        exec docker-entrypoint.sh "$$@"
      - first-start
    command:
      - postgres
      - --max_connections=300
      - --shared_buffers=256MB
      - --max_wal_size=2GB
      - --jit=off
      # An error's detail and its statement hold users' values.
      - --log_error_verbosity=terse
      - --log_min_error_statement=panic
    network_mode: none
    volumes:
      - data:/var/lib/postgresql
      - socket:/var/run/postgresql
    healthcheck:
      test: [CMD, pg_isready, --username=bubbl]
      interval: 2s
      start_period: 60s
      start_interval: 200ms
    shm_size: 256mb
    stop_grace_period: 60s
    restart: unless-stopped

volumes:
  data:
  socket:
