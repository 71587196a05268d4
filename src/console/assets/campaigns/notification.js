import { h, sized } from "../ui/dom.js";
import { count, dateTime, number, span, words } from "../ui/format.js";
import { figures } from "../ui/parts.js";

const MOST_ANSWERS = 10;

/**
 * Roughly as a phone shows it. Addresses are only text: nothing here is fetched or followed.
 * @param {Pick<Api.Notification, "headline" | "body" | "media" | "cta">} notification
 */
export function notificationPreview({ headline, body, media, cta }) {
  return h(
    "div",
    { class: "notification" },
    h("strong", {}, headline),
    body && h("p", {}, body),
    media && h("small", {}, `${words(media.type)}: ${media.url}`),
    cta && h("small", {}, h("b", {}, cta.label), ` ${cta.url}`),
  );
}

/** @param {Api.Notification} notification @param {Api.NotificationStats | undefined} stats */
export function notificationCard(notification, stats) {
  const { trigger, send_at, cooldown_seconds, max_triggers, survey } = notification;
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
    { class: "notification-card" },
    notificationPreview(notification),
    h("small", {}, rules.filter(Boolean).join(" · ")),
    figures({ Delivered: number(stats?.delivered ?? 0), ...Object.fromEntries(eventFigures) }),
    survey?.questions.map((question) => tally(question, stats?.survey?.[question.id] ?? {})),
  );
}

/** @param {Api.Question} question @param {Record<string, number>} answers */
function tally({ text, choices }, answers) {
  const commonest = Object.entries(answers).sort(([, a], [, b]) => b - a);
  const most = commonest[0]?.[1] ?? 1;
  const bars = commonest.slice(0, MOST_ANSWERS).map(([answer, times]) => {
    const label = choices.find((choice) => choice.id === answer)?.text ?? answer;
    return h(
      "li",
      {},
      h("span", {}, label),
      h("span", { class: "track" }, sized(h("i", { class: "accent" }), { start: 0, length: times / most })),
      h("span", {}, number(times)),
    );
  });
  return h(
    "div",
    { class: "tally" },
    h("h4", {}, text),
    bars.length > 0 ? h("ul", {}, bars) : h("small", {}, "No answers yet."),
    commonest.length > MOST_ANSWERS &&
      h("small", {}, `And ${count(commonest.length - MOST_ANSWERS, "other answer")}.`),
  );
}
