// The server speaks to callers of the API. This says the same of the dialog's controls and the file's rows.

/** @param {boolean} isTable */
export function labelsFor(isTable) {
  const source = isTable ? "column" : "property";
  return {
    id_field: `Id ${source}`,
    name_field: `Name ${source}`,
    radius_field: `Radius ${source}`,
    lat_field: "Latitude column",
    lng_field: "Longitude column",
    lat_lng_field: "Column with both",
    default_radius: "Default radius (metres)",
    tags: "Add tags",
    charset: "Encoding",
    on_error: "Skip those with errors",
    delete_missing: "Delete those missing from the file",
    max_deleted: "Most to delete",
  };
}

export const CHARSETS = /** @type {const} */ ([
  ["utf-8", "UTF-8"],
  ["windows-1252", "Windows, Western"],
  ["macintosh", "Mac, Western"],
  ["utf-16le", "UTF-16"],
]);

/** @param {boolean} isTable */
export function wordingFor(isTable) {
  const labels = new Map(Object.entries(labelsFor(isTable)));
  const control = (/** @type {string} */ name) => (labels.has(name) ? `“${labels.get(name)}”` : name);
  const charset = (/** @type {string} */ name) => `“${CHARSETS.find(([one]) => one === name)?.[1] ?? name}”`;

  /** @type {[RegExp, (match: string, ...groups: string[]) => string][]} */
  const changes = [
    [/\badd on_error=skip/g, () => `tick ${control("on_error")}`],
    [/\bon_error=skip/g, () => control("on_error")],
    [/\b(?:add|send) (\w+_\w+)=(.*?)(?=\.(?: |$))/g, (_, name, value) => `set ${control(name)} to ${value}`],
    [/&(lat_field)=/g, (_, name) => ` and ${control(name)} to `],
    [/\bAdd `tags`/g, () => `Fill in ${control("tags")}`],
    [
      /\badd `; charset=([\w-]+)` to Content-Type/g,
      (_, name) => `set ${control("charset")} to ${charset(name)}`,
    ],
    [/`; charset=([\w-]+)`/g, (_, name) => charset(name)],
    [/\bname its encoding in Content-Type/g, () => `choose its ${control("charset")}`],
    // Advice that only a caller can take.
    [/ [A-Z`][^.]*(?:\bcurl |Content-Type)[^.]*\./g, () => ""],
    [/(^|[.,] )([Ss])end /g, (_, before, initial) => `${before}${initial === "S" ? "Use" : "use"} `],
    [/\bThe body\b/g, () => "The file"],
    [/`errors` lists/g, () => "are listed"],
    // A name in straight quotes is the file's own.
    [/(?<!")\b[a-z]+_[a-z_]+\b(?!")/g, (name) => (name === "external_id" ? "id" : control(name))],
    [/\b(?:features|lines)\.\d+(?:\.\w+)*/g, (path) => place(path)],
  ];

  /** @param {string} path Such as `features.0.geometry`, which is the first feature's. */
  function place(path) {
    const [root = "", index, ...part] = path.split(".");
    const row = { features: `Feature ${Number(index) + 1}`, lines: `Line ${index}` }[root];
    if (!row) return labels.get(path) ?? "The file";
    return [row, part.join(" ").replaceAll("_", " ")].filter(Boolean).join(", ");
  }

  return {
    place,
    /** @param {string} text */
    message: (text) => changes.reduce((said, [pattern, change]) => said.replace(pattern, change), text),
  };
}
