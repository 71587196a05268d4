import {
  inWords,
  input,
  momentIn,
  momentInput,
  numberIn,
  numberInput,
  select,
  textArea,
  textIn,
} from "../ui/controls.js";
import { ask } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { field, fieldRow, watchEdits } from "../ui/form.js";
import { repeater } from "../ui/repeater.js";
import { toast } from "../ui/toast.js";
import { notificationPreview } from "./preview.js";
import { questionFields } from "./question-fields.js";

/** @typedef {NonNullable<Api.Notification["media"]>} Media */

/** @type {Media["type"][]} */
const MEDIA_TYPES = ["image", "video", "audio", "youtube", "application", "text", "file"];

/**
 * @param {import("../shell.js").Context} context
 * @param {Api.Campaign} campaign
 * @param {Api.Notification | undefined} notification Without one, it adds one.
 * @param {() => Promise<unknown>} onSaved
 */
export function editNotification({ api, signal }, campaign, notification, onSaved) {
  const content = contentFields(notification);
  const timing = campaign.type === "push" ? pushFields(notification) : geofenceFields(notification);
  const questions = repeater("question", notification?.survey?.questions ?? [], questionFields);

  function read() {
    const asked = questions.read("survey.questions");
    const survey = asked.length > 0 ? { questions: asked } : null;
    return { ...content.read(), ...timing.read(), type: survey ? "survey" : "message", survey };
  }
  const values = notification ? watchEdits(read) : read;
  const preview = h("div", { role: "group", "aria-label": "Preview" });
  const showPreview = () => fill(preview, notificationPreview(read()));
  showPreview();

  const survey = h("fieldset", {}, h("legend", {}, "Survey"), questions.element);
  const dialog = ask(signal, notification ? "Edit the notification" : "New notification", {
    fields: h(
      "div",
      { class: "with-preview", oninput: showPreview },
      h("div", { class: "stack" }, content.fields, timing.fields, survey),
      h("div", { class: "preview" }, h("h3", {}, "Roughly as a phone shows it"), preview),
    ),
    label: notification ? "Save" : "Add",
    async submit() {
      /** @type {Api.Notification} */
      const saved = await api.save(`campaigns/${campaign.id}/notifications`, notification?.id, values());
      toast(`Saved “${saved.headline}” in “${campaign.name}”.`);
      await onSaved();
    },
  });
  dialog.classList.add("widest");
}

/** @param {Api.Notification} [stored] */
function contentFields(stored) {
  const headline = input("headline", { value: stored?.headline, required: true });
  const body = textArea("body", stored?.body);
  const mediaType = select("media.type", inWords(MEDIA_TYPES), { value: stored?.media?.type });
  const mediaUrl = input("media.url", { value: stored?.media?.url, placeholder: "None" });
  const label = input("cta.label", { value: stored?.cta?.label, placeholder: "None" });
  const link = input("cta.url", { value: stored?.cta?.url, placeholder: "myapp://offers" });

  function media() {
    const url = textIn(mediaUrl);
    // A thumbnail and a MIME type describe the file that they came with.
    const extras = url === stored?.media?.url && stored.media;
    return url ? { ...extras, type: /** @type {Media["type"]} */ (mediaType.value), url } : null;
  }

  return {
    fields: [
      field("Headline", headline),
      field("Body", body),
      fieldRow(field("Media address", mediaUrl), field("Media type", mediaType)),
      fieldRow(field("Button label", label), field("Button link", link)),
    ],
    read: () => ({
      headline: headline.value,
      body: body.value,
      media: media(),
      cta: textIn(label) || textIn(link) ? { label: label.value, url: link.value } : null,
    }),
  };
}

/** @param {Api.Notification} [stored] */
function geofenceFields(stored) {
  const trigger = select(
    "trigger",
    [
      ["enter", "Enters"],
      ["exit", "Leaves"],
    ],
    { value: stored?.trigger ?? "enter" },
  );
  const cooldown = numberInput("cooldown_seconds", stored?.cooldown_seconds, "86400, a day");
  const most = numberInput("max_triggers", stored?.max_triggers, "No limit");
  return {
    fields: fieldRow(
      field("When a phone", trigger),
      field("Cooldown (seconds)", cooldown),
      field("Most times a phone", most),
    ),
    read: () => ({
      trigger: trigger.value,
      cooldown_seconds: numberIn(cooldown),
      max_triggers: numberIn(most),
    }),
  };
}

/** @param {Api.Notification} [stored] */
function pushFields(stored) {
  const sendAt = momentInput("send_at", stored?.send_at);
  return {
    fields: field("Send at", sendAt, "If blank, once the campaign is active."),
    read: () => ({ send_at: momentIn(sendAt) }),
  };
}
