import { input, numberIn, numberInput, textIn } from "../ui/controls.js";
import { ask, confirmLoss } from "../ui/dialog.js";
import { field, fieldRow, watchEdits } from "../ui/form.js";
import { muted } from "../ui/parts.js";
import { tagField } from "../ui/tag-field.js";
import { toast } from "../ui/toast.js";

/** @import { Context } from "../shell.js" */

/**
 * @param {Context} context
 * @param {Partial<Api.Location> & Pick<Api.Location, "center">} location Without an id, it adds a circle there.
 * @param {() => Promise<unknown>} onSaved
 */
export function editLocation({ api, signal }, location, onSaved) {
  const name = input("name", { value: location.name, required: true });
  const externalId = input("external_id", { value: location.external_id ?? "", placeholder: "None" });
  const known = { signal, find: api.findTags };
  const tags = tagField("Tags", "tags", location.tags ?? [], "Campaigns choose locations by these.", known);
  const circle = location.shape === "polygon" ? undefined : circleFields(location);
  const read = () => ({
    name: name.value,
    external_id: textIn(externalId),
    tags: tags.read(),
    ...circle?.read(),
  });
  const values = location.id ? watchEdits(read) : read;

  ask(signal, location.id ? "Edit the location" : "New location", {
    fields: [
      field("Name", name),
      field("External id", externalId, "An import finds the location by it."),
      tags.element,
      circle?.fields ?? muted("To change a polygon's outline, import it again with the same external id."),
    ],
    label: location.id ? "Save" : "Add",
    async submit() {
      /** @type {Api.Location} */
      const saved = await api.save("locations", location.id, values());
      toast(`Saved “${saved.name}”.`);
      await onSaved();
    },
  });
}

/** @param {{ center: Api.Position, radius_meters?: number }} location */
function circleFields({ center, radius_meters }) {
  /** @param {string} name @param {number} value @param {number} most */
  const degrees = (name, value, most) =>
    input(name, { type: "number", step: "any", required: true, min: -most, max: most, value });
  const latitude = degrees("geometry", center.latitude, 90);
  const longitude = degrees("longitude", center.longitude, 180);
  const radius = numberInput("radius_meters", radius_meters, "100");
  return {
    fields: fieldRow(
      field("Latitude", latitude),
      field("Longitude", longitude),
      field("Radius (metres)", radius),
    ),
    read: () => ({
      geometry: { type: "Point", coordinates: [numberIn(longitude), numberIn(latitude)] },
      radius_meters: numberIn(radius),
    }),
  };
}

/** @param {Context} context @param {Pick<Api.Location, "id" | "name">} location @param {() => Promise<unknown>} onDeleted */
export function deleteLocation({ api, signal }, { id, name }, onDeleted) {
  const question = {
    label: "Delete the location",
    subject: name,
    consequence: "It leaves every campaign that covers it.",
  };
  confirmLoss(signal, question, async () => {
    await api.remove("locations", id);
    toast(`Deleted “${name}”.`);
    await onDeleted();
  });
}
