import { deviceName } from "../devices/name.js";
import { input, options, select } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { field, fieldRow } from "../ui/form.js";

const MOST_OFFERED = 50;

/**
 * Which phone is on the map: an installed one, or a new one with these segments and time zone.
 * @param {import("../shell.js").Context} context
 */
export function phoneChooser({ api }) {
  const newPhone = h("option", { value: "" }, "A new phone");
  const device = h("select", { name: "device_id" }, newPhone);
  const search = input("search", { type: "search", placeholder: "Code or id" });
  const segments = input("segments", { placeholder: "None" });
  const ownZone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const zones = [...new Set(["UTC", ownZone, ...Intl.supportedValuesOf("timeZone")])];
  const timezone = select(
    "timezone",
    zones.map((name) => [name, name]),
    { value: ownZone },
  );
  const newPhoneFields = fieldRow(field("Segments", segments), field("Time zone", timezone));
  const element = h(
    "div",
    { class: "stack" },
    fieldRow(field("Phone", device), field("Find one", search)),
    newPhoneFields,
  );
  let latest = 0;

  /** @param {string} id */
  function choose(id) {
    device.value = id;
    device.dispatchEvent(new Event("input", { bubbles: true }));
  }

  /** A search chooses its best match. */
  async function offer() {
    const turn = ++latest;
    const { data, meta } = await api.findDevices({ search: search.value.trim(), limit: MOST_OFFERED });
    if (turn !== latest) return;
    const chosen = search.value.trim() ? data[0]?.id : device.value;
    const kept = [...device.options].find(
      ({ value }) => value && value === chosen && !data.some(({ id }) => id === value),
    );
    const more = meta.next_cursor && h("option", { disabled: true }, "Use Find one for the others");
    fill(device, newPhone, kept, options(data.map((one) => [one.id, deviceName(one)])), more);
    choose(chosen ?? "");
  }

  // If the list cannot be loaded, neither can the preview, which says why.
  const offerQuietly = () => void offer().catch(() => undefined);
  search.oninput = offerQuietly;
  device.oninput = () => (newPhoneFields.hidden = device.value !== "");
  return {
    element,
    refresh: offerQuietly,
    /** Installs the new phone, if that is the one. */
    installed: async () => {
      if (!device.value) {
        const phone = { device_model: "Virtual phone", timezone: timezone.value };
        const installed = await api.install({
          ...phone,
          segments: segments.value
            .split(",")
            .map((name) => name.trim())
            .filter(Boolean),
        });
        newPhone.after(...options([[installed.id, deviceName(installed)]]));
        choose(installed.id);
      }
      return { id: device.value, name: device.selectedOptions[0]?.text ?? "" };
    },
    read: () => ({ device_id: device.value, segments: segments.value, timezone: timezone.value }),
  };
}
