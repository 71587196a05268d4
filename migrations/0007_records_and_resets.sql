SET LOCAL statement_timeout = 0;

-- A claim names a record by this digest, so that no key or path is ever part of a statement's text.
ALTER TABLE idempotency_records DROP CONSTRAINT idempotency_records_pkey, ADD digest uuid;
UPDATE idempotency_records
SET digest = encode(substring(sha256(convert_to(path || chr(10) || key, 'UTF8')) FOR 16), 'hex')::uuid;
ALTER TABLE idempotency_records ADD PRIMARY KEY (workspace_id, device_id, digest);

-- When the last reset's request arrived, and when it emptied the workspace. Real time, in Unix nanoseconds.
ALTER TABLE workspaces ADD reset_asked bigint NOT NULL DEFAULT 0, ADD reset_done bigint NOT NULL DEFAULT 0;
