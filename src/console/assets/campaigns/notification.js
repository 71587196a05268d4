import { h, sized } from "../ui/dom.js";
import { count, dateTime, dotted, number, span, words } from "../ui/format.js";
import { paged } from "../ui/pager.js";
import { figures } from "../ui/parts.js";
import { notificationPreview } from "./preview.js";

const ANSWERS_A_PAGE = 10;

/**
 * @param {Api.Notification} notification
 * @param {Api.NotificationStats | undefined} stats
 * @param {Node[]} actions
 */
export function notificationCard(notification, stats, actions) {
  const { id, trigger, send_at, cooldown_seconds, max_triggers, survey } = notification;
  const rules = trigger
    ? [
        `On ${trigger}`,
        cooldown_seconds ? `cooldown ${span(cooldown_seconds)}` : "no cooldown",
        max_triggers && `at most ${count(max_triggers, "time")}`,
      ]
    : [send_at ? `Sent from ${dateTime(send_at)}` : "Sent once the campaign is active"];
  const events = Object.entries({ "notification.opened": 0, "notification.dismissed": 0, ...stats?.events });
  const eventFigures = events.map(
    ([type, times]) =>
      /** @type {const} */ ([
        words(type.replace("notification.", "").replace(".", " ").replace("cta", "CTA")),
        number(times),
      ]),
  );
  return h(
    "article",
    { class: "notification-card", "aria-label": notification.headline },
    // Its questions follow, each with its answers.
    notificationPreview({ ...notification, survey: null }),
    h(
      "div",
      { class: "heading-row" },
      h("small", {}, dotted(...rules)),
      h("div", { class: "actions" }, actions),
    ),
    figures({ Delivered: number(stats?.delivered ?? 0), ...Object.fromEntries(eventFigures) }),
    survey?.questions.map((question) => tally(id, question, stats?.survey?.[question.id] ?? {})),
  );
}

/** @param {string} notificationId @param {Api.Question} question @param {Record<string, number>} answers */
function tally(notificationId, { id, text, choices }, answers) {
  const commonest = Object.entries(answers).sort(([, a], [, b]) => b - a);
  const most = commonest[0]?.[1] || 1;
  const bar = (/** @type {[string, number]} */ [answer, times]) =>
    h(
      "li",
      {},
      h("span", {}, choices.find((choice) => choice.id === answer)?.text ?? answer),
      h("span", { class: "track" }, sized(h("i", { class: "accent" }), { start: 0, length: times / most })),
      h("span", {}, number(times)),
    );
  const bars = paged({
    name: "answers",
    key: notificationId + id,
    items: commonest,
    size: ANSWERS_A_PAGE,
    draw: (page) => h("ul", {}, page.map(bar)),
  });
  return h(
    "div",
    { class: "tally" },
    h("h4", {}, text),
    commonest.length > 0 ? bars : h("small", {}, "No answers yet."),
  );
}
