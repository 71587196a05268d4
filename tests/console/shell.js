import { execFile } from "node:child_process";
import { promisify } from "node:util";

/**
 * What a pasted line prints.
 * @param {string} line
 * @param {Record<string, string>} [variables]
 */
export async function shell(line, variables) {
  const env = { PATH: process.env.PATH, ...variables };
  return (await promisify(execFile)("bash", ["-c", line], { env })).stdout;
}
