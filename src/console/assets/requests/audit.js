import { h } from "../ui/dom.js";
import { count } from "../ui/format.js";
import { icon } from "../ui/icons.js";
import { paged } from "../ui/pager.js";
import { badge } from "../ui/parts.js";
import { region } from "../ui/region.js";

const FINDINGS_A_PAGE = 20;

/**
 * The retry audit's verdict, which opens to its findings. It is always one line, so the list below stays put.
 * @param {import("../shell.js").Context} context
 */
export function auditBar({ api, signal, link }) {
  /** @type {{ evidence: string, audit?: Api.Audit }} */
  let last = { evidence: "" };
  let isOpen = false;

  /** @param {Api.Finding} finding */
  function row({ code, severity, message, request_ids }) {
    const links = request_ids.map((id, at) =>
      h("a", { href: link("requests", id), "data-key": `${code} ${id}` }, linkText(at, request_ids.length)),
    );
    const kind = h(
      "span",
      {},
      badge(severity, severity === "error" ? "bad" : "warning"),
      " ",
      h("code", {}, code),
    );
    return h("li", {}, kind, h("span", {}, message), h("span", { class: "links" }, links));
  }

  /** @param {Api.Finding[]} findings */
  function verdict(findings) {
    const errors = findings.filter(({ severity }) => severity === "error");
    const warnings = findings.filter(({ severity }) => severity !== "error");
    const amounts = [
      errors.length && count(errors.length, "error"),
      warnings.length && count(warnings.length, "warning"),
    ];
    const items = [...errors, ...warnings];
    /** @param {Api.Finding[]} page @param {number} start */
    const draw = (page, start) =>
      h("ul", { tabindex: 0, "aria-label": "Findings", "data-key": `findings ${start}` }, page.map(row));
    const details = h(
      "details",
      {
        class: `audit ${errors.length > 0 ? "bad" : "warning"}`,
        open: isOpen,
        ontoggle: () => void (isOpen = details.open),
      },
      h(
        "summary",
        { "data-key": "audit" },
        icon("alert"),
        h("strong", {}, `Retry audit: ${amounts.filter(Boolean).join(", ")}`),
        h("span", {}, [...new Set(items.map(({ code }) => code))].join(", ")),
        icon("next"),
      ),
      paged({ name: "findings", key: api.id, items, size: FINDINGS_A_PAGE, draw }),
    );
    return details;
  }

  const content = region({
    signal,
    every: 2000,
    // An audit reads the whole log, so it is asked for again only when something has happened.
    async load() {
      const [newest, faults] = await Promise.all([api.requests({ limit: 20 }), api.faults()]);
      const evidence = JSON.stringify([newest.data, faults]);
      const isRunning = last.audit?.findings.some(({ code }) => code === "still_running");
      if (evidence !== last.evidence || isRunning) last = { evidence, audit: await api.audit() };
      return { findings: last.audit?.findings ?? [], isBlank: newest.data.length === 0 };
    },
    draw({ findings, isBlank }) {
      if (findings.length > 0) return verdict(findings);
      const text = isBlank ? "Nothing to judge yet" : "No unsafe retries in this log";
      const title = h("strong", {}, "Retry audit");
      return h(
        "p",
        { class: `audit ${isBlank ? "neutral" : "good"}` },
        icon(isBlank ? "clock" : "ok"),
        title,
        h("span", {}, text),
      );
    },
  });
  return h("div", { class: "audit-place" }, content.element);
}

/** @param {number} index @param {number} total */
function linkText(index, total) {
  if (total === 1) return "The request";
  if (index === 0) return "First request";
  return total === 2 ? "Its repeat" : `Request ${index + 1}`;
}
