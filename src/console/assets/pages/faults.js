import { h } from "../ui/dom.js";
import { field, form, input, numberIn, select } from "../ui/form.js";
import { number } from "../ui/format.js";
import { button, card, pageHeader } from "../ui/parts.js";
import { region } from "../ui/region.js";
import { toast } from "../ui/toast.js";
import { clockCard } from "./clock.js";

/** @import { Context } from "../shell.js" */

/**
 * @type {Record<Api.Fault["kind"], { title: string, effect: string, statuses?: number[], seconds?: number }>}
 */
const KINDS = {
  drop_response: { title: "Drop the answer", effect: "The work commits, then the connection closes." },
  drop_request: { title: "Drop the request", effect: "The connection closes, and nothing is done." },
  cut_response: { title: "Cut the answer", effect: "The work commits, and half of the body arrives." },
  delay_response: {
    title: "Delay the answer",
    effect: "The work commits, and the answer comes late.",
    seconds: 5,
  },
  hold: { title: "Hold the key", effect: "The work starts late. Retries wait, then get a 409.", seconds: 15 },
  error_after: {
    title: "Fail after the work",
    effect: "The work commits, but the client gets an error.",
    statuses: [503, 500, 502, 504],
  },
  error_before: {
    title: "Fail before the work",
    effect: "The client gets an error, and nothing is done.",
    statuses: [503, 429, 500, 502, 504],
  },
};

/** @param {Context} context */
export function faultsPage(context) {
  const { api, signal } = context;
  const armed = region({
    signal,
    every: 1000,
    load: api.faults,
    draw: (faults, refresh) =>
      faults.length
        ? h(
            "ul",
            { class: "armed" },
            faults.map((fault) => armedFault(fault, () => api.disarm(fault.id).then(refresh))),
          )
        : h("p", { class: "muted" }, "None. Requests are answered as usual."),
  });
  return h(
    "div",
    { class: "page" },
    pageHeader("Faults and clock", "Break the next requests on purpose, or let time pass."),
    h(
      "div",
      { class: "columns" },
      card(
        "Arm a fault",
        "A request takes the oldest fault that matches it.",
        faultForm(context, armed.refresh),
      ),
      h("div", { class: "stack" }, card("Armed faults", "", armed.element), clockCard(context)),
    ),
  );
}

/** @param {Api.Fault} fault @param {() => Promise<void>} disarm */
function armedFault({ id, kind, method, path, status, seconds, skip, remaining }, disarm) {
  const terms = [
    status && `Status ${status}`,
    seconds && `${seconds} s`,
    remaining === null ? "Until disarmed" : `${number(remaining)} to go`,
    skip > 0 && `after ${number(skip)} pass`,
  ];
  return h(
    "li",
    {},
    h(
      "div",
      {},
      h("strong", {}, KINDS[kind].title),
      h("code", {}, [method, path ?? (method ? "to any path" : "Any request")].filter(Boolean).join(" ")),
      h("small", {}, terms.filter(Boolean).join(" · ")),
    ),
    button("Disarm", disarm, { key: id }),
  );
}

/** @param {Context} context @param {() => Promise<void>} onArmed */
function faultForm({ api, server }, onArmed) {
  const kinds = Object.entries(KINDS).map(([name, kind], index) => ({
    ...kind,
    radio: h("input", {
      type: "radio",
      name: "kind",
      value: name,
      checked: index === 0,
      onchange: () => showKind(),
    }),
  }));
  const routes = server.routes.map(({ method, path }) => `${method} ${path.replace(/\{\w+\}/g, "*")}`);
  const route = select("path", [
    ["", "Any request"],
    ...routes.map((line) => /** @type {[string, string]} */ ([line, line])),
  ]);
  const status = select("status", []);
  const seconds = input("seconds", { type: "number", step: "any" });
  const [times, skip] = [
    input("times", { type: "number", value: 1 }),
    input("skip", { type: "number", value: 0 }),
  ];
  const [statusField, secondsField] = [field("Status", status), field("Seconds", seconds)];

  const chosen = () => kinds.find(({ radio }) => radio.checked);
  function showKind() {
    const kind = chosen();
    status.replaceChildren(...(kind?.statuses ?? []).map((code) => h("option", {}, String(code))));
    statusField.hidden = !kind?.statuses;
    secondsField.hidden = !kind?.statuses && !kind?.seconds;
    seconds.value = String(kind?.seconds ?? "");
    secondsField.querySelector("label")?.replaceChildren(kind?.statuses ? "Retry-After" : "Seconds");
    seconds.placeholder = kind?.statuses ? "1" : "";
  }
  showKind();

  const choices = kinds.map(({ radio, title, effect }) =>
    h("label", { class: "choice" }, radio, h("strong", {}, title), h("small", {}, effect)),
  );
  return form({
    fields: [
      h("fieldset", { class: "choices" }, h("legend", {}, "What goes wrong"), choices),
      field("For which requests", route),
      h(
        "div",
        { class: "field-row" },
        field("Times", times),
        field("Skip first", skip),
        statusField,
        secondsField,
      ),
    ],
    label: "Arm fault",
    async submit() {
      const [method, path] = route.value ? route.value.split(" ") : [];
      const amounts = {
        status: numberIn(status),
        seconds: numberIn(seconds),
        times: numberIn(times),
        skip: numberIn(skip),
      };
      await api.arm({ kind: chosen()?.radio.value, method, path, ...amounts });
      toast("The fault is armed.");
      await onArmed();
    },
  });
}
