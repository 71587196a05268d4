// From what was clicked or chosen to the point that was meant.

/** @import { WorkspaceApi } from "../api/workspace.js" */

/** A location no larger than this is a dot, and a click this near it is meant for it. */
const REACH_PIXELS = 8;

/** @param {WorkspaceApi} api @param {L.Map} map @param {L.LatLng} clicked */
export async function pointMeant(api, map, clicked) {
  const beside = map.unproject(map.project(clicked).add([REACH_PIXELS, 0]));
  const latitude = Math.max(-90, Math.min(90, clicked.lat));
  const query = { latitude, longitude: clicked.wrap().lng, within_meters: clicked.distanceTo(beside) };
  const meant = await api.pointMeant(query);
  // The map repeats the world, and the point belongs in the copy that was clicked.
  return L.latLng(meant.latitude, meant.longitude + 360 * Math.round((clicked.lng - meant.longitude) / 360));
}

/**
 * Brings a location into view, and returns a point inside it, which a polygon's centre need not be.
 * @param {WorkspaceApi} api @param {L.Map} map @param {Api.FoundLocation} location
 */
export async function visit(api, map, { id, center, radius_meters }) {
  const { latitude, longitude } = await api.pointInside(id);
  map.fitBounds(L.latLng(center.latitude, center.longitude).toBounds(radius_meters * 6), { maxZoom: 17 });
  return L.latLng(latitude, longitude);
}
