import { momentIn, momentInput } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { field, form } from "../ui/form.js";
import { dateTime, span } from "../ui/format.js";
import { button, card } from "../ui/parts.js";
import { region } from "../ui/region.js";
import { toast } from "../ui/toast.js";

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
  /** @param {Parameters<typeof api.moveClock>[0]} change */
  async function move(change) {
    toast(`Moved the clock to ${dateTime((await api.moveClock(change)).now)}.`);
    await face.refresh();
  }
  const steps = Object.entries(STEPS).map(([label, seconds]) =>
    button(label, () => move({ advance_seconds: seconds })),
  );
  const target = momentInput("now");
  target.required = true;
  return card(
    "Clock",
    "It drives key and token expiry, schedules and cooldowns. Only a reset turns it back.",
    face.element,
    h("div", { class: "actions" }, steps),
    form({
      fields: field("Or move it to", target),
      label: "Move the clock",
      style: "",
      submit: () => move({ now: momentIn(target) }),
    }),
  );
}
