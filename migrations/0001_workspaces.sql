CREATE TABLE secrets (
    name  text PRIMARY KEY,
    value text NOT NULL
);

-- The secrets that the last server to start had from its settings, by name alone.
CREATE TABLE given_secrets (
    name text PRIMARY KEY
);

CREATE TABLE workspaces (
    id                   uuid PRIMARY KEY,
    name                 text COLLATE "C" NOT NULL CONSTRAINT workspace_name UNIQUE,
    limits               jsonb NOT NULL,
    strict_idempotency   boolean NOT NULL,
    protected            boolean NOT NULL,
    environment          text NOT NULL,
    sdk_key              text COLLATE "C" NOT NULL CONSTRAINT workspace_sdk_key UNIQUE,
    auto_approve_devices boolean NOT NULL,
    clock_start          timestamptz,     -- Null when the clock began at real time.
    clock_offset         bigint NOT NULL, -- Microseconds ahead of real time.
    refills              bigint[] NOT NULL, -- For each rate limit: raised to make every process refill it.
    expires_at           timestamptz,     -- Real time.
    created_at           timestamptz NOT NULL
);
CREATE INDEX ON workspaces (expires_at) WHERE expires_at IS NOT NULL;

CREATE TABLE tokens (
    workspace_id uuid REFERENCES workspaces ON DELETE CASCADE,
    id           uuid,
    name         text,
    scopes       text[] NOT NULL,
    expires_at   timestamptz,
    created_at   timestamptz NOT NULL,
    PRIMARY KEY (workspace_id, id)
);

-- One row for each quota, so that campaigns never wait for an import.
CREATE TABLE usage (
    workspace_id uuid REFERENCES workspaces ON DELETE CASCADE,
    quota        text COLLATE "C",
    used         bigint NOT NULL DEFAULT 0,
    PRIMARY KEY (workspace_id, quota)
) WITH (fillfactor = 50);

-- Plain SQL cannot raise an error that names the quota.
CREATE FUNCTION refuse_quota(quota text) RETURNS bigint LANGUAGE plpgsql AS $$
BEGIN
    RAISE check_violation USING CONSTRAINT = quota;
END $$;

-- Rate limits shared between processes. A crash only refills them, so they skip the write-ahead log.
CREATE UNLOGGED TABLE rate_buckets (
    name    text COLLATE "C" PRIMARY KEY,
    full_at bigint NOT NULL -- Unix nanoseconds.
);

CREATE FUNCTION take_from_bucket(bucket text, cost bigint, capacity bigint, OUT taken boolean, OUT time_to_fill bigint)
LANGUAGE plpgsql AS $$
DECLARE
    moment bigint := extract(epoch FROM clock_timestamp()) * 1e9;
BEGIN
    INSERT INTO rate_buckets AS b VALUES (bucket, moment + cost)
    ON CONFLICT (name) DO UPDATE SET full_at = greatest(b.full_at, moment) + cost
    WHERE b.full_at + cost <= extract(epoch FROM clock_timestamp()) * 1e9 + capacity;
    taken := FOUND;
    SELECT full_at - extract(epoch FROM clock_timestamp()) * 1e9 INTO time_to_fill FROM rate_buckets WHERE name = bucket;
END $$;

CREATE TABLE faults (
    workspace_id uuid REFERENCES workspaces ON DELETE CASCADE,
    id           uuid,
    kind         text NOT NULL,
    method       text,
    path         text,
    status       integer,
    seconds      double precision,
    times        bigint NOT NULL,
    skip         bigint NOT NULL,
    remaining    bigint NOT NULL,
    created_at   timestamptz NOT NULL,
    PRIMARY KEY (workspace_id, id)
);

-- Counts one request against the faults that match it, oldest first, and returns the one that fires.
CREATE FUNCTION take_fault(workspace uuid, matching uuid[]) RETURNS uuid
LANGUAGE plpgsql AS $$
DECLARE
    candidate uuid;
    fault     faults;
BEGIN
    FOREACH candidate IN ARRAY matching LOOP
        SELECT * INTO fault FROM faults WHERE workspace_id = workspace AND id = candidate FOR UPDATE;
        CONTINUE WHEN NOT FOUND;
        IF fault.skip > 0 THEN
            UPDATE faults SET skip = skip - 1 WHERE workspace_id = workspace AND id = candidate;
        ELSIF fault.remaining > 1 THEN
            UPDATE faults SET remaining = remaining - 1 WHERE workspace_id = workspace AND id = candidate;
            RETURN candidate;
        ELSE
            DELETE FROM faults WHERE workspace_id = workspace AND id = candidate;
            RETURN candidate;
        END IF;
    END LOOP;
    RETURN NULL;
END $$;

CREATE TABLE request_logs (
    workspace_id uuid PRIMARY KEY REFERENCES workspaces ON DELETE CASCADE,
    entries      bigint NOT NULL DEFAULT 0,
    floor        bigint NOT NULL DEFAULT 0, -- Entries that arrived up to here are gone for good.
    incomplete   boolean NOT NULL DEFAULT false
) WITH (fillfactor = 50);

CREATE TABLE request_log_entries (
    workspace_id     uuid NOT NULL,
    arrival          bigint NOT NULL, -- Real time in Unix nanoseconds, unique within a process.
    answered         bigint NOT NULL,
    at               timestamptz NOT NULL,
    id               uuid NOT NULL,
    fingerprint      uuid NOT NULL,
    device_id        uuid,
    status           integer,
    retry_after      integer,
    request_mismatch boolean NOT NULL,
    committed        boolean NOT NULL,
    safe_to_repeat   boolean NOT NULL,
    method           text NOT NULL,
    path             text NOT NULL,
    query            text,
    code             text,
    user_agent       text,
    idempotency_key  text,
    idempotency      text,
    fault            text,
    request_body     text,
    response_body    text,
    decisions        json
);
CREATE INDEX ON request_log_entries (workspace_id, arrival);

-- Counts the entries that were just added, and pushes out the oldest beyond `kept`.
CREATE FUNCTION trim_request_log(workspace uuid, added bigint, lost boolean, kept bigint) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    log       request_logs;
    new_floor bigint;
BEGIN
    SELECT * INTO log FROM request_logs WHERE workspace_id = workspace;
    IF log.entries + added > kept THEN
        SELECT arrival INTO new_floor FROM request_log_entries WHERE workspace_id = workspace AND arrival > log.floor
        ORDER BY arrival OFFSET log.entries + added - kept - 1 LIMIT 1;
        DELETE FROM request_log_entries WHERE workspace_id = workspace AND arrival > log.floor AND arrival <= new_floor;
    END IF;
    UPDATE request_logs
    SET entries = least(entries + added, kept), floor = coalesce(new_floor, floor),
        incomplete = incomplete OR lost OR new_floor IS NOT NULL
    WHERE workspace_id = workspace;
END $$;
