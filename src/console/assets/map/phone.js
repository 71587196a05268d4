// What a phone at a point would be shown, and why.

import { notificationPreview } from "../campaigns/notification.js";
import { deviceName } from "../pages/devices.js";
import { h } from "../ui/dom.js";
import { field, input, select } from "../ui/form.js";
import { icon } from "../ui/icons.js";
import { badge, button, chips } from "../ui/parts.js";
import { region } from "../ui/region.js";
import { reasonText } from "./reasons.js";

/** @import { Context } from "../shell.js" */

const MOST_DEVICES = 200;

/** @param {Context} context @param {L.Map} map @param {(isOpen: boolean) => void} onToggle */
export function phonePanel(context, map, onToggle) {
  const { api, signal } = context;
  const marker = L.marker([0, 0], {
    icon: L.divIcon({ className: "phone-marker", iconSize: [28, 28], html: h("span", {}, icon("devices")) }),
    keyboard: false,
    interactive: false,
  });
  const device = select("device_id", [["", "A new phone"]]);
  const trigger = select("trigger", [
    ["enter", "Enters"],
    ["exit", "Leaves"],
  ]);
  const segments = input("segments", { placeholder: "None" });
  const timezone = select(
    "timezone",
    [...new Set(["UTC", ...Intl.supportedValuesOf("timeZone")])].map((name) => [name, name]),
  );
  timezone.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const newPhoneFields = h(
    "div",
    { class: "field-row" },
    field("Segments", segments),
    field("Time zone", timezone),
  );
  const coordinates = h("small");

  const verdicts = region({
    signal,
    every: 3000,
    async load() {
      if (!map.hasLayer(marker)) return null;
      const { lat, lng } = marker.getLatLng().wrap();
      const phone = { device_id: device.value, segments: segments.value, timezone: timezone.value };
      return api.preview({ latitude: lat, longitude: lng, trigger: trigger.value, ...phone });
    },
    draw: (locations) => locations && locationVerdicts(context, locations),
  });
  const onChange = () => {
    newPhoneFields.hidden = device.value !== "";
    void verdicts.refresh();
  };

  const close = () => {
    marker.remove();
    element.hidden = true;
    onToggle(false);
    map.getContainer().focus({ preventScroll: true });
  };
  const element = h(
    "section",
    { class: "phone", "aria-label": "A phone here", hidden: true, tabindex: -1, oninput: onChange },
    h(
      "div",
      { class: "heading-row" },
      h("div", {}, h("h2", {}, "A phone here"), coordinates),
      button("", close, { style: "quiet", icon: "close", name: "Take the phone away" }),
    ),
    h("div", { class: "field-row" }, field("Phone", device), field("When it", trigger)),
    newPhoneFields,
    h("div", { class: "stack", "aria-live": "polite" }, verdicts.element),
  );
  element.onkeydown = (event) => (event.key === "Escape" ? close() : undefined);

  async function offerDevices() {
    const known = new Set([...device.options].map((option) => option.value));
    const newest = (await api.devices()).slice(-MOST_DEVICES).filter(({ id }) => !known.has(id));
    device.append(...newest.map((other) => h("option", { value: other.id }, deviceName(other))));
  }

  /** @param {L.LatLng} position */
  function placeAt(position) {
    const wasInList = document.activeElement !== map.getContainer();
    // If this fails, so does the preview, which says why.
    if (element.hidden) offerDevices().catch(() => undefined);
    marker.setLatLng([Math.max(-90, Math.min(90, position.lat)), position.lng]).addTo(map);
    coordinates.textContent = `${position.lat.toFixed(5)}, ${position.wrap().lng.toFixed(5)}`;
    element.hidden = false;
    onToggle(true);
    if (wasInList) element.focus({ preventScroll: true });
    // On a narrow screen the answer is under the map, out of sight.
    void verdicts.refresh().then(() => element.scrollIntoView({ block: "nearest" }));
  }

  return { element, placeAt };
}

/** @param {Context} context @param {Api.PhonePreview} locations */
function locationVerdicts({ link }, locations) {
  if (locations.length === 0)
    return [
      h("h3", {}, "Nothing would be shown"),
      h("p", { class: "muted" }, "This point is inside no location."),
    ];

  /** @param {Api.Verdict} verdict @param {string} locationId */
  const row = ({ campaign, notification, reason }, locationId) =>
    h(
      "li",
      { class: reason ? "verdict withheld" : "verdict" },
      h(
        "div",
        { class: "heading-row" },
        h(
          "a",
          { href: link("campaigns", campaign.id), "data-key": locationId + notification.id },
          campaign.name,
        ),
        badge(reason ? "not shown" : "shown", reason ? "neutral" : "good"),
      ),
      notificationPreview(notification),
      reason &&
        h("p", {}, reason === "not_active" ? `The campaign is ${campaign.status}.` : reasonText(reason)),
    );

  return locations.map(({ id, name, tags, verdicts }) => [
    h("h3", {}, `Inside ${name} `, chips(tags)),
    verdicts.length > 0
      ? h(
          "ul",
          { class: "stack" },
          verdicts
            .toSorted((a, b) => Number(Boolean(a.reason)) - Number(Boolean(b.reason)))
            .map((verdict) => row(verdict, id)),
        )
      : h("p", { class: "muted" }, "No campaign with a notification covers this location."),
  ]);
}
