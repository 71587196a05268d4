// The shapes that the pages read. Most come from openapi.yaml, so a change to the API that would break
// the console fails its type check (tests/console/run).

import type { components } from "#openapi";

type Schemas = components["schemas"];

declare global {
  namespace Api {
    type Audit = Schemas["Audit"];
    type Campaign = Schemas["Campaign"];
    type CampaignStats = Schemas["CampaignStats"];
    type Clock = Schemas["Clock"];
    type Crossing = Schemas["EdgeCrossing"];
    type CurrentWorkspace = Schemas["CurrentWorkspace"];
    type Decision = Schemas["Decision"];
    type Device = Schemas["Device"];
    type EventType = Schemas["EventType"];
    type Failure = Schemas["Error"];
    type Fault = Schemas["Fault"];
    type Finding = Schemas["Finding"];
    type ImportFields = Schemas["ImportFields"];
    type ImportReport = Schemas["ImportReport"];
    type Location = Schemas["Location"];
    type LogEntry = Schemas["LogEntry"];
    type MoveOutcome = Schemas["MoveOutcome"];
    type NewToken = Schemas["CreatedToken"];
    type NewWorkspace = Schemas["CreatedWorkspace"];
    type Notification = Schemas["Notification"];
    type NotificationStats = Schemas["NotificationStats"];
    type Question = Schemas["Question"];
    type Reason = Schemas["DecisionReason"];
    type ReportedEvent = Schemas["ReportedEvent"];
    type Scope = Schemas["Scope"];
    type SnapshotReport = Schemas["SnapshotReport"];
    type Token = Schemas["Token"];
    type Usage = Schemas["Usage"];
    type Workspace = Schemas["Workspace"];

    type Page<T> = { data: T[]; meta: { next_cursor: string | null } };

    // From mod.rs, map.rs, phone.rs and search.rs.
    type Server = { version: string; public_url: string | null; tile_url: string | null; routes: { method: string; path: string }[] };
    type Point = [longitude: number, latitude: number];
    type Position = Location["center"];
    type MapVersion = { locations: number; digest: string };
    type Tag = { tag: string; locations: number };
    type FoundLocation = Pick<Location, "id" | "name" | "external_id" | "tags" | "shape" | "center" | "radius_meters">;
    type Place = [...Point, radiusMeters: number, polygonId: string | null];
    type Outline =
      | { type: "Point"; coordinates: Point }
      | { type: "Polygon"; coordinates: Point[][] }
      | { type: "MultiPolygon"; coordinates: Point[][][] };
    type Verdict = { campaign: Pick<Campaign, "id" | "name" | "status">; notification: Notification; reason: Reason | null };
    type PhonePreview = (Pick<Location, "id" | "name" | "tags"> & { verdicts: Verdict[] })[];
  }
}
