import { h } from "../ui/dom.js";
import { count, number, words } from "../ui/format.js";
import { figures, notice } from "../ui/parts.js";

/** @typedef {ReturnType<typeof import("./wording.js").wordingFor>} Wording */

/** @param {Api.ImportReport} report @param {Wording} wording */
export function reportView(
  { created, updated, unchanged, skipped, deleted, dry_run, warnings, errors },
  wording,
) {
  const amounts = Object.entries({ created, updated, unchanged, skipped, deleted });
  // That one warns a client's author about the real service, and the dry run itself sets it off.
  const relevant = warnings.filter(({ code }) => code !== "not_documented_by_bubbl");
  return [
    notice(
      "good",
      dry_run
        ? "Dry run: nothing has changed yet. An import would do this."
        : `Imported ${count(created + updated + unchanged, "location")}.`,
    ),
    figures(Object.fromEntries(amounts.map(([name, amount]) => [words(name), number(amount)]))),
    relevant.map((warning) =>
      notice(
        "warning",
        h("strong", {}, `${words(warning.code)} (${number(warning.count)})`),
        h("div", {}, wording.message(warning.message)),
      ),
    ),
    problemList(errors, wording),
  ];
}

/** @param {import("../api/http.js").ApiError} refusal @param {Wording} wording */
export function refusalView({ message, errors }, wording) {
  const problems = Object.entries(errors);
  const [only] = problems.flatMap(([, messages]) => messages);
  // The message of a refusal may be its first problem over again.
  if (!only || !message.includes(only))
    return [notice("bad", wording.message(message)), problemList(errors, wording)];
  return problems.map(([place, messages]) =>
    notice(
      "bad",
      place !== "body" && h("strong", {}, `${wording.place(place)}: `),
      wording.message(messages.join(" ")),
    ),
  );
}

/** @param {Record<string, string[]>} problems @param {Wording} wording */
function problemList(problems, wording) {
  const row = (/** @type {[string, string[]]} */ [place, messages]) =>
    h("li", {}, h("strong", {}, wording.place(place)), h("span", {}, wording.message(messages.join(" "))));
  const rows = Object.entries(problems).map(row);
  return rows.length > 0 && h("ul", { class: "problems", "aria-label": "Errors" }, rows);
}
