-- Busy tables have no foreign key to workspaces, which would cost a row lock on every insert.
-- The workspace's gate keeps a change from outliving a reset or a delete.

CREATE TABLE campaigns (
    workspace_id        uuid,
    id                  uuid,
    created_at          timestamptz NOT NULL,
    updated_at          timestamptz NOT NULL,
    starts_at           timestamptz,
    ends_at             timestamptz,
    notifications_count bigint NOT NULL DEFAULT 0,
    paused              boolean NOT NULL,
    kind                text NOT NULL,
    name                text NOT NULL,
    name_key            text COLLATE "C" NOT NULL, -- The name without case or Unicode form.
    description         text,
    location_ids        uuid[] NOT NULL,
    location_tags       text[] NOT NULL,
    segments            text[] NOT NULL,
    quiet_hours         jsonb,
    PRIMARY KEY (workspace_id, id)
);
CREATE UNIQUE INDEX campaign_name ON campaigns (uuid_send(workspace_id), name_key);
CREATE INDEX published_campaigns ON campaigns (workspace_id, id) WHERE NOT paused;

CREATE TABLE notifications (
    workspace_id     uuid,
    campaign_id      uuid,
    id               uuid,
    created_at       timestamptz NOT NULL,
    updated_at       timestamptz NOT NULL,
    send_at          timestamptz,
    cooldown_seconds bigint NOT NULL,
    max_triggers     bigint,
    kind             text NOT NULL,
    trigger          text,
    headline         text NOT NULL,
    body             text NOT NULL,
    media            jsonb,
    cta              jsonb,
    survey           jsonb,
    PRIMARY KEY (workspace_id, campaign_id, id),
    FOREIGN KEY (workspace_id, campaign_id) REFERENCES campaigns ON DELETE CASCADE
);
