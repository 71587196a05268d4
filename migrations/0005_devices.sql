-- Every change for a device first locks its row here. That one lock makes cooldowns and pulls exact,
-- and keeps a change from outliving an erasure, so the tables below need no foreign keys.
CREATE TABLE devices (
    workspace_id uuid,
    id           uuid,
    created_at   timestamptz NOT NULL,
    updated_at   timestamptz NOT NULL,
    generation   bigint NOT NULL, -- Raised by each install, which revokes the credential before.
    seed         bytea NOT NULL,  -- See domain/device/credential.rs.
    install_id   text COLLATE "C" NOT NULL,
    status       text NOT NULL,
    code         text,
    segments     text[] NOT NULL,
    attributes   jsonb NOT NULL,
    PRIMARY KEY (workspace_id, id)
);
CREATE UNIQUE INDEX ON devices (uuid_send(workspace_id), install_id);

CREATE TABLE deliveries (
    workspace_id    uuid,
    device_id       uuid,
    notification_id uuid,
    times           bigint NOT NULL,
    last_at         timestamptz NOT NULL,
    PRIMARY KEY (workspace_id, device_id, notification_id)
);
CREATE INDEX ON deliveries (uuid_send(notification_id));

CREATE TABLE device_events (
    workspace_id    uuid,
    device_id       uuid,
    notification_id uuid,
    occurred_at     timestamptz NOT NULL, -- As the phone says.
    received_at     timestamptz NOT NULL,
    id              text COLLATE "C",
    kind            text NOT NULL,
    data            jsonb NOT NULL,
    answers         jsonb, -- Of a survey: for each question, the answers as the statistics name them.
    PRIMARY KEY (workspace_id, device_id, id)
);
CREATE INDEX ON device_events (uuid_send(notification_id)) WHERE notification_id IS NOT NULL;

CREATE TABLE test_device_codes (
    workspace_id uuid,
    expires_at   timestamptz NOT NULL,
    code         text COLLATE "C",
    PRIMARY KEY (workspace_id, code)
);

-- A phone names a notification without its campaign.
CREATE INDEX ON notifications (uuid_send(id));
