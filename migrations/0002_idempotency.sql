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
