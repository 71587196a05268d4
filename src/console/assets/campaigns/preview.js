import { h } from "../ui/dom.js";
import { words } from "../ui/format.js";
import { chips } from "../ui/parts.js";

/** @typedef {{ text: string, type: string, choices: { text: string }[] }} Question */

/**
 * Roughly as a phone shows it. Addresses are only text: nothing here is fetched or followed.
 * @param {Pick<Api.Notification, "headline" | "body" | "media" | "cta"> & { survey: { questions: Question[] } | null }} notification
 */
export function notificationPreview({ headline, body, media, cta, survey }) {
  return h(
    "div",
    { class: "notification" },
    h("strong", {}, headline || "Headline"),
    body && h("p", {}, body),
    media && h("small", {}, `${words(media.type)}: ${media.url}`),
    cta && h("small", {}, h("b", {}, cta.label), ` ${cta.url}`),
    survey?.questions.map(question),
  );
}

/** @param {Question} question */
function question({ text, type, choices }) {
  const answers = choices.map((choice) => choice.text).filter(Boolean);
  return h(
    "div",
    { class: "question" },
    text,
    answers.length > 0 ? chips(answers) : h("small", {}, words(type)),
  );
}
