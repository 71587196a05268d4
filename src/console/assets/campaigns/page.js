import { isId, nullIfMissing } from "../api/workspace.js";
import { inWords, searchBox, select } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { count, words } from "../ui/format.js";
import { itemLink, list } from "../ui/list.js";
import { button, pageHeader, placeholder } from "../ui/parts.js";
import { split } from "../ui/split.js";
import { addressView } from "../ui/view.js";
import { campaignDetails, statusBadge } from "./details.js";
import { editCampaign } from "./editor.js";

/** @import { Context } from "../shell.js" */

const PAGE_SIZE = 100;
const STATUSES = ["active", "scheduled", "paused", "ended"];

/** @param {Context} context */
export function campaignsPage(context) {
  const { api, signal, link } = context;
  const view = addressView(
    signal,
    searchBox("Search campaigns", "Name or id"),
    select("status", [["", "Any status"], ...inWords(STATUSES)], { "aria-label": "Status" }),
  );
  const campaigns = list({
    signal,
    name: "Campaigns",
    view,
    every: 2000,
    load: (filter, cursor) => find(api, filter, cursor),
    row: (campaign) =>
      itemLink(campaign.id, link("campaigns", campaign.id), {
        title: campaign.name,
        note: `${words(campaign.type)} · ${count(campaign.notifications_count, "notification")}`,
        end: statusBadge(campaign),
      }),
    empty: (isFiltered) =>
      isFiltered
        ? placeholder("search", "No campaign matches", "Try less of the name, or any status.")
        : placeholder(
            "campaigns",
            "No campaigns yet",
            "Make one with New campaign, or through the Platform API.",
          ),
  });

  const create = () =>
    editCampaign(context, undefined, ({ id }) => {
      location.hash = link("campaigns", id);
      return campaigns.reload();
    });

  return h(
    "div",
    { class: "page full campaigns" },
    pageHeader(
      "Campaigns",
      "Their notifications, and what phones did with them.",
      button("New campaign", create, { style: "primary", icon: "plus" }),
    ),
    split({
      signal,
      filters: view.element,
      list: campaigns.element,
      listAddress: () => link("campaigns"),
      details: (id, lifetime) => campaignDetails({ ...context, signal: lifetime }, id, campaigns.reload),
    }),
  );
}

/**
 * The one with this very name or id comes first.
 * @param {Context["api"]} api
 * @param {import("../ui/view.js").Filter} filter
 * @param {string} [cursor]
 */
async function find(api, { search, status }, cursor) {
  const { data, meta } = await api.campaigns({ search, status, cursor, limit: PAGE_SIZE });
  if (!search) return { data, meta };
  const byId = isId(search) ? await api.campaign(search).catch(nullIfMissing) : null;
  const exact = byId ?? (await api.campaigns({ name: search })).data[0];
  const first = exact && !cursor && (!status || exact.status === status) ? [exact] : [];
  return { data: [...first, ...data.filter(({ id }) => id !== exact?.id)], meta };
}
