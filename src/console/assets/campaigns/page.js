import { h } from "../ui/dom.js";
import { searchBox, select } from "../ui/form.js";
import { count, words } from "../ui/format.js";
import { pageHeader, placeholder } from "../ui/parts.js";
import { region } from "../ui/region.js";
import { split } from "../ui/split.js";
import { campaignDetails, statusBadge } from "./details.js";

const PAGE_SIZE = 1000;
const STATUSES = ["active", "scheduled", "paused", "ended"];

/** @param {import("../shell.js").Context} context */
export function campaignsPage(context) {
  const { api, signal, link } = context;
  const search = searchBox("Search campaigns", "Part of a name");
  const status = select(
    "status",
    [["", "Any status"], ...STATUSES.map((name) => /** @type {[string, string]} */ ([name, words(name)]))],
    { "aria-label": "Status" },
  );

  /** @param {Api.Campaign} campaign */
  const row = (campaign) =>
    h(
      "a",
      {
        class: "row item",
        href: link("campaigns", campaign.id),
        "data-key": campaign.id,
        "data-items": campaign.id,
      },
      h("strong", {}, campaign.name),
      h("small", {}, `${words(campaign.type)} · ${count(campaign.notifications_count, "notification")}`),
      h("span", { class: "end" }, statusBadge(campaign)),
    );

  const list = region({
    signal,
    every: 2000,
    async load() {
      const filter = { search: search.value.trim(), status: status.value };
      return {
        ...(await api.campaigns({ ...filter, limit: PAGE_SIZE })),
        isFiltered: Boolean(filter.search || filter.status),
      };
    },
    draw({ data, meta, isFiltered }) {
      const more =
        meta.next_cursor && h("p", { class: "muted pager" }, "There are more. Search for the others.");
      if (data.length > 0)
        return [
          h(
            "ul",
            { class: "rows", "aria-label": "Campaigns" },
            data.map((campaign) => h("li", {}, row(campaign))),
          ),
          more,
        ];
      if (isFiltered)
        return placeholder("search", "No campaign matches", "Try less of the name, or any status.");
      const advice = "Those that a client creates through the Platform API appear here.";
      return placeholder(
        "campaigns",
        "No campaigns yet",
        advice,
        h("a", { class: "button primary", href: link("connect") }, "Get a curl line"),
      );
    },
  });

  return h(
    "div",
    { class: "page full campaigns" },
    pageHeader("Campaigns", "Their notifications, and what phones did with them."),
    split({
      signal,
      list: [
        h("search", { class: "filters", oninput: () => void list.refresh() }, search, status),
        list.element,
      ],
      listAddress: link("campaigns"),
      details: (id, lifetime) => campaignDetails({ ...context, signal: lifetime }, id, list.refresh),
    }),
  );
}
