// Inputs, and the values in them. Each is named as the API names its value.

import { h } from "./dom.js";
import { words } from "./format.js";

/** @import { Attributes } from "./dom.js" */
/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Control */
/** @typedef {readonly [value: string, label: string]} Choice */

/** @param {string} name @param {Attributes} [attributes] */
export const input = (name, attributes) =>
  h("input", { name, autocomplete: "off", spellcheck: "false", ...attributes });

/** @param {string} name @param {number | null | undefined} value @param {string} [placeholder] */
export const numberInput = (name, value, placeholder) =>
  input(name, { type: "number", step: "any", value: value ?? "", placeholder });

/** @param {string} name @param {string | null | undefined} text */
export const textArea = (name, text) => h("textarea", { name, rows: 2 }, text);

/** @param {string} label @param {string} placeholder */
export const searchBox = (label, placeholder) =>
  input("search", { type: "search", placeholder, "aria-label": label });

/** @param {string} name @param {boolean} checked */
export const checkbox = (name, checked) => h("input", { type: "checkbox", name, checked });

/** @param {string} name @param {Choice[]} choices @param {Attributes & { value?: string }} [attributes] */
export function select(name, choices, { value, ...attributes } = {}) {
  return h("select", { name, ...attributes }, options(choices, value));
}

/** @param {Choice[]} choices @param {string} [chosen] */
export const options = (choices, chosen) =>
  choices.map(([value, label]) => h("option", { value, selected: value === chosen }, label));

/**
 * The API's own values, in words.
 * @param {readonly string[]} values
 * @returns {Choice[]}
 */
export const inWords = (values) => values.map((value) => [value, words(value)]);

/**
 * In the browser's time zone.
 * @param {string} name
 * @param {string | null} [moment]
 */
export function momentInput(name, moment) {
  const control = input(name, { type: "datetime-local", step: 1, max: "9999-12-31T23:59:59" });
  showMoment(control, moment ?? "");
  return control;
}

/** @param {Control} control @param {string} moment */
export function showMoment(control, moment) {
  const date = new Date(moment);
  const local = new Date(date.getTime() - date.getTimezoneOffset() * 60_000);
  control.value = Number.isNaN(local.getTime()) ? "" : local.toISOString().slice(0, 19);
}

// In each of these, blank gives null.

/** @param {Control} control */
export const momentIn = (control) => (control.value === "" ? null : new Date(control.value).toISOString());

/** @param {Control} control */
export const numberIn = (control) => (control.value === "" ? null : Number(control.value));

/** @param {Control} control */
export const textIn = (control) => control.value.trim() || null;
