ALTER TABLE workspaces ADD idempotency_wait_seconds double precision NOT NULL DEFAULT 10;

ALTER TABLE faults
    ALTER times DROP NOT NULL,     -- Null for a fault that lasts until it is disarmed.
    ALTER remaining DROP NOT NULL,
    ADD code        text,
    ADD html        boolean NOT NULL DEFAULT false,
    ADD each_change boolean NOT NULL DEFAULT false,
    ADD probability double precision,
    ADD seed        bigint,
    ADD matched     bigint NOT NULL DEFAULT 0, -- The requests that it has counted.
    ADD fired       bigint NOT NULL DEFAULT 0;
UPDATE faults SET fired = times - remaining;

-- What an each_change fault remembers: hashes of the keys that it has seen, and of the requests that it
-- has hit and that have not come back yet.
CREATE TABLE fault_marks (
    workspace_id uuid,
    fault_id     uuid,
    mark         uuid,
    made_at      bigint NOT NULL, -- The fault's `matched` at the time.
    PRIMARY KEY (workspace_id, fault_id, mark),
    FOREIGN KEY (workspace_id, fault_id) REFERENCES faults ON DELETE CASCADE
);

-- A request is a retry if its key is known, or if the same request was hit and has not come back since.
-- The second rule lets through a client that has no key, or makes a new one for each attempt.
CREATE FUNCTION is_retry(fault faults, request uuid, key uuid) RETURNS boolean
LANGUAGE plpgsql AS $$
DECLARE
    was_hit boolean;
BEGIN
    IF fault.matched % 1000 = 0 THEN
        DELETE FROM fault_marks
        WHERE workspace_id = fault.workspace_id AND fault_id = fault.id AND made_at < fault.matched - 10000;
    END IF;
    DELETE FROM fault_marks WHERE workspace_id = fault.workspace_id AND fault_id = fault.id AND mark = request;
    was_hit := FOUND;
    IF key IS NULL THEN
        RETURN was_hit;
    END IF;
    INSERT INTO fault_marks VALUES (fault.workspace_id, fault.id, key, fault.matched) ON CONFLICT DO NOTHING;
    RETURN was_hit OR NOT FOUND;
END $$;

-- Counts one request against the faults that match it, oldest first, and returns the one that fires.
DROP FUNCTION take_fault;
CREATE FUNCTION take_fault(workspace uuid, matching uuid[], request uuid, key uuid) RETURNS uuid
LANGUAGE plpgsql AS $$
DECLARE
    candidate uuid;
    fault     faults;
    fires     boolean;
BEGIN
    FOREACH candidate IN ARRAY matching LOOP
        SELECT * INTO fault FROM faults WHERE workspace_id = workspace AND id = candidate FOR UPDATE;
        CONTINUE WHEN NOT FOUND;
        IF fault.each_change THEN
            CONTINUE WHEN is_retry(fault, request, key);
        END IF;
        -- The draw depends only on the seed and the count, so a run can be repeated.
        fires := fault.skip = 0 AND (fault.probability IS NULL OR
            ('x' || encode(substr(sha256(int8send(fault.seed) || int8send(fault.matched)), 1, 4), 'hex'))::bit(32)::bigint
                < fault.probability * 2 ^ 32);
        IF fires AND fault.remaining = 1 THEN
            DELETE FROM faults WHERE workspace_id = workspace AND id = candidate;
            RETURN candidate;
        END IF;
        UPDATE faults
        SET matched = matched + 1, skip = greatest(skip - 1, 0), fired = fired + fires::int, remaining = remaining - fires::int
        WHERE workspace_id = workspace AND id = candidate;
        CONTINUE WHEN NOT fires;
        IF fault.each_change THEN
            INSERT INTO fault_marks VALUES (workspace, candidate, request, fault.matched);
        END IF;
        RETURN candidate;
    END LOOP;
    RETURN NULL;
END $$;

ALTER TABLE request_log_entries
    ADD client_hung_up        boolean NOT NULL DEFAULT false,
    ADD url_cut               boolean NOT NULL DEFAULT false,
    ADD content_type          text,
    ADD request_bytes         bigint NOT NULL DEFAULT 0,
    ADD request_body_cut      boolean NOT NULL DEFAULT false,
    ADD request_body_binary   boolean NOT NULL DEFAULT false,
    ADD response_content_type text,
    ADD response_bytes        bigint NOT NULL DEFAULT 0,
    ADD response_body_cut     boolean NOT NULL DEFAULT false,
    ADD created               uuid,
    ADD only_added            boolean NOT NULL DEFAULT false,
    ADD refusal               boolean NOT NULL DEFAULT false, -- These are counted and pushed out by themselves.
    ADD bulk                  integer NOT NULL DEFAULT 0;     -- The bytes of its bodies and decisions.
CREATE INDEX request_log_refusals ON request_log_entries (workspace_id, arrival) WHERE refusal;

-- Version 1 cut a body at a character's edge within 4,096 bytes, and replaced what was not text.
UPDATE request_log_entries SET
    request_bytes = coalesce(octet_length(request_body), 0),
    request_body_cut = coalesce(octet_length(request_body) > 4092, false),
    request_body_binary = coalesce(strpos(request_body, chr(65533)) > 0, false),
    response_bytes = coalesce(octet_length(response_body), 0),
    response_body_cut = coalesce(octet_length(response_body) > 4092, false),
    bulk = octet_length(concat(request_body, response_body, decisions))
WHERE num_nonnulls(request_body, response_body, decisions) > 0;

-- `entries` and `bulk` leave the refusals out.
ALTER TABLE request_logs
    ADD bulk              bigint NOT NULL DEFAULT 0,
    ADD bulk_floor        bigint NOT NULL DEFAULT 0, -- Entries that arrived up to here have no bulk left.
    ADD refusals          bigint NOT NULL DEFAULT 0,
    ADD refusals_not_kept bigint NOT NULL DEFAULT 0;
UPDATE request_logs log SET bulk = total.bulk
FROM (SELECT workspace_id, sum(bulk) AS bulk FROM request_log_entries GROUP BY 1) total
WHERE total.workspace_id = log.workspace_id;

-- Counts what was just added to a log, and brings it back within its three bounds, oldest first. Too much
-- bulk costs only the bodies, so that the audit still has every request.
DROP FUNCTION trim_request_log;
CREATE FUNCTION grow_request_log(growth jsonb, most_entries bigint, most_refusals bigint, most_bulk bigint)
RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    log   request_logs;
    last  bigint;
    entry record;
BEGIN
    SELECT * INTO log FROM request_logs WHERE workspace_id = (growth ->> 'id')::uuid;
    log.entries := log.entries + (growth ->> 'entries')::bigint;
    log.bulk := log.bulk + (growth ->> 'bulk')::bigint;
    log.bulk_floor := least(log.bulk_floor, (growth ->> 'earliest')::bigint - 1);
    log.refusals := log.refusals + (growth ->> 'refusals')::bigint;
    log.refusals_not_kept := log.refusals_not_kept + (growth ->> 'refusals_not_kept')::bigint;
    log.incomplete := log.incomplete OR (growth ->> 'lost')::boolean;

    IF log.refusals > most_refusals THEN
        SELECT arrival INTO last FROM request_log_entries
        WHERE workspace_id = log.workspace_id AND arrival > log.floor AND refusal
        ORDER BY arrival OFFSET log.refusals - most_refusals - 1 LIMIT 1;
        DELETE FROM request_log_entries
        WHERE workspace_id = log.workspace_id AND arrival > log.floor AND arrival <= last AND refusal;
        log.refusals_not_kept := log.refusals_not_kept + log.refusals - most_refusals;
        log.refusals := most_refusals;
    END IF;

    IF log.entries > most_entries THEN
        SELECT arrival INTO last FROM request_log_entries
        WHERE workspace_id = log.workspace_id AND arrival > log.floor AND NOT refusal
        ORDER BY arrival OFFSET log.entries - most_entries - 1 LIMIT 1;
        WITH gone AS (
            DELETE FROM request_log_entries WHERE workspace_id = log.workspace_id AND arrival > log.floor AND arrival <= last
            RETURNING refusal, bulk)
        SELECT log.refusals - count(*) FILTER (WHERE refusal), log.bulk - coalesce(sum(bulk) FILTER (WHERE NOT refusal), 0)
        INTO log.refusals, log.bulk FROM gone;
        log.entries := most_entries;
        log.floor := coalesce(last, log.floor);
        log.incomplete := true;
    END IF;

    IF log.bulk > most_bulk THEN
        log.bulk_floor := greatest(log.bulk_floor, log.floor);
        last := log.bulk_floor;
        FOR entry IN SELECT arrival, bulk FROM request_log_entries
                     WHERE workspace_id = log.workspace_id AND arrival > log.bulk_floor AND NOT refusal ORDER BY arrival LOOP
            last := entry.arrival;
            log.bulk := log.bulk - entry.bulk;
            EXIT WHEN log.bulk <= most_bulk;
        END LOOP;
        UPDATE request_log_entries
        SET bulk = 0, decisions = NULL,
            request_body = NULL, request_body_cut = request_body_cut OR request_body IS NOT NULL,
            response_body = NULL, response_body_cut = response_body_cut OR response_body IS NOT NULL
        WHERE workspace_id = log.workspace_id AND arrival > log.bulk_floor AND arrival <= last AND NOT refusal AND bulk > 0;
        log.bulk_floor := last;
    END IF;

    UPDATE request_logs
    SET entries = log.entries, floor = log.floor, incomplete = log.incomplete, bulk = log.bulk,
        bulk_floor = log.bulk_floor, refusals = log.refusals, refusals_not_kept = log.refusals_not_kept
    WHERE workspace_id = log.workspace_id;
END $$;
