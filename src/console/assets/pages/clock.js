import { h } from "../ui/dom.js";
import { field, form, input } from "../ui/form.js";
import { dateTime, span } from "../ui/format.js";
import { button, card } from "../ui/parts.js";
import { region } from "../ui/region.js";

const STEPS = { "+1 minute": 60, "+1 hour": 3600, "+1 day": 86_400, "+1 week": 604_800 };

/** @param {import("../shell.js").Context} context */
export function clockCard({ api, signal }) {
  const face = region({
    signal,
    every: 500,
    load: () =>
      api.clock().then(({ now, offset_seconds }) => ({ now: dateTime(now), offset: offset_seconds })),
    draw: ({ now, offset }) =>
      h(
        "p",
        { class: "clock-face" },
        h("time", {}, now),
        h(
          "small",
          {},
          offset ? `${span(Math.abs(offset))} ${offset > 0 ? "ahead of" : "behind"} real time` : "Real time",
          ` · ${Intl.DateTimeFormat().resolvedOptions().timeZone}`,
        ),
      ),
  });
  const steps = Object.entries(STEPS).map(([label, seconds]) =>
    button(label, () => api.moveClock({ advance_seconds: seconds }).then(face.refresh)),
  );
  const target = input("now", { type: "datetime-local", required: true });
  return card(
    "Clock",
    "It drives key and token expiry, schedules and cooldowns. Only a reset turns it back.",
    face.element,
    h("div", { class: "actions" }, steps),
    form({
      fields: field("Or move it to", target),
      label: "Move the clock",
      style: "",
      submit: () => api.moveClock({ now: new Date(target.value).toISOString() }).then(face.refresh),
    }),
  );
}
