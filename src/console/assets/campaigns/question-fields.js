import { inWords, input, select } from "../ui/controls.js";
import { field, fieldRow } from "../ui/form.js";
import { repeater } from "../ui/repeater.js";

/** @type {Api.Question["type"][]} */
const QUESTION_TYPES = [
  "open_ended",
  "single_choice",
  "multiple_choice",
  "rating",
  "boolean",
  "number",
  "slider",
];

/**
 * A question and a choice keep their ids, under which their answers are counted.
 * @param {Api.Question} [stored]
 */
export function questionFields(stored) {
  const text = input("text", { value: stored?.text, required: true });
  const type = select("type", inWords(QUESTION_TYPES), { value: stored?.type });
  const need = select(
    "required",
    [
      ["", "Optional"],
      ["yes", "Required"],
    ],
    { value: stored?.required ? "yes" : "" },
  );
  const choices = repeater(
    "choice",
    stored?.choices.length ? stored.choices : [undefined, undefined],
    choiceFields,
  );
  const showType = () => void (choices.element.hidden = !type.value.endsWith("_choice"));
  type.oninput = showType;
  showType();
  return {
    fields: [
      field("Question", text),
      fieldRow(field("Kind of answer", type), field("An answer is", need)),
      choices.element,
    ],
    read(/** @type {string} */ path) {
      text.name = `${path}.text`;
      type.name = `${path}.choices`;
      return {
        id: stored?.id,
        text: text.value,
        type: /** @type {Api.Question["type"]} */ (type.value),
        required: need.value === "yes",
        choices: choices.element.hidden ? [] : choices.read(`${path}.choices`),
      };
    },
  };
}

/** @param {Api.Question["choices"][number]} [stored] */
function choiceFields(stored) {
  const text = input("text", { value: stored?.text });
  return {
    fields: field("Choice", text),
    read(/** @type {string} */ path) {
      text.name = `${path}.text`;
      return { id: stored?.id, text: text.value };
    },
  };
}
