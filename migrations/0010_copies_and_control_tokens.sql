SET LOCAL statement_timeout = 0;

-- A copy of a workspace has the same ids, so no index may lead with one.
DROP INDEX notifications_uuid_send_idx, deliveries_uuid_send_idx, device_events_uuid_send_idx;
CREATE UNIQUE INDEX notification_by_id ON notifications (uuid_send(workspace_id), id);
CREATE INDEX deliveries_of_notification ON deliveries (uuid_send(workspace_id), notification_id);
CREATE INDEX events_of_notification ON device_events (uuid_send(workspace_id), notification_id)
    WHERE notification_id IS NOT NULL;

-- The token with the scope `control` that made or holds each of these. Null for the admin.
ALTER TABLE workspaces ADD maker uuid;
CREATE INDEX ON workspaces (maker) WHERE maker IS NOT NULL;
ALTER TABLE tokens ADD maker jsonb;
ALTER TABLE console_passes ADD holder jsonb;
