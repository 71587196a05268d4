CREATE TABLE locations (
    workspace_id  uuid,
    id            uuid,
    digest        uuid NOT NULL,   -- Of the geometry and metadata, so an import need not read them back.
    cell          bigint NOT NULL, -- See domain/grid.rs.
    created_at    timestamptz NOT NULL,
    updated_at    timestamptz NOT NULL,
    latitude      double precision NOT NULL,
    longitude     double precision NOT NULL,
    west          double precision NOT NULL,
    south         double precision NOT NULL,
    east          double precision NOT NULL,
    north         double precision NOT NULL,
    radius_meters integer NOT NULL,
    name          text NOT NULL,
    name_key      text COLLATE "C" NOT NULL,
    external_id   text COLLATE "C",
    tags          text[] NOT NULL,
    metadata      text NOT NULL, -- JSON as text, which keeps every digit of every number.
    outline       text,          -- GeoJSON. Null for a circle.
    PRIMARY KEY (workspace_id, id)
);
CREATE UNIQUE INDEX location_external_id ON locations (uuid_send(workspace_id), external_id)
    WHERE external_id IS NOT NULL;
CREATE INDEX ON locations (cell);
ALTER TABLE locations ALTER outline SET STORAGE EXTERNAL;

-- An index of locations.tags that can be read in order of age or by place, however rare the tag is.
CREATE TABLE location_tags (
    workspace_id uuid,
    location_id  uuid,
    cell         bigint NOT NULL,
    tag          text COLLATE "C",
    PRIMARY KEY (workspace_id, tag, location_id)
);
CREATE INDEX ON location_tags (cell);
