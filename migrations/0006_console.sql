-- The console's sessions and one-time links. See console/session.rs.
CREATE TABLE console_passes (
    digest     bytea PRIMARY KEY,
    expires_at timestamptz NOT NULL -- Real time.
);
