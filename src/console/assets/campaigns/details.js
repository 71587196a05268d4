import { copyable } from "../ui/copy.js";
import { h } from "../ui/dom.js";
import { count, dateTime, words } from "../ui/format.js";
import { badge, button, chips, facts } from "../ui/parts.js";
import { region } from "../ui/region.js";
import { toast } from "../ui/toast.js";
import { notificationCard } from "./notification.js";

/** @type {Record<Api.Campaign["status"], import("../ui/parts.js").Tone>} */
const TONES = { active: "good", scheduled: "accent", paused: "warning", ended: "neutral" };

/** @param {Pick<Api.Campaign, "status">} campaign */
export const statusBadge = ({ status }) => badge(status, TONES[status]);

/**
 * @param {import("../shell.js").Context} context
 * @param {string} id
 * @param {() => Promise<void>} onSwitched
 */
export function campaignDetails({ api, signal }, id, onSwitched) {
  /** @param {"publish" | "pause"} action */
  const switchButton = (action) => {
    const press = async () => {
      const { status } = await api.switchCampaign(id, action);
      toast(`The campaign is ${status}.`);
      await Promise.all([details.refresh(), onSwitched()]);
    };
    return button(
      words(action),
      press,
      action === "publish"
        ? { style: "primary", icon: "play", key: "switch" }
        : { icon: "pause", key: "switch" },
    );
  };

  const details = region({
    signal,
    every: 2000,
    load: () => Promise.all([api.campaign(id), api.notifications(id), api.stats(id)]),
    draw: ([campaign, notifications, stats]) => [
      h(
        "div",
        { class: "heading-row" },
        h("h2", {}, campaign.name),
        switchButton(campaign.status === "paused" ? "publish" : "pause"),
      ),
      campaign.description && h("p", {}, campaign.description),
      campaignFacts(campaign),
      h("h3", {}, count(notifications.length, "notification")),
      notifications.length === 0 && h("p", { class: "muted" }, "Without one, this campaign shows nothing."),
      notifications.map((notification) =>
        notificationCard(
          notification,
          stats.notifications.find((other) => other.id === notification.id),
        ),
      ),
    ],
  });
  return details.element;
}

/** @param {Api.Campaign} campaign */
function campaignFacts(campaign) {
  const { id, type, starts_at, ends_at, location_ids, location_tags, segments, quiet_hours } = campaign;
  const listed = location_ids.length > 0 && `${count(location_ids.length, "location")} by id`;
  const tagged = location_tags.length > 0 && [
    listed ? `${listed}, and those tagged ` : "Locations tagged ",
    chips(location_tags),
  ];
  return facts({
    Status: statusBadge(campaign),
    Type: words(type),
    Covers: type === "geofence" && (tagged || listed || "No location"),
    Audience: segments.length > 0 ? chips(segments) : "Every device",
    Starts: starts_at && dateTime(starts_at),
    Ends: ends_at && dateTime(ends_at),
    "Quiet hours": quiet_hours && `${quiet_hours.start} to ${quiet_hours.end}, where the device is`,
    Id: copyable("the campaign id", id),
  });
}
