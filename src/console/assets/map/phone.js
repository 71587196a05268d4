// A phone on the map, and the panel that tells of it.

import { select } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { field, fieldRow } from "../ui/form.js";
import { icon } from "../ui/icons.js";
import { button, notice } from "../ui/parts.js";
import { region } from "../ui/region.js";
import { phoneChooser } from "./phone-chooser.js";
import { locationVerdicts } from "./verdicts.js";
import { walkPanel } from "./walk.js";

/**
 * @param {import("../shell.js").Context} context
 * @param {L.Map} map
 * @param {{ onToggle: (isOpen: boolean) => void, onPlacesChanged: () => Promise<unknown> }} listeners
 */
export function phonePanel(context, map, { onToggle, onPlacesChanged }) {
  const { api, signal } = context;
  const marker = L.marker([0, 0], {
    icon: L.divIcon({ className: "phone-marker", iconSize: [28, 28], html: h("span", {}, icon("devices")) }),
    keyboard: false,
    interactive: false,
  });
  const phone = phoneChooser(context);
  const trigger = select("trigger", [
    ["enter", "Enters"],
    ["exit", "Leaves"],
  ]);
  const coordinates = h("small");

  const verdicts = region({
    signal,
    every: 3000,
    async load() {
      if (!map.hasLayer(marker)) return null;
      const { lat, lng } = marker.getLatLng().wrap();
      const at = { latitude: lat, longitude: lng };
      const [locations, { device_config }] = await Promise.all([
        api.preview({ ...at, trigger: trigger.value, ...phone.read() }),
        api.settings(),
      ]);
      return { at, locations, isSdkOn: device_config.enabled };
    },
    draw: (found, refresh) =>
      found && [
        !found.isSdkOn &&
          notice(
            "warning",
            "This workspace's device_config turns the SDK off, so a real phone asks for none of this.",
          ),
        locationVerdicts(context, found.at, found.locations, () =>
          Promise.all([refresh(), onPlacesChanged()]),
        ).flat(),
      ],
  });

  const walk = walkPanel(context, map, {
    device: phone.installed,
    onArrived: moveTo,
    onStopped: showStanding,
  });
  const walkButton = button("Walk from here", startWalk, { icon: "path" });
  const answer = h("div", { class: "stack", "aria-live": "polite" }, verdicts.element);
  const standing = h("div", { class: "stack" }, fieldRow(field("When it", trigger), walkButton), answer);
  const element = h(
    "section",
    { class: "phone", "aria-label": "A phone here", hidden: true, tabindex: -1 },
    h(
      "div",
      { class: "heading-row" },
      h("div", {}, h("h2", {}, "A phone here"), coordinates),
      button("", close, { style: "quiet", icon: "close", name: "Take the phone away" }),
    ),
    phone.element,
    standing,
    walk.element,
  );
  element.oninput = () => void verdicts.refresh();
  element.onkeydown = (event) => (event.key === "Escape" ? close() : undefined);

  function startWalk() {
    standing.hidden = true;
    walk.start(marker.getLatLng());
    map.getContainer().focus();
  }

  function showStanding() {
    standing.hidden = false;
    void verdicts.refresh();
    walkButton.focus();
  }

  function close() {
    marker.remove();
    walk.stop();
    element.hidden = true;
    onToggle(false);
    map.getContainer().focus({ preventScroll: true });
  }

  /** @param {L.LatLng} position */
  function moveTo(position) {
    marker.setLatLng(position).addTo(map);
    coordinates.textContent = `${position.lat.toFixed(5)}, ${position.wrap().lng.toFixed(5)}`;
  }

  /** @param {L.LatLng} position */
  function placeAt(position) {
    if (standing.hidden) return walk.extend(position);
    const wasInList = document.activeElement !== map.getContainer();
    if (element.hidden) phone.refresh();
    moveTo(position);
    element.hidden = false;
    onToggle(true);
    if (wasInList) element.focus({ preventScroll: true });
    // On a narrow screen the answer is under the map, out of sight.
    void verdicts.refresh().then(() => element.scrollIntoView({ block: "nearest" }));
  }

  return { element, placeAt };
}
