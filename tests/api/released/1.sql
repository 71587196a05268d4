-- Made by commit a0e928b, with pg_dump --inserts --no-owner --no-privileges. Never edit it.
SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE FUNCTION public.refuse_quota(quota text) RETURNS bigint
    LANGUAGE plpgsql
    AS $$
BEGIN
    RAISE check_violation USING CONSTRAINT = quota;
END $$;
CREATE FUNCTION public.take_fault(workspace uuid, matching uuid[]) RETURNS uuid
    LANGUAGE plpgsql
    AS $$
DECLARE
    candidate uuid;
    fault     faults;
BEGIN
    FOREACH candidate IN ARRAY matching LOOP
        SELECT * INTO fault FROM faults WHERE workspace_id = workspace AND id = candidate FOR UPDATE;
        CONTINUE WHEN NOT FOUND;
        IF fault.skip > 0 THEN
            UPDATE faults SET skip = skip - 1 WHERE workspace_id = workspace AND id = candidate;
        ELSIF fault.remaining > 1 THEN
            UPDATE faults SET remaining = remaining - 1 WHERE workspace_id = workspace AND id = candidate;
            RETURN candidate;
        ELSE
            DELETE FROM faults WHERE workspace_id = workspace AND id = candidate;
            RETURN candidate;
        END IF;
    END LOOP;
    RETURN NULL;
END $$;
CREATE FUNCTION public.take_from_bucket(bucket text, cost bigint, capacity bigint, OUT taken boolean, OUT time_to_fill bigint) RETURNS record
    LANGUAGE plpgsql
    AS $$
DECLARE
    moment bigint := extract(epoch FROM clock_timestamp()) * 1e9;
BEGIN
    INSERT INTO rate_buckets AS b VALUES (bucket, moment + cost)
    ON CONFLICT (name) DO UPDATE SET full_at = greatest(b.full_at, moment) + cost
    WHERE b.full_at + cost <= extract(epoch FROM clock_timestamp()) * 1e9 + capacity;
    taken := FOUND;
    SELECT full_at - extract(epoch FROM clock_timestamp()) * 1e9 INTO time_to_fill FROM rate_buckets WHERE name = bucket;
END $$;
CREATE FUNCTION public.trim_request_log(workspace uuid, added bigint, lost boolean, kept bigint) RETURNS void
    LANGUAGE plpgsql
    AS $$
DECLARE
    log       request_logs;
    new_floor bigint;
BEGIN
    SELECT * INTO log FROM request_logs WHERE workspace_id = workspace;
    IF log.entries + added > kept THEN
        SELECT arrival INTO new_floor FROM request_log_entries WHERE workspace_id = workspace AND arrival > log.floor
        ORDER BY arrival OFFSET log.entries + added - kept - 1 LIMIT 1;
        DELETE FROM request_log_entries WHERE workspace_id = workspace AND arrival > log.floor AND arrival <= new_floor;
    END IF;
    UPDATE request_logs
    SET entries = least(entries + added, kept), floor = coalesce(new_floor, floor),
        incomplete = incomplete OR lost OR new_floor IS NOT NULL
    WHERE workspace_id = workspace;
END $$;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE public._sqlx_migrations (
    version bigint NOT NULL,
    description text NOT NULL,
    installed_on timestamp with time zone DEFAULT now() NOT NULL,
    success boolean NOT NULL,
    checksum bytea NOT NULL,
    execution_time bigint NOT NULL
);
CREATE TABLE public.campaigns (
    workspace_id uuid NOT NULL,
    id uuid NOT NULL,
    created_at timestamp with time zone NOT NULL,
    updated_at timestamp with time zone NOT NULL,
    starts_at timestamp with time zone,
    ends_at timestamp with time zone,
    notifications_count bigint DEFAULT 0 NOT NULL,
    paused boolean NOT NULL,
    kind text NOT NULL,
    name text NOT NULL,
    name_key text NOT NULL COLLATE pg_catalog."C",
    description text,
    location_ids uuid[] NOT NULL,
    location_tags text[] NOT NULL,
    segments text[] NOT NULL,
    quiet_hours jsonb
);
CREATE TABLE public.console_passes (
    digest bytea NOT NULL,
    expires_at timestamp with time zone NOT NULL
);
CREATE TABLE public.deliveries (
    workspace_id uuid NOT NULL,
    device_id uuid NOT NULL,
    notification_id uuid NOT NULL,
    times bigint NOT NULL,
    last_at timestamp with time zone NOT NULL
);
CREATE TABLE public.device_events (
    workspace_id uuid NOT NULL,
    device_id uuid NOT NULL,
    notification_id uuid,
    occurred_at timestamp with time zone NOT NULL,
    received_at timestamp with time zone NOT NULL,
    id text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL,
    data jsonb NOT NULL,
    answers jsonb
);
CREATE TABLE public.devices (
    workspace_id uuid NOT NULL,
    id uuid NOT NULL,
    created_at timestamp with time zone NOT NULL,
    updated_at timestamp with time zone NOT NULL,
    generation bigint NOT NULL,
    seed bytea NOT NULL,
    install_id text NOT NULL COLLATE pg_catalog."C",
    status text NOT NULL,
    code text,
    segments text[] NOT NULL,
    attributes jsonb NOT NULL
);
CREATE TABLE public.faults (
    workspace_id uuid NOT NULL,
    id uuid NOT NULL,
    kind text NOT NULL,
    method text,
    path text,
    status integer,
    seconds double precision,
    times bigint NOT NULL,
    skip bigint NOT NULL,
    remaining bigint NOT NULL,
    created_at timestamp with time zone NOT NULL
);
CREATE TABLE public.given_secrets (
    name text NOT NULL
);
CREATE TABLE public.idempotency_records (
    workspace_id uuid NOT NULL,
    device_id uuid NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    fingerprint uuid NOT NULL,
    status smallint NOT NULL,
    key text NOT NULL COLLATE pg_catalog."C",
    path text NOT NULL COLLATE pg_catalog."C",
    method text NOT NULL,
    location text,
    body bytea NOT NULL
);
ALTER TABLE ONLY public.idempotency_records ALTER COLUMN body SET STORAGE EXTERNAL;
CREATE TABLE public.location_tags (
    workspace_id uuid NOT NULL,
    location_id uuid NOT NULL,
    cell bigint NOT NULL,
    tag text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.locations (
    workspace_id uuid NOT NULL,
    id uuid NOT NULL,
    digest uuid NOT NULL,
    cell bigint NOT NULL,
    created_at timestamp with time zone NOT NULL,
    updated_at timestamp with time zone NOT NULL,
    latitude double precision NOT NULL,
    longitude double precision NOT NULL,
    west double precision NOT NULL,
    south double precision NOT NULL,
    east double precision NOT NULL,
    north double precision NOT NULL,
    radius_meters integer NOT NULL,
    name text NOT NULL,
    name_key text NOT NULL COLLATE pg_catalog."C",
    external_id text COLLATE pg_catalog."C",
    tags text[] NOT NULL,
    metadata text NOT NULL,
    outline text
);
ALTER TABLE ONLY public.locations ALTER COLUMN outline SET STORAGE EXTERNAL;
CREATE TABLE public.notifications (
    workspace_id uuid NOT NULL,
    campaign_id uuid NOT NULL,
    id uuid NOT NULL,
    created_at timestamp with time zone NOT NULL,
    updated_at timestamp with time zone NOT NULL,
    send_at timestamp with time zone,
    cooldown_seconds bigint NOT NULL,
    max_triggers bigint,
    kind text NOT NULL,
    trigger text,
    headline text NOT NULL,
    body text NOT NULL,
    media jsonb,
    cta jsonb,
    survey jsonb
);
CREATE UNLOGGED TABLE public.rate_buckets (
    name text NOT NULL COLLATE pg_catalog."C",
    full_at bigint NOT NULL
);
CREATE TABLE public.request_log_entries (
    workspace_id uuid NOT NULL,
    arrival bigint NOT NULL,
    answered bigint NOT NULL,
    at timestamp with time zone NOT NULL,
    id uuid NOT NULL,
    fingerprint uuid NOT NULL,
    device_id uuid,
    status integer,
    retry_after integer,
    request_mismatch boolean NOT NULL,
    committed boolean NOT NULL,
    safe_to_repeat boolean NOT NULL,
    method text NOT NULL,
    path text NOT NULL,
    query text,
    code text,
    user_agent text,
    idempotency_key text,
    idempotency text,
    fault text,
    request_body text,
    response_body text,
    decisions json
);
CREATE TABLE public.request_logs (
    workspace_id uuid NOT NULL,
    entries bigint DEFAULT 0 NOT NULL,
    floor bigint DEFAULT 0 NOT NULL,
    incomplete boolean DEFAULT false NOT NULL
)
WITH (fillfactor='50');
CREATE TABLE public.secrets (
    name text NOT NULL,
    value text NOT NULL
);
CREATE TABLE public.test_device_codes (
    workspace_id uuid NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    code text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.tokens (
    workspace_id uuid NOT NULL,
    id uuid NOT NULL,
    name text,
    scopes text[] NOT NULL,
    expires_at timestamp with time zone,
    created_at timestamp with time zone NOT NULL
);
CREATE TABLE public.usage (
    workspace_id uuid NOT NULL,
    quota text NOT NULL COLLATE pg_catalog."C",
    used bigint DEFAULT 0 NOT NULL
)
WITH (fillfactor='50');
CREATE TABLE public.workspaces (
    id uuid NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    limits jsonb NOT NULL,
    strict_idempotency boolean NOT NULL,
    protected boolean NOT NULL,
    environment text NOT NULL,
    sdk_key text NOT NULL COLLATE pg_catalog."C",
    auto_approve_devices boolean NOT NULL,
    clock_start timestamp with time zone,
    clock_offset bigint NOT NULL,
    refills bigint[] NOT NULL,
    expires_at timestamp with time zone,
    created_at timestamp with time zone NOT NULL
);
INSERT INTO public._sqlx_migrations VALUES (1, 'workspaces', '2027-01-02 12:56:59.18928+00', true, '\xe8d152fd15ec9cee4785802fbe1fb280853c549b47cd114f701af3a847dfc09df1641a9e2908e54b4664c3ed101ce818', 56295034);
INSERT INTO public._sqlx_migrations VALUES (2, 'idempotency', '2027-01-02 12:56:59.247138+00', true, '\x051bcced2b3defe9485f0c11190c7ee6678426d257c2e8785a36c9fbda8ab500edea1d00c8c62d39b5493d913b32ff37', 6210332);
INSERT INTO public._sqlx_migrations VALUES (3, 'campaigns', '2027-01-02 12:56:59.254237+00', true, '\xf8f0d3fad37ba5de6455a8399b65d4710e119d8916568a86b051788d8fcea883a11553c266794b163d83e3d0549dc46c', 11058884);
INSERT INTO public._sqlx_migrations VALUES (4, 'locations', '2027-01-02 12:56:59.266111+00', true, '\xc27b1ce2a01cd70c57a3a7c2c8656690663f37b58a09a9c78208f369cbf35ef535c01d6ad3a9a6836d83540a951caa2d', 22053543);
INSERT INTO public._sqlx_migrations VALUES (5, 'devices', '2027-01-02 12:56:59.290937+00', true, '\x11c467a649af5ee6867fc3bb556d9feaec94a7db0d54aa4c87e62ff211855dcfca5229379d083c1b922685362f5cbbfa', 28994184);
INSERT INTO public._sqlx_migrations VALUES (6, 'console', '2027-01-02 12:56:59.32109+00', true, '\x610e857cb5092faea0df3d472de5a67d6d04ab10e27b4e4132ea068f13388a1de57c2df81b9f6d6769630987b690ee22', 14920274);
INSERT INTO public.campaigns VALUES ('01a2d679-8b2b-73df-a5d3-44029502c7b4', '01a2d679-8b4c-764e-855b-6c4577bb7233', '2030-06-01 09:00:00.007912+00', '2030-06-01 09:00:00.007912+00', NULL, NULL, 1, false, 'geofence', 'Store welcome', 'store welcome', NULL, '{}', '{stores}', '{}', NULL);
INSERT INTO public.campaigns VALUES ('01a2d679-8b2b-73df-a5d3-44029502c7b4', '01a2d679-8b59-7347-9396-50dd14441e1c', '2030-06-01 09:00:00.007912+00', '2030-06-01 09:00:00.007912+00', NULL, NULL, 1, true, 'geofence', 'Market feedback', 'market feedback', NULL, '{}', '{markets}', '{}', NULL);
INSERT INTO public.campaigns VALUES ('01a2d679-8b2b-73df-a5d3-44029502c7b4', '01a2d679-8b5b-739b-93e3-cbd478b79710', '2030-06-01 09:00:00.007912+00', '2030-06-01 09:00:00.007912+00', NULL, NULL, 1, true, 'push', 'Members'' news', 'members'' news', NULL, '{}', '{}', '{members}', NULL);
INSERT INTO public.campaigns VALUES ('01a2d679-8b2b-73df-a5d3-44029502c7b4', '01a2d679-8bd4-725b-abb5-56460b7f72c6', '2030-06-01 09:00:00.168793+00', '2030-06-01 09:00:00.201731+00', NULL, NULL, 1, false, 'geofence', 'Straße', 'strasse', NULL, '{01a2d679-8bb4-7194-8be1-f532899ebcd3}', '{}', '{}', '{"end": "07:00", "start": "22:00"}');
INSERT INTO public.console_passes VALUES ('\xbdafb2c4d074d1643d158a4dc4e26aefe558a4a60267bdb84169ebfb1aa6f155', '2027-01-09 12:56:59.722625+00');
INSERT INTO public.deliveries VALUES ('01a2d679-8b2b-73df-a5d3-44029502c7b4', '01a2d679-8c05-74fc-8bb4-f3d143ba3fc7', '01a2d679-8bea-7190-bb7a-1d20e0ca97e5', 1, '2030-06-01 09:00:00.229811+00');
INSERT INTO public.device_events VALUES ('01a2d679-8b2b-73df-a5d3-44029502c7b4', '01a2d679-8c05-74fc-8bb4-f3d143ba3fc7', NULL, '2030-06-01 09:00:00+00', '2030-06-01 09:00:00.229811+00', '01a2d679-8c11-743b-8db1-a995d3cfc333', 'geofence.enter', '{"latitude": null, "longitude": null, "location_id": "01a2d679-8bb4-7194-8be1-f532899ebcd3", "accuracy_meters": null}', NULL);
INSERT INTO public.device_events VALUES ('01a2d679-8b2b-73df-a5d3-44029502c7b4', '01a2d679-8c05-74fc-8bb4-f3d143ba3fc7', '01a2d679-8bea-7190-bb7a-1d20e0ca97e5', '2030-06-01 09:00:00+00', '2030-06-01 09:00:00.254116+00', 'e1', 'survey.submitted', '{"answers": [{"value": 4, "question_id": "q"}], "campaign_notification_id": "01a2d679-8bea-7190-bb7a-1d20e0ca97e5"}', '{"q": ["4"]}');
INSERT INTO public.device_events VALUES ('01a2d679-8b2b-73df-a5d3-44029502c7b4', '01a2d679-8c05-74fc-8bb4-f3d143ba3fc7', '01a2d679-8bea-7190-bb7a-1d20e0ca97e5', '2030-06-01 09:00:00+00', '2030-06-01 09:00:00.254116+00', 'e2', 'notification.opened', '{"campaign_notification_id": "01a2d679-8bea-7190-bb7a-1d20e0ca97e5"}', NULL);
INSERT INTO public.devices VALUES ('01a2d679-8b2b-73df-a5d3-44029502c7b4', '01a2d679-8c05-74fc-8bb4-f3d143ba3fc7', '2030-06-01 09:00:00.217242+00', '2030-06-01 09:00:00.217242+00', 1, '\x513e4f6c81caf6d9ab26c33932834e4096a08ba39f0a9f66ff752ac6167ca854', 'released-phone', 'approved', NULL, '{members}', '{"app_id": null, "locale": null, "consent": null, "country": null, "platform": "ios", "timezone": null, "os_version": null, "push_token": null, "app_version": null, "permissions": null, "sdk_version": null, "device_model": null, "manufacturer": null, "correlation_id": null, "push_token_type": null, "apns_environment": null}');
INSERT INTO public.faults VALUES ('01a2d679-8b2b-73df-a5d3-44029502c7b4', '01a2d679-8c44-74fb-9f96-2fc96bc7ce8f', 'error_before', 'DELETE', '/platform/v1/locations/*', 502, NULL, 2, 0, 2, '2030-06-01 09:00:00.280778+00');
INSERT INTO public.given_secrets VALUES ('BUBBL_ADMIN_TOKEN');
INSERT INTO public.idempotency_records VALUES ('01a2d679-8b2b-73df-a5d3-44029502c7b4', '00000000-0000-0000-0000-000000000000', '2030-06-02 09:00:00.138062+00', '27ee6231-1f03-c399-be02-7a9be093af26', 200, 'first import', '/platform/v1/locations/import', 'POST', NULL, '\x7b2264617461223a7b2263726561746564223a312c2275706461746564223a302c22756e6368616e676564223a302c22736b6970706564223a302c2264656c65746564223a302c226472795f72756e223a66616c73652c226c6f636174696f6e5f696473223a5b2230316132643637392d386262342d373139342d386265312d663533323839396562636433225d2c2262626f78223a5b2d322e32352c35332e34372c2d322e32352c35332e34375d2c227761726e696e6773223a5b7b22636f6465223a226e6f745f646f63756d656e7465645f62795f627562626c222c22636f756e74223a332c226d657373616765223a22427562626c20646f6573206e6f7420646f63756d656e742064656661756c745f7261646975732c20746167732c207461626c65732c20736f20746865207265616c2073657276696365206d617920626568617665206f74686572776973652e227d5d2c226572726f7273223a7b7d7d7d');
INSERT INTO public.idempotency_records VALUES ('01a2d679-8b2b-73df-a5d3-44029502c7b4', '00000000-0000-0000-0000-000000000000', '2030-06-02 09:00:00.160511+00', '7924c1aa-8a45-d024-ed23-30b594784e46', 201, 'yards', '/platform/v1/locations', 'POST', '/platform/v1/locations/01a2d679-8bc3-76bc-918f-1a0e260c60f7', '\x7b2264617461223a7b226964223a2230316132643637392d386263332d373662632d393138662d316130653236306336306637222c226e616d65223a2254776f207961726473222c2265787465726e616c5f6964223a6e756c6c2c2267656f6d65747279223a7b2274797065223a224d756c7469506f6c79676f6e222c22636f6f7264696e61746573223a5b5b5b5b2d322e332c35332e355d2c5b2d322e32392c35332e355d2c5b2d322e32392c35332e35315d2c5b2d322e332c35332e355d5d5d2c5b5b5b2d322e32382c35332e355d2c5b2d322e32372c35332e355d2c5b2d322e32372c35332e35315d2c5b2d322e32382c35332e355d5d5d5d7d2c227368617065223a22706f6c79676f6e222c2263656e746572223a7b226c61746974756465223a35332e3530343939393939393939393939352c226c6f6e676974756465223a2d322e3238357d2c227261646975735f6d6574657273223a313133382c2274616773223a5b2273746f726573225d2c226d65746164617461223a7b226e223a312e357d2c22637265617465645f6174223a22323033302d30362d30315430393a30303a30302e3135313031375a222c22757064617465645f6174223a22323033302d30362d30315430393a30303a30302e3135313031375a227d7d');
INSERT INTO public.idempotency_records VALUES ('01a2d679-8b2b-73df-a5d3-44029502c7b4', '00000000-0000-0000-0000-000000000000', '2030-06-02 09:00:00.172226+00', '92652fee-130f-00b8-5d61-d23741aa80bd', 201, 'it''s a \key', '/platform/v1/campaigns', 'POST', '/platform/v1/campaigns/01a2d679-8bd4-725b-abb5-56460b7f72c6', '\x7b2264617461223a7b226964223a2230316132643637392d386264342d373235622d616262352d353634363062376637326336222c226e616d65223a2253747261c39f65222c226465736372697074696f6e223a6e756c6c2c2274797065223a2267656f66656e6365222c227374617274735f6174223a6e756c6c2c22656e64735f6174223a6e756c6c2c226c6f636174696f6e5f696473223a5b2230316132643637392d386262342d373139342d386265312d663533323839396562636433225d2c226c6f636174696f6e5f74616773223a5b5d2c227365676d656e7473223a5b5d2c2271756965745f686f757273223a7b227374617274223a2232323a3030222c22656e64223a2230373a3030227d2c22737461747573223a22706175736564222c226e6f74696669636174696f6e735f636f756e74223a302c22637265617465645f6174223a22323033302d30362d30315430393a30303a30302e3136383739335a222c22757064617465645f6174223a22323033302d30362d30315430393a30303a30302e3136383739335a227d7d');
INSERT INTO public.idempotency_records VALUES ('01a2d679-8b2b-73df-a5d3-44029502c7b4', '00000000-0000-0000-0000-000000000000', '2030-06-02 09:00:00.191092+00', '0f3a7d9d-b83e-5504-5795-38c3c6484157', 201, 'k', '/platform/v1/campaigns/01a2d679-8bd4-725b-abb5-56460b7f72c6/notifications', 'POST', '/platform/v1/campaigns/01a2d679-8bd4-725b-abb5-56460b7f72c6/notifications/01a2d679-8bea-7190-bb7a-1d20e0ca97e5', '\x7b2264617461223a7b226964223a2230316132643637392d386265612d373139302d626237612d316432306530636139376535222c2263616d706169676e5f6964223a2230316132643637392d386264342d373235622d616262352d353634363062376637326336222c22686561646c696e65223a2252617465207573222c22626f6479223a22222c2274797065223a22737572766579222c226d65646961223a6e756c6c2c22637461223a6e756c6c2c22737572766579223a7b227175657374696f6e73223a5b7b226964223a2271222c2274657874223a2253746172733f222c2274797065223a22726174696e67222c227265717569726564223a66616c73652c2263686f69636573223a5b5d7d5d7d2c2274726967676572223a22656e746572222c2273656e645f6174223a6e756c6c2c22636f6f6c646f776e5f7365636f6e6473223a38363430302c226d61785f7472696767657273223a6e756c6c2c22637265617465645f6174223a22323033302d30362d30315430393a30303a30302e3138393238335a222c22757064617465645f6174223a22323033302d30362d30315430393a30303a30302e3138393238335a227d7d');
INSERT INTO public.idempotency_records VALUES ('01a2d679-8b2b-73df-a5d3-44029502c7b4', '00000000-0000-0000-0000-000000000000', '2030-06-02 09:00:00.204982+00', 'dc7048f8-f874-7f56-1349-cde127705c16', 200, 'k', '/platform/v1/campaigns/01a2d679-8bd4-725b-abb5-56460b7f72c6/publish', 'POST', NULL, '\x7b2264617461223a7b226964223a2230316132643637392d386264342d373235622d616262352d353634363062376637326336222c226e616d65223a2253747261c39f65222c226465736372697074696f6e223a6e756c6c2c2274797065223a2267656f66656e6365222c227374617274735f6174223a6e756c6c2c22656e64735f6174223a6e756c6c2c226c6f636174696f6e5f696473223a5b2230316132643637392d386262342d373139342d386265312d663533323839396562636433225d2c226c6f636174696f6e5f74616773223a5b5d2c227365676d656e7473223a5b5d2c2271756965745f686f757273223a7b227374617274223a2232323a3030222c22656e64223a2230373a3030227d2c22737461747573223a22616374697665222c226e6f74696669636174696f6e735f636f756e74223a312c22637265617465645f6174223a22323033302d30362d30315430393a30303a30302e3136383739335a222c22757064617465645f6174223a22323033302d30362d30315430393a30303a30302e3230313733315a227d7d');
INSERT INTO public.idempotency_records VALUES ('01a2d679-8b2b-73df-a5d3-44029502c7b4', '01a2d679-8c05-74fc-8bb4-f3d143ba3fc7', '2030-06-02 09:00:00.242642+00', '22e11395-9e44-3489-2514-e5c0e764475c', 200, 'crossing', '/api/v1/geofence-events', 'POST', NULL, '\x7b2264617461223a7b226e6f74696669636174696f6e73223a5b7b2263616d706169676e5f6e6f74696669636174696f6e5f6964223a2230316132643637392d386265612d373139302d626237612d316432306530636139376535222c226c6f636174696f6e5f6964223a2230316132643637392d386262342d373139342d386265312d663533323839396562636433222c2274797065223a22737572766579222c22686561646c696e65223a2252617465207573222c22626f6479223a22222c226d65646961223a6e756c6c2c22637461223a6e756c6c2c22737572766579223a7b227175657374696f6e73223a5b7b226964223a2271222c2274657874223a2253746172733f222c2274797065223a22726174696e67222c227265717569726564223a66616c73652c2263686f69636573223a5b5d7d5d7d2c2273616e64626f78223a747275657d5d7d7d');
INSERT INTO public.idempotency_records VALUES ('01a2d679-8b2b-73df-a5d3-44029502c7b4', '01a2d679-8c05-74fc-8bb4-f3d143ba3fc7', '2030-06-02 09:00:00.258481+00', '3c4a2bfb-47a3-74cc-619d-fecd4680f911', 202, 'events', '/api/v1/events', 'POST', NULL, '\x7b2264617461223a7b22726573756c7473223a5b7b226964223a226531222c22737461747573223a226163636570746564227d2c7b226964223a226532222c22737461747573223a226163636570746564227d5d7d7d');
INSERT INTO public.location_tags VALUES ('01a2d679-8b2b-73df-a5d3-44029502c7b4', '01a2d679-8b3e-72c4-a8c4-cb011ddcd083', 8484825720705598462, 'stores');
INSERT INTO public.location_tags VALUES ('01a2d679-8b2b-73df-a5d3-44029502c7b4', '01a2d679-8b47-7282-b83f-1ec83ea9135a', 8484825720705599159, 'stores');
INSERT INTO public.location_tags VALUES ('01a2d679-8b2b-73df-a5d3-44029502c7b4', '01a2d679-8b48-705a-91cd-25effdee2cfd', 8484825720705599027, 'stores');
INSERT INTO public.location_tags VALUES ('01a2d679-8b2b-73df-a5d3-44029502c7b4', '01a2d679-8b4b-75e8-b736-99731e940bca', 7943566932677051325, 'markets');
INSERT INTO public.location_tags VALUES ('01a2d679-8b2b-73df-a5d3-44029502c7b4', '01a2d679-8bb4-7194-8be1-f532899ebcd3', 5149226850161083243, 'kiosks');
INSERT INTO public.location_tags VALUES ('01a2d679-8b2b-73df-a5d3-44029502c7b4', '01a2d679-8bc3-76bc-918f-1a0e260c60f7', 8484825789425076738, 'stores');
INSERT INTO public.locations VALUES ('01a2d679-8b2b-73df-a5d3-44029502c7b4', '01a2d679-8b3e-72c4-a8c4-cb011ddcd083', '1c63648e-555f-a475-d1fd-05ce99feca5d', 1647512113624728574, '2030-06-01 09:00:00.007912+00', '2030-06-01 09:00:00.007912+00', 53.4808, -2.2426, -2.244866843202099, 53.479451019454416, -2.240333156797901, 53.48214898054559, 150, 'Demo Coffee Central', 'demo coffee central', 'demo-001', '{stores}', '{}', NULL);
INSERT INTO public.locations VALUES ('01a2d679-8b2b-73df-a5d3-44029502c7b4', '01a2d679-8b47-7282-b83f-1ec83ea9135a', '7bff20a3-8691-2072-5d8b-02555b58397d', 1647512113624729271, '2030-06-01 09:00:00.007912+00', '2030-06-01 09:00:00.007912+00', 53.4774, -2.2309, -2.2331666615584522, 53.47605101945442, -2.228633338441548, 53.47874898054559, 150, 'Demo Coffee Station', 'demo coffee station', 'demo-002', '{stores}', '{}', NULL);
INSERT INTO public.locations VALUES ('01a2d679-8b2b-73df-a5d3-44029502c7b4', '01a2d679-8b48-705a-91cd-25effdee2cfd', '88fb8a28-13fb-ab94-7f83-30afae6d3592', 1647512113624729139, '2030-06-01 09:00:00.007912+00', '2030-06-01 09:00:00.007912+00', 53.4668, -2.2339, -2.2361660954956855, 53.46545101945441, -2.231633904504315, 53.468148980545585, 150, 'Demo Coffee Campus', 'demo coffee campus', 'demo-003', '{stores}', '{}', NULL);
INSERT INTO public.locations VALUES ('01a2d679-8b2b-73df-a5d3-44029502c7b4', '01a2d679-8b4b-75e8-b736-99731e940bca', 'f3d3b97a-aff8-1be8-0300-907be762b3aa', 1647512113624728509, '2030-06-01 09:00:00.007912+00', '2030-06-01 09:00:00.007912+00', 53.47995, -2.2534, -2.256, 53.4782, -2.2508, 53.4817, 211, 'Riverside Market', 'riverside market', 'demo-market', '{markets}', '{}', '{"type":"Polygon","coordinates":[[[-2.256,53.479],[-2.2522,53.4782],[-2.2508,53.4806],[-2.2545,53.4817],[-2.256,53.479]]]}');
INSERT INTO public.locations VALUES ('01a2d679-8b2b-73df-a5d3-44029502c7b4', '01a2d679-8bb4-7194-8be1-f532899ebcd3', 'fa02def3-8aac-8689-3ef2-aba77ffef720', 1647512113624728427, '2030-06-01 09:00:00.129517+00', '2030-06-01 09:00:00.129517+00', 53.47, -2.25, -2.25075542211475, 53.469550339818134, -2.24924457788525, 53.47044966018186, 50, 'Café Kiosk', 'café kiosk', 'k-1', '{kiosks}', '{"floor":"2"}', NULL);
INSERT INTO public.locations VALUES ('01a2d679-8b2b-73df-a5d3-44029502c7b4', '01a2d679-8bc3-76bc-918f-1a0e260c60f7', 'eb49dab3-2d8d-3396-6a69-a9d71dc7c154', 1647512182344206850, '2030-06-01 09:00:00.151017+00', '2030-06-01 09:00:00.151017+00', 53.504999999999995, -2.285, -2.3, 53.5, -2.27, 53.51, 1138, 'Two yards', 'two yards', NULL, '{stores}', '{"n":1.5}', '{"type":"MultiPolygon","coordinates":[[[[-2.3,53.5],[-2.29,53.5],[-2.29,53.51],[-2.3,53.5]]],[[[-2.28,53.5],[-2.27,53.5],[-2.27,53.51],[-2.28,53.5]]]]}');
INSERT INTO public.notifications VALUES ('01a2d679-8b2b-73df-a5d3-44029502c7b4', '01a2d679-8b4c-764e-855b-6c4577bb7233', '01a2d679-8b53-75c0-b0c9-5cab6791a403', '2030-06-01 09:00:00.007912+00', '2030-06-01 09:00:00.007912+00', NULL, 86400, NULL, 'message', 'enter', 'Welcome in', 'Your second coffee is on us today.', NULL, '{"url": "https://example.com/menu", "label": "See the menu"}', NULL);
INSERT INTO public.notifications VALUES ('01a2d679-8b2b-73df-a5d3-44029502c7b4', '01a2d679-8b59-7347-9396-50dd14441e1c', '01a2d679-8b5a-74de-8dd1-1270bea9cfa5', '2030-06-01 09:00:00.007912+00', '2030-06-01 09:00:00.007912+00', NULL, 86400, NULL, 'survey', 'exit', 'How was the market?', '', NULL, NULL, '{"questions": [{"id": "e3132a1f-38d2-4385-b1e9-22a1fc548adc", "text": "Rate your visit", "type": "rating", "choices": [], "required": true}]}');
INSERT INTO public.notifications VALUES ('01a2d679-8b2b-73df-a5d3-44029502c7b4', '01a2d679-8b5b-739b-93e3-cbd478b79710', '01a2d679-8b60-730f-9ea3-476bff491ab9', '2030-06-01 09:00:00.007912+00', '2030-06-01 09:00:00.007912+00', NULL, 86400, NULL, 'message', NULL, 'A new blend is here', '', NULL, NULL, NULL);
INSERT INTO public.notifications VALUES ('01a2d679-8b2b-73df-a5d3-44029502c7b4', '01a2d679-8bd4-725b-abb5-56460b7f72c6', '01a2d679-8bea-7190-bb7a-1d20e0ca97e5', '2030-06-01 09:00:00.189283+00', '2030-06-01 09:00:00.189283+00', NULL, 86400, NULL, 'survey', 'enter', 'Rate us', '', NULL, NULL, '{"questions": [{"id": "q", "text": "Stars?", "type": "rating", "choices": [], "required": false}]}');
INSERT INTO public.rate_buckets VALUES ('01a2d679-8b2b-73df-a5d3-44029502c7b4/imports_per_minute/0', 1798894621558089000);
INSERT INTO public.rate_buckets VALUES ('01a2d679-8b2b-73df-a5d3-44029502c7b4/device_requests_per_minute/0', 1798894619698464000);
INSERT INTO public.rate_buckets VALUES ('53b29d43-01db-7242-0231-a9ec1a68cdd1/device_requests_per_minute/0', 1798894620664378000);
INSERT INTO public.rate_buckets VALUES ('01a2d679-8b2b-73df-a5d3-44029502c7b4/requests_per_minute/0', 1798894621152615000);
INSERT INTO public.request_log_entries VALUES ('01a2d679-8b2b-73df-a5d3-44029502c7b4', 1798894619543443543, 1798894619575996543, '2030-06-01 09:00:00.107818+00', 'a0742cb0-a3ee-463f-9c88-78a977ce893d', '27ee6231-1f03-c399-be02-7a9be093af26', NULL, 200, NULL, false, true, false, 'POST', '/platform/v1/locations/import', 'tags=kiosks&default_radius=50', NULL, 'Python-urllib/3.11', 'first import', 'stored', NULL, 'external_id,name,latitude,longitude,floor
k-1,Café Kiosk,53.47,-2.25,2
', NULL, NULL);
INSERT INTO public.request_log_entries VALUES ('01a2d679-8b2b-73df-a5d3-44029502c7b4', 1798894619580492543, 1798894619600058543, '2030-06-01 09:00:00.144867+00', '04cf3cc2-4ba1-4a34-99a7-8c37a3a87551', '7924c1aa-8a45-d024-ed23-30b594784e46', NULL, 201, NULL, false, true, false, 'POST', '/platform/v1/locations', NULL, NULL, 'Python-urllib/3.11', 'yards', 'stored', NULL, '{"name": "Two yards", "tags": ["stores"], "metadata": {"n": 1.5}, "geometry": {"type": "MultiPolygon", "coordinates": [[[[-2.3, 53.5], [-2.29, 53.5], [-2.29, 53.51], [-2.3, 53.5]]], [[[-2.28, 53.5], [-2.27, 53.5], [-2.27, 53.51], [-2.28, 53.5]]]]}}', NULL, NULL);
INSERT INTO public.request_log_entries VALUES ('01a2d679-8b2b-73df-a5d3-44029502c7b4', 1798894619602400543, 1798894619616312543, '2030-06-01 09:00:00.166775+00', '53aabe23-798e-4ee6-80f7-f109d208fa35', '92652fee-130f-00b8-5d61-d23741aa80bd', NULL, 201, NULL, false, true, false, 'POST', '/platform/v1/campaigns', NULL, NULL, 'Python-urllib/3.11', 'it''s a \key', 'stored', NULL, '{"name": "Stra\u00dfe", "location_ids": ["01a2d679-8bb4-7194-8be1-f532899ebcd3"], "quiet_hours": {"start": "22:00", "end": "07:00"}}', NULL, NULL);
INSERT INTO public.request_log_entries VALUES ('01a2d679-8b2b-73df-a5d3-44029502c7b4', 1798894619619734543, 1798894619632143543, '2030-06-01 09:00:00.184109+00', '508785e0-1d53-4b2d-944f-8a2abd47eda3', '0f3a7d9d-b83e-5504-5795-38c3c6484157', NULL, 201, NULL, false, true, false, 'POST', '/platform/v1/campaigns/01a2d679-8bd4-725b-abb5-56460b7f72c6/notifications', NULL, NULL, 'Python-urllib/3.11', 'k', 'stored', NULL, '{"headline": "Rate us", "type": "survey", "survey": {"questions": [{"id": "q", "text": "Stars?", "type": "rating"}]}}', NULL, NULL);
INSERT INTO public.request_log_entries VALUES ('01a2d679-8b2b-73df-a5d3-44029502c7b4', 1798894619635306543, 1798894619641864543, '2030-06-01 09:00:00.199681+00', 'a380c85c-45f4-4c95-ab9e-0104e3cf2757', 'dc7048f8-f874-7f56-1349-cde127705c16', NULL, 200, NULL, false, true, true, 'POST', '/platform/v1/campaigns/01a2d679-8bd4-725b-abb5-56460b7f72c6/publish', NULL, NULL, 'Python-urllib/3.11', 'k', 'stored', NULL, '{}', NULL, NULL);
INSERT INTO public.request_log_entries VALUES ('01a2d679-8b2b-73df-a5d3-44029502c7b4', 1798894619644018543, 1798894619660111543, '2030-06-01 09:00:00.208393+00', 'a193c3e0-3f0c-4816-8c72-c8f97d95ddb7', '00000000-0000-0000-0000-000000000000', '01a2d679-8c05-74fc-8bb4-f3d143ba3fc7', 201, NULL, false, true, false, 'POST', '/api/v1/installs', NULL, NULL, 'Python-urllib/3.11', NULL, NULL, NULL, '{"api_key":"[hidden]","install_id":"released-phone","platform":"ios","segments":["members"]}', NULL, NULL);
INSERT INTO public.request_log_entries VALUES ('01a2d679-8b2b-73df-a5d3-44029502c7b4', 1798894619662411543, 1798894619684380543, '2030-06-01 09:00:00.226786+00', '6074ced5-df8d-4e6a-b643-be8da6c4b5e2', '22e11395-9e44-3489-2514-e5c0e764475c', '01a2d679-8c05-74fc-8bb4-f3d143ba3fc7', 200, NULL, false, true, false, 'POST', '/api/v1/geofence-events', NULL, NULL, 'Python-urllib/3.11', 'crossing', 'stored', NULL, '{"location_id": "01a2d679-8bb4-7194-8be1-f532899ebcd3", "event": "enter", "occurred_at": "2030-06-01T09:00:00Z"}', NULL, '[{"notification_id":"01a2d679-8bea-7190-bb7a-1d20e0ca97e5","shown":true,"reason":null}]');
INSERT INTO public.request_log_entries VALUES ('01a2d679-8b2b-73df-a5d3-44029502c7b4', 1798894619687905543, 1798894619700334543, '2030-06-01 09:00:00.25228+00', '821f877a-1f08-484b-823b-f1336bf95386', '3c4a2bfb-47a3-74cc-619d-fecd4680f911', '01a2d679-8c05-74fc-8bb4-f3d143ba3fc7', 202, NULL, false, true, false, 'POST', '/api/v1/events', NULL, NULL, 'Python-urllib/3.11', 'events', 'stored', NULL, '{"events": [{"id": "e1", "type": "survey.submitted", "occurred_at": "2030-06-01T09:00:00Z", "data": {"campaign_notification_id": "01a2d679-8bea-7190-bb7a-1d20e0ca97e5", "answers": [{"question_id": "q", "value": 4}]}}, {"id": "e2", "type": "notification.opened", "occurred_at": "2030-06-01T09:00:00Z", "data": {"campaign_notification_id": "01a2d679-8bea-7190-bb7a-1d20e0ca97e5"}}]}', NULL, NULL);
INSERT INTO public.request_log_entries VALUES ('01a2d679-8b2b-73df-a5d3-44029502c7b4', 1798894619734376543, 1798894619739902543, '2030-06-01 09:00:00.298751+00', 'fa1f9208-e3d2-4a53-bdc9-02b0f45d729b', '2ae455ce-5b98-61f3-c76b-3db8c31b5321', NULL, 422, NULL, false, false, false, 'POST', '/platform/v1/campaigns', NULL, 'validation_failed', 'Python-urllib/3.11', NULL, NULL, NULL, '{"name": ""}', '{"message":"name: This field is missing or blank. Send 1 to 255 characters.","code":"validation_failed","request_id":"fa1f9208-e3d2-4a53-bdc9-02b0f45d729b","errors":{"name":["This field is missing or blank. Send 1 to 255 characters."]}}', NULL);
INSERT INTO public.request_log_entries VALUES ('01a2d679-8b2b-73df-a5d3-44029502c7b4', 1798894619742502543, 1798894619748984543, '2030-06-01 09:00:00.306877+00', 'ff189c5f-c10b-4fff-b9bf-344ee57c2e8a', '00000000-0000-0000-0000-000000000000', NULL, 200, NULL, false, false, false, 'GET', '/platform/v1/workspace', NULL, NULL, 'Python-urllib/3.11', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.request_log_entries VALUES ('01a2d679-8b2b-73df-a5d3-44029502c7b4', 1798894619751063543, 1798894619757582543, '2030-06-01 09:00:00.315438+00', '19c2dcb7-62fa-496d-9ecc-cb785e4542bb', '00000000-0000-0000-0000-000000000000', NULL, 200, NULL, false, false, false, 'GET', '/platform/v1/campaigns', NULL, NULL, 'Python-urllib/3.11', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.request_log_entries VALUES ('01a2d679-8b2b-73df-a5d3-44029502c7b4', 1798894619759444543, 1798894619764701543, '2030-06-01 09:00:00.323819+00', 'c0dffa7f-e2d2-4e49-8e68-ff81fac3fae4', '00000000-0000-0000-0000-000000000000', NULL, 200, NULL, false, false, false, 'GET', '/platform/v1/campaigns/01a2d679-8bd4-725b-abb5-56460b7f72c6/notifications', NULL, NULL, 'Python-urllib/3.11', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.request_log_entries VALUES ('01a2d679-8b2b-73df-a5d3-44029502c7b4', 1798894619766587543, 1798894619789378543, '2030-06-01 09:00:00.330962+00', '71ce6c15-8e06-45bf-a80a-ddf82ebf9d89', '00000000-0000-0000-0000-000000000000', NULL, 200, NULL, false, false, false, 'GET', '/platform/v1/campaigns/01a2d679-8bd4-725b-abb5-56460b7f72c6/stats', NULL, NULL, 'Python-urllib/3.11', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.request_log_entries VALUES ('01a2d679-8b2b-73df-a5d3-44029502c7b4', 1798894619793323543, 1798894619796011543, '2030-06-01 09:00:00.357698+00', '95edbeb3-d790-49ec-baba-e1ae1ad4dcfa', '00000000-0000-0000-0000-000000000000', NULL, 200, NULL, false, false, false, 'GET', '/platform/v1/campaigns', 'name=STRASSE', NULL, 'Python-urllib/3.11', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.request_log_entries VALUES ('01a2d679-8b2b-73df-a5d3-44029502c7b4', 1798894619801244543, 1798894619809244543, '2030-06-01 09:00:00.365619+00', '9fc82c10-e4d6-4755-bccf-fae7b425d2fa', '00000000-0000-0000-0000-000000000000', NULL, 200, NULL, false, false, false, 'GET', '/platform/v1/locations', NULL, NULL, 'Python-urllib/3.11', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.request_log_entries VALUES ('01a2d679-8b2b-73df-a5d3-44029502c7b4', 1798894619812287543, 1798894619817613543, '2030-06-01 09:00:00.376662+00', 'dcb31b41-8566-41c0-a887-2f50ce8d5cce', '00000000-0000-0000-0000-000000000000', NULL, 200, NULL, false, false, false, 'GET', '/platform/v1/locations', 'tag=stores&bbox=-2.25,53.47,-2.23,53.49', NULL, 'Python-urllib/3.11', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.request_log_entries VALUES ('01a2d679-8b2b-73df-a5d3-44029502c7b4', 1798894619821257543, 1798894619828239543, '2030-06-01 09:00:00.385632+00', '733acbb9-07ca-48fc-ad09-e8e3d8efeeaa', '00000000-0000-0000-0000-000000000000', NULL, 200, NULL, false, false, false, 'GET', '/platform/v1/locations', 'search=caf', NULL, 'Python-urllib/3.11', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.request_log_entries VALUES ('01a2d679-8b2b-73df-a5d3-44029502c7b4', 1798894619830060543, 1798894619836474543, '2030-06-01 09:00:00.394435+00', '4d9dd4e9-e5a5-40a4-8e1a-7478a6045b4d', '00000000-0000-0000-0000-000000000000', NULL, 200, NULL, false, false, false, 'GET', '/platform/v1/locations/nearby', 'latitude=53.4808&longitude=-2.2426&limit=1', NULL, 'Python-urllib/3.11', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.request_log_entries VALUES ('01a2d679-8b2b-73df-a5d3-44029502c7b4', 1798894619838297543, 1798894619839502543, '2030-06-01 09:00:00.402672+00', '9eb1b437-c5b0-4b0c-941f-41cb7db15c86', '00000000-0000-0000-0000-000000000000', NULL, 200, NULL, false, false, false, 'GET', '/platform/v1/locations/export', NULL, NULL, 'Python-urllib/3.11', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.request_logs VALUES ('01a2d679-8b2b-73df-a5d3-44029502c7b4', 19, 0, false);
INSERT INTO public.secrets VALUES ('jwt_secret', '19b3df07a4eac73e939f7019c7dd3756978c36cd548626b83295d15af6b40781');
INSERT INTO public.test_device_codes VALUES ('01a2d679-8b2b-73df-a5d3-44029502c7b4', '2030-06-02 09:00:00.26979+00', '3PHJT-ZBQWP');
INSERT INTO public.tokens VALUES ('01a2d679-8b2b-73df-a5d3-44029502c7b4', '01a2d679-8b61-7561-84fe-fcc8bb1f8a2d', NULL, '{campaigns:read,campaigns:write,locations:read,locations:write}', NULL, '2030-06-01 09:00:00.007912+00');
INSERT INTO public.tokens VALUES ('01a2d679-8b2b-73df-a5d3-44029502c7b4', '01a2d679-8b7a-76c9-bffb-563edfe8e062', 'reader', '{campaigns:read}', '2030-06-02 09:00:00.078391+00', '2030-06-01 09:00:00.078391+00');
INSERT INTO public.usage VALUES ('01a2d679-8b2b-73df-a5d3-44029502c7b4', 'max_locations', 6);
INSERT INTO public.usage VALUES ('01a2d679-8b2b-73df-a5d3-44029502c7b4', 'max_campaigns', 4);
INSERT INTO public.usage VALUES ('01a2d679-8b2b-73df-a5d3-44029502c7b4', 'max_published_campaigns', 2);
INSERT INTO public.workspaces VALUES ('01a2d679-8b2b-73df-a5d3-44029502c7b4', 'released', '{"max_campaigns": 7, "max_locations": 250000, "imports_per_minute": 30, "requests_per_minute": 600, "max_published_campaigns": 100, "device_requests_per_minute": 120, "max_notifications_per_campaign": 50}', false, false, 'sandbox', 'pk_test_032a02cf1e9b451180c51b2bea47f4cd', true, '2030-06-01 09:00:00+00', 107640180564375, '{0,0,0}', NULL, '2030-06-01 09:00:00+00');
ALTER TABLE ONLY public._sqlx_migrations
    ADD CONSTRAINT _sqlx_migrations_pkey PRIMARY KEY (version);
ALTER TABLE ONLY public.campaigns
    ADD CONSTRAINT campaigns_pkey PRIMARY KEY (workspace_id, id);
ALTER TABLE ONLY public.console_passes
    ADD CONSTRAINT console_passes_pkey PRIMARY KEY (digest);
ALTER TABLE ONLY public.deliveries
    ADD CONSTRAINT deliveries_pkey PRIMARY KEY (workspace_id, device_id, notification_id);
ALTER TABLE ONLY public.device_events
    ADD CONSTRAINT device_events_pkey PRIMARY KEY (workspace_id, device_id, id);
ALTER TABLE ONLY public.devices
    ADD CONSTRAINT devices_pkey PRIMARY KEY (workspace_id, id);
ALTER TABLE ONLY public.faults
    ADD CONSTRAINT faults_pkey PRIMARY KEY (workspace_id, id);
ALTER TABLE ONLY public.given_secrets
    ADD CONSTRAINT given_secrets_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.idempotency_records
    ADD CONSTRAINT idempotency_records_pkey PRIMARY KEY (workspace_id, device_id, key, path);
ALTER TABLE ONLY public.location_tags
    ADD CONSTRAINT location_tags_pkey PRIMARY KEY (workspace_id, tag, location_id);
ALTER TABLE ONLY public.locations
    ADD CONSTRAINT locations_pkey PRIMARY KEY (workspace_id, id);
ALTER TABLE ONLY public.notifications
    ADD CONSTRAINT notifications_pkey PRIMARY KEY (workspace_id, campaign_id, id);
ALTER TABLE ONLY public.rate_buckets
    ADD CONSTRAINT rate_buckets_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.request_logs
    ADD CONSTRAINT request_logs_pkey PRIMARY KEY (workspace_id);
ALTER TABLE ONLY public.secrets
    ADD CONSTRAINT secrets_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.test_device_codes
    ADD CONSTRAINT test_device_codes_pkey PRIMARY KEY (workspace_id, code);
ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_pkey PRIMARY KEY (workspace_id, id);
ALTER TABLE ONLY public.usage
    ADD CONSTRAINT usage_pkey PRIMARY KEY (workspace_id, quota);
ALTER TABLE ONLY public.workspaces
    ADD CONSTRAINT workspace_name UNIQUE (name);
ALTER TABLE ONLY public.workspaces
    ADD CONSTRAINT workspace_sdk_key UNIQUE (sdk_key);
ALTER TABLE ONLY public.workspaces
    ADD CONSTRAINT workspaces_pkey PRIMARY KEY (id);
CREATE UNIQUE INDEX campaign_name ON public.campaigns USING btree (uuid_send(workspace_id), name_key);
CREATE INDEX deliveries_uuid_send_idx ON public.deliveries USING btree (uuid_send(notification_id));
CREATE INDEX device_events_uuid_send_idx ON public.device_events USING btree (uuid_send(notification_id)) WHERE (notification_id IS NOT NULL);
CREATE UNIQUE INDEX devices_uuid_send_install_id_idx ON public.devices USING btree (uuid_send(workspace_id), install_id);
CREATE INDEX idempotency_records_uuid_send_expires_at_idx ON public.idempotency_records USING btree (uuid_send(workspace_id), expires_at);
CREATE UNIQUE INDEX location_external_id ON public.locations USING btree (uuid_send(workspace_id), external_id) WHERE (external_id IS NOT NULL);
CREATE INDEX location_tags_cell_idx ON public.location_tags USING btree (cell);
CREATE INDEX locations_cell_idx ON public.locations USING btree (cell);
CREATE INDEX notifications_uuid_send_idx ON public.notifications USING btree (uuid_send(id));
CREATE INDEX published_campaigns ON public.campaigns USING btree (workspace_id, id) WHERE (NOT paused);
CREATE INDEX request_log_entries_workspace_id_arrival_idx ON public.request_log_entries USING btree (workspace_id, arrival);
CREATE INDEX workspaces_expires_at_idx ON public.workspaces USING btree (expires_at) WHERE (expires_at IS NOT NULL);
ALTER TABLE ONLY public.faults
    ADD CONSTRAINT faults_workspace_id_fkey FOREIGN KEY (workspace_id) REFERENCES public.workspaces(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.notifications
    ADD CONSTRAINT notifications_workspace_id_campaign_id_fkey FOREIGN KEY (workspace_id, campaign_id) REFERENCES public.campaigns(workspace_id, id) ON DELETE CASCADE;
ALTER TABLE ONLY public.request_logs
    ADD CONSTRAINT request_logs_workspace_id_fkey FOREIGN KEY (workspace_id) REFERENCES public.workspaces(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_workspace_id_fkey FOREIGN KEY (workspace_id) REFERENCES public.workspaces(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.usage
    ADD CONSTRAINT usage_workspace_id_fkey FOREIGN KEY (workspace_id) REFERENCES public.workspaces(id) ON DELETE CASCADE;
