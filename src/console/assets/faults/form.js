import { checkbox, input, numberIn, numberInput, options, select, textIn } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { field, fieldRow, form } from "../ui/form.js";
import { toast } from "../ui/toast.js";
import { KINDS, RETRY_AFTER, faultName } from "./kinds.js";

/** @param {import("../shell.js").Context} context @param {() => Promise<void>} onArmed */
export function faultForm({ api, server }, onArmed) {
  const effect = effectFields();
  const reach = reachFields(server.routes);
  return form({
    fields: [effect.fields, reach.fields],
    label: "Arm fault",
    async submit() {
      toast(`Armed: ${faultName(await api.arm({ ...effect.read(), ...reach.read() }))}.`);
      await onArmed();
    },
  });
}

/** What goes wrong. Only the fields that the chosen kind takes are shown, and read. */
function effectFields() {
  const kinds = Object.entries(KINDS).map(([name, kind], index) => ({
    ...kind,
    radio: h("input", { type: "radio", name: "kind", value: name, checked: index === 0, onchange: showKind }),
  }));
  const wait = numberInput("seconds", null);
  const status = select("status", [], { onchange: showError });
  const retryAfter = numberInput("seconds", null);
  const format = select(
    "html",
    [
      ["", "JSON"],
      ["html", "A proxy's HTML"],
    ],
    { onchange: showError },
  );
  const code = input("code", { placeholder: "The usual one" });
  const waitField = fieldRow(field("Seconds", wait));
  const retryAfterField = field("Retry-After", retryAfter);
  const codeField = field("Error code", code);
  const errorFields = fieldRow(field("Status", status), field("Body", format), codeField, retryAfterField);
  const chosen = () => kinds.find(({ radio }) => radio.checked);

  function showKind() {
    const { statuses = [], seconds } = chosen() ?? {};
    status.replaceChildren(...options(statuses.map((one) => [String(one), String(one)])));
    errorFields.hidden = statuses.length === 0;
    waitField.hidden = !seconds;
    wait.value = String(seconds ?? "");
    showError();
  }

  function showError() {
    retryAfterField.hidden = !(status.value in RETRY_AFTER);
    retryAfter.placeholder = String(RETRY_AFTER[status.value] ?? "");
    codeField.hidden = format.value === "html";
  }

  function read() {
    const kind = chosen()?.radio.value;
    if (errorFields.hidden) return { kind, seconds: numberIn(wait) };
    return {
      kind,
      status: numberIn(status),
      html: format.value === "html",
      code: codeField.hidden ? null : textIn(code),
      seconds: retryAfterField.hidden ? null : numberIn(retryAfter),
    };
  }

  showKind();
  const choices = kinds.map(({ radio, title, effect }) =>
    h("label", { class: "choice" }, radio, h("strong", {}, title), h("small", {}, effect)),
  );
  const kindField = h("fieldset", { class: "choices" }, h("legend", {}, "What goes wrong"), choices);
  return { fields: [kindField, waitField, errorFields], read };
}

/**
 * Which requests it applies to.
 * @param {Api.Server["routes"]} routes
 */
function reachFields(routes) {
  const lines = routes.map(({ method, path }) => `${method} ${path.replace(/\{\w+\}/g, "*")}`);
  const route = select("path", [
    ["", "Any request"],
    ...lines.map((line) => /** @type {const} */ ([line, line])),
  ]);
  const times = numberInput("times", 1, "Until disarmed");
  const skip = numberInput("skip", 0);
  const probability = input("probability", {
    type: "number",
    step: "any",
    min: 0,
    max: 100,
    placeholder: "100",
  });
  const seed = numberInput("seed", null, "Random");
  const eachChange = checkbox("each_change", false);

  // As in the API, these two last until they are disarmed, unless a number of times is given.
  const suggestTimes = () => {
    if (!times.dataset.isTyped) times.value = eachChange.checked || probability.value ? "" : "1";
  };
  times.oninput = () => (times.dataset.isTyped = "true");
  eachChange.oninput = suggestTimes;
  probability.oninput = suggestTimes;

  function read() {
    const [method, path] = route.value ? route.value.split(" ") : [];
    const percent = numberIn(probability);
    return {
      method,
      path,
      times: numberIn(times),
      skip: numberIn(skip),
      probability: percent && percent / 100,
      seed: numberIn(seed),
      each_change: eachChange.checked,
    };
  }

  const fields = [
    field("For which requests", route),
    field("Only the first attempt of each change", eachChange, "Reads and retries pass."),
    fieldRow(
      field("Times", times),
      field("Skip first", skip),
      field("Chance (%)", probability),
      field("Seed", seed),
    ),
  ];
  return { fields, read };
}
