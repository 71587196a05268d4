import { h } from "../ui/dom.js";
import { count } from "../ui/format.js";
import { icon } from "../ui/icons.js";
import { region } from "../ui/region.js";

const MOST_SHOWN = 50;

/**
 * The retry audit's verdict, which opens to its findings.
 * @param {import("../shell.js").Context} context
 */
export function auditBar({ api, signal, link }) {
  /** @type {{ evidence: string, audit?: Api.Audit }} */
  let last = { evidence: "" };
  let isOpen = false;

  /** @param {Api.Finding} finding */
  const row = ({ code, message, request_ids }, /** @type {number} */ index) => {
    const links = request_ids.map((id, at) =>
      h(
        "a",
        { href: link("requests", id), "data-key": `${index} ${id}` },
        at === 0 ? "First request" : "Its repeat",
      ),
    );
    return h("li", {}, h("code", {}, code), h("span", {}, message), h("span", { class: "links" }, links));
  };

  return region({
    signal,
    every: 2000,
    // An audit reads the whole log, so it is asked for again only when something has happened.
    async load() {
      const [newest, faults] = await Promise.all([api.requests({ limit: 20 }), api.faults()]);
      const evidence = JSON.stringify([newest.data.map((entry) => entry.id), faults]);
      if (evidence !== last.evidence) last = { evidence, audit: await api.audit() };
      return newest.data.length + faults.length > 0 ? (last.audit?.findings ?? []) : null;
    },
    draw(findings) {
      if (!findings) return null;
      if (findings.length === 0) {
        return h(
          "p",
          { class: "audit good" },
          icon("ok"),
          h("strong", {}, "Retry audit"),
          "No unsafe retries in this log",
        );
      }
      const codes = [...new Set(findings.map((finding) => finding.code))].join(", ");
      const details = h(
        "details",
        { class: "audit warning", open: isOpen, ontoggle: () => void (isOpen = details.open) },
        h(
          "summary",
          { "data-key": "audit" },
          icon("alert"),
          h("strong", {}, `Retry audit: ${count(findings.length, "finding")}`),
          h("span", {}, codes),
          icon("next"),
        ),
        h(
          "ul",
          { tabindex: 0, "aria-label": "Findings" },
          findings.slice(0, MOST_SHOWN).map(row),
          findings.length > MOST_SHOWN && h("li", {}, `And ${findings.length - MOST_SHOWN} more.`),
        ),
      );
      return details;
    },
  }).element;
}
