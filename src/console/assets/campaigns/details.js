import { copyable } from "../ui/copy.js";
import { confirmLoss } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { count, dateTime, words } from "../ui/format.js";
import { badge, button, chips, editAndDelete, facts, muted } from "../ui/parts.js";
import { region } from "../ui/region.js";
import { toast } from "../ui/toast.js";
import { editCampaign } from "./editor.js";
import { editNotification } from "./notification-editor.js";
import { notificationCard } from "./notification.js";

/** @import { Context } from "../shell.js" */

/** @type {Record<Api.Campaign["status"], import("../ui/parts.js").Tone>} */
const TONES = { active: "good", scheduled: "accent", paused: "warning", ended: "neutral" };

/** @param {Pick<Api.Campaign, "status">} campaign */
export const statusBadge = ({ status }) => badge(status, TONES[status]);

/** @param {Context} context @param {string} id @param {() => Promise<void>} reloadList */
export function campaignDetails(context, id, reloadList) {
  const { api, signal } = context;
  return region({
    signal,
    every: 2000,
    load: () => Promise.all([api.campaign(id), api.notifications(id), api.stats(id)]),
    draw([campaign, notifications, stats], refresh) {
      const onChanged = () => Promise.all([refresh(), reloadList()]);
      const add = () => editNotification(context, campaign, undefined, onChanged);
      const cards = notifications.map((notification) =>
        notificationCard(
          notification,
          stats.notifications.find((other) => other.id === notification.id),
          notificationActions(context, campaign, notification, onChanged),
        ),
      );
      return [
        h("h2", {}, campaign.name),
        h("div", { class: "actions" }, campaignActions(context, campaign, onChanged)),
        campaign.description && h("p", {}, campaign.description),
        campaignFacts(campaign),
        h(
          "div",
          { class: "heading-row" },
          h("h3", {}, count(notifications.length, "notification")),
          button("Add a notification", add, { icon: "plus", key: "add" }),
        ),
        cards.length > 0 ? cards : muted("Without one, this campaign shows nothing."),
      ];
    },
  }).element;
}

/**
 * Publish and Pause each have a place of their own, so that neither turns into the other.
 * @param {Context} context @param {Api.Campaign} campaign @param {() => Promise<unknown>} onChanged
 */
function campaignActions(context, campaign, onChanged) {
  const { api, signal, link } = context;
  const isPaused = campaign.status === "paused";
  /** @param {"publish" | "pause"} action */
  const switchTo = (action) => async () => {
    const { name, status } = await api.switchCampaign(campaign.id, action);
    toast(`“${name}” is ${status}.`);
    await onChanged();
  };
  const consequence = "Its notifications and their statistics go with it.";
  const remove = () =>
    confirmLoss(signal, { label: "Delete the campaign", subject: campaign.name, consequence }, async () => {
      await api.remove("campaigns", campaign.id);
      toast(`Deleted “${campaign.name}”.`);
      location.hash = link("campaigns");
      await onChanged();
    });
  return [
    button("Publish", switchTo("publish"), {
      style: "primary",
      icon: "play",
      key: "publish",
      isOff: !isPaused,
    }),
    button("Pause", switchTo("pause"), { icon: "pause", key: "pause", isOff: isPaused }),
    button("Edit", () => editCampaign(context, campaign, onChanged), { icon: "edit", key: "edit" }),
    button("Delete", remove, { style: "risky", icon: "trash", key: "delete" }),
  ];
}

/**
 * @param {Context} context
 * @param {Api.Campaign} campaign
 * @param {Api.Notification} notification
 * @param {() => Promise<unknown>} onChanged
 */
function notificationActions(context, campaign, notification, onChanged) {
  const { id, headline } = notification;
  const question = {
    label: "Delete the notification",
    subject: headline,
    consequence: "Its statistics go with it.",
  };
  const edit = () => editNotification(context, campaign, notification, onChanged);
  const remove = () =>
    confirmLoss(context.signal, question, async () => {
      await context.api.remove(`campaigns/${campaign.id}/notifications`, id);
      toast(`Deleted “${headline}” from “${campaign.name}”.`);
      await onChanged();
    });
  return editAndDelete(id, headline, edit, remove);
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
