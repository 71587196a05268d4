/** @type {Record<Api.Reason, string>} */
const REASONS = {
  not_active: "The campaign is not active.",
  trigger: "It waits for the other trigger.",
  segment: "The phone is in none of the campaign's segments.",
  no_consent: "The phone has withdrawn consent.",
  not_approved: "The phone has not been approved.",
  quiet_hours: "It is quiet hours where the phone is.",
  cooldown: "It was shown to this phone too recently.",
  max_triggers: "This phone has had it as often as it may.",
};

/**
 * Why a notification is not shown.
 * @param {Api.Reason} reason
 */
export const reasonText = (reason) => REASONS[reason];
