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
    ADD client_hung_up boolean NOT NULL DEFAULT false,
    ADD created        uuid;
