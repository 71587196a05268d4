import { isId } from "../api/workspace.js";
import { dotted } from "../ui/format.js";

/** @param {Api.Device} device */
export const modelOf = ({ device_model, platform }) => device_model ?? platform ?? "Phone";

/**
 * An SDK's install id is a random UUID, whose start tells it from the others.
 * @param {Api.Device} device
 */
export const deviceName = (device) =>
  dotted(modelOf(device), isId(device.install_id) ? device.install_id.slice(0, 8) : device.install_id);
