import { dotted } from "../ui/format.js";

/** @param {Api.Device} device */
export const modelOf = ({ device_model, platform }) => device_model ?? platform ?? "Phone";

/** @param {Api.Device} device */
export const deviceName = (device) => dotted(modelOf(device), device.install_id);
