import { pageOf } from "../api/http.js";
import { h } from "../ui/dom.js";
import { list } from "../ui/list.js";
import { button, card, muted, pageHeader } from "../ui/parts.js";
import { toast } from "../ui/toast.js";
import { addressView } from "../ui/view.js";
import { clockCard } from "./clock.js";
import { faultForm } from "./form.js";
import { KINDS, faultName, targetOf, termsOf } from "./kinds.js";

/** @param {import("../shell.js").Context} context */
export function faultsPage(context) {
  const { api, signal } = context;

  /** @param {Api.Fault} fault @param {boolean} isGone */
  function row(fault, isGone) {
    async function disarm() {
      await api.disarm(fault.id);
      toast(`Disarmed: ${faultName(fault)}.`);
      await armed.refresh();
    }
    const description = [
      h("strong", {}, KINDS[fault.kind].title),
      h("code", {}, targetOf(fault)),
      h("small", {}, isGone ? "Disarmed, or used up" : termsOf(fault)),
    ];
    return h(
      "div",
      { class: "armed" },
      h("div", {}, description),
      button("Disarm", disarm, { key: fault.id, isOff: isGone }),
    );
  }

  /** @type {ReturnType<typeof list<Api.Fault>>} */
  const armed = list({
    signal,
    name: "Faults",
    view: addressView(signal),
    every: 1000,
    load: async (_, cursor) => pageOf(await api.faults(), cursor, 20),
    row,
    empty: () => muted("None. Requests are answered as usual."),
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
        faultForm(context, armed.reload),
      ),
      // The list is last, so that nothing moves as it grows and shrinks.
      h("div", { class: "stack" }, clockCard(context), card("Armed faults", "", armed.element)),
    ),
  );
}
