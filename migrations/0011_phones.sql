SET LOCAL statement_timeout = 0;

ALTER TABLE workspaces ADD device_config jsonb NOT NULL DEFAULT '{}';

-- Where the control API last moved it.
ALTER TABLE devices ADD position jsonb;

-- A device may send its code again, since the first answer may have been lost.
ALTER TABLE test_device_codes ADD used_by uuid;

-- The locations that a device is known to be in. See domain/device/visit.rs.
CREATE TABLE visits (
    workspace_id uuid,
    device_id    uuid,
    location_id  uuid,
    parts        jsonb NOT NULL,
    PRIMARY KEY (workspace_id, device_id, location_id)
);

-- Events are listed in the order that they arrived.
CREATE SEQUENCE device_event_numbers;
DROP INDEX deliveries_of_notification, events_of_notification;
ALTER TABLE device_events ADD number bigint;
UPDATE device_events SET number = ordered.number
FROM (SELECT ctid AS place, row_number() OVER (ORDER BY received_at, occurred_at, id) AS number FROM device_events) ordered
WHERE ctid = place;
SELECT setval('device_event_numbers', count(*) + 1) FROM device_events;
ALTER TABLE device_events ALTER number SET NOT NULL, ALTER number SET DEFAULT nextval('device_event_numbers');
CREATE INDEX events_of_kind ON device_events (kind, uuid_send(workspace_id), number);
CREATE INDEX events_of_notification ON device_events (uuid_send(workspace_id), notification_id, number)
    WHERE notification_id IS NOT NULL;

-- A campaign's statistics, kept up as events and showings are stored. See store/counts.rs.
CREATE TABLE notification_counts (
    workspace_id    uuid,
    notification_id uuid,
    shard           integer,
    digest          bytea,         -- Of the next three, since an answer may be too long for an index.
    kind            text NOT NULL, -- A type of event, or 'delivered'.
    question        text,
    answer          text,
    count           bigint NOT NULL,
    PRIMARY KEY (workspace_id, notification_id, shard, digest)
) WITH (fillfactor = 70);

-- The counts that one event adds to: that of its type, and one for each answer to a survey.
CREATE FUNCTION counts_of(device uuid, kind text, answers jsonb)
RETURNS TABLE (shard integer, digest bytea, question text, answer text) LANGUAGE sql STABLE AS $$
    SELECT get_byte(uuid_send(device), 15) % 8, sha256(convert_to(json_build_array(kind, key, answer)::text, 'UTF8')), key, answer
    FROM (SELECT NULL, NULL UNION ALL SELECT key, jsonb_array_elements_text(value) FROM jsonb_each(answers)) AS each (key, answer)
$$;

INSERT INTO notification_counts
SELECT workspace_id, notification_id, shard, digest, kind, question, answer, sum(times)
FROM (SELECT workspace_id, device_id, notification_id, kind, answers, count(*) AS times FROM device_events
      WHERE notification_id IS NOT NULL GROUP BY 1, 2, 3, 4, 5
      UNION ALL
      SELECT workspace_id, device_id, notification_id, 'delivered', NULL, times FROM deliveries) counted,
     counts_of(device_id, kind, answers)
GROUP BY 1, 2, 3, 4, 5, 6, 7;
