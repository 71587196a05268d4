-- Secondary indexes, here and in later migrations, lead with uuid_send(workspace_id) and not with
-- the column. Each query then has one index that it can use, and its plan stays right when a
-- workspace grows from nothing to full before Postgres has new statistics.

CREATE TABLE idempotency_records (
    workspace_id uuid,
    device_id    uuid, -- The nil UUID for a key of the Platform API.
    expires_at   timestamptz NOT NULL, -- On the workspace's clock.
    fingerprint  uuid NOT NULL,
    status       smallint NOT NULL,
    key          text COLLATE "C",
    path         text COLLATE "C",
    method       text NOT NULL,
    location     text,
    body         bytea NOT NULL,
    PRIMARY KEY (workspace_id, device_id, key, path)
);
CREATE INDEX ON idempotency_records (uuid_send(workspace_id), expires_at);
-- A large answer is a list of random ids, which costs time to compress and barely shrinks.
ALTER TABLE idempotency_records ALTER body SET STORAGE EXTERNAL;

-- Tries the key's lock, then the workspace's gate, and waits for neither. The record is read by a
-- later statement, whose snapshot sees whatever committed before the locks were granted.
CREATE PROCEDURE claim(
    workspace uuid, gate bigint, real_now timestamptz, key_lock bigint, device uuid, key_text bytea, path_text bytea,
    INOUT state text = NULL, INOUT clock_offset bigint = NULL, INOUT method text = NULL,
    INOUT fingerprint uuid = NULL, INOUT status smallint = NULL, INOUT location text = NULL, INOUT body bytea = NULL
) LANGUAGE plpgsql AS $$
BEGIN
    state := CASE
        WHEN NOT pg_try_advisory_xact_lock(key_lock) THEN 'running'
        WHEN NOT pg_try_advisory_xact_lock_shared(gate) THEN 'gated'
        ELSE 'free'
    END;
    SELECT w.clock_offset, r.method, r.fingerprint, r.status, r.location, r.body
    INTO clock_offset, method, fingerprint, status, location, body
    FROM workspaces w
    LEFT JOIN idempotency_records r
        ON r.workspace_id = workspace AND r.device_id = device
        AND r.key = convert_from(key_text, 'UTF8') AND r.path = convert_from(path_text, 'UTF8')
        AND r.expires_at - w.clock_offset * interval '1 microsecond' > real_now
    WHERE w.id = workspace;
    IF NOT FOUND THEN
        state := 'gone';
    ELSIF status IS NOT NULL THEN
        state := 'recorded';
    END IF;
END $$;

-- The caller holds the key's lock and found no live record, so a conflict is with an expired one.
CREATE PROCEDURE keep_record(uuid, uuid, timestamptz, uuid, integer, bytea, bytea, bytea, bytea, bytea)
LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO idempotency_records
        (workspace_id, device_id, expires_at, fingerprint, status, key, path, method, location, body)
    VALUES ($1, $2, $3, $4, $5, convert_from($6, 'UTF8'), convert_from($7, 'UTF8'), convert_from($8, 'UTF8'),
            nullif(convert_from($9, 'UTF8'), ''), $10)
    ON CONFLICT (workspace_id, device_id, key, path) DO UPDATE
    SET expires_at = excluded.expires_at, fingerprint = excluded.fingerprint, status = excluded.status,
        method = excluded.method, location = excluded.location, body = excluded.body;
END $$;
