// Reads the call edges of an export.
import { open } from 'node:fs/promises';
import { placeKey, siteKey } from './truth.mjs';

/**
 * @typedef {object} Edge
 * @property {import('./truth.mjs').Named} site
 * @property {import('./truth.mjs').Place} target
 * @property {string} confidence
 */

const KINDS = ['calls', 'instantiates'];
const STRONGEST_FIRST = ['exact', 'inferred', 'possible'];

/**
 * An edge that the export repeats counts once, at its strongest confidence.
 * @param {string} file JSON Lines.
 * @returns {Promise<Edge[]>}
 */
export async function readEdges(file) {
  /** @type {Map<string, Edge>} */
  const edges = new Map();
  let number = 0;
  for await (const line of (await open(file)).readLines()) {
    const edge = parseEdge(line, `${file}:${++number}`);
    if (!edge) continue;
    const key = `${siteKey(edge.site)} ${placeKey(edge.target)}`;
    const earlier = edges.get(key);
    if (!earlier || rank(edge) < rank(earlier)) edges.set(key, edge);
  }
  if (edges.size === 0) throw new Error(`${file} holds no "calls" or "instantiates" edge: nothing to score`);
  return [...edges.values()];
}

/**
 * @param {string} line
 * @param {string} where For error messages.
 * @returns {Edge | undefined} Nothing for a line that is not scored.
 */
function parseEdge(line, where) {
  if (line.trim() === '') return undefined;
  let row;
  try {
    row = JSON.parse(line);
  } catch {
    throw new Error(`${where}: not JSON`);
  }
  if (row?.type !== 'edge' || !KINDS.includes(row.kind) || row.via === 'dispatch') return undefined;

  const { name, site, target, confidence } = row;
  if (typeof name !== 'string' || !isPlace(site) || !isPlace(target) || !STRONGEST_FIRST.includes(confidence)) {
    throw new Error(
      `${where}: a call edge needs name, site {path, line}, target {path, line} and confidence ${STRONGEST_FIRST.join('|')}`,
    );
  }
  return {
    site: { path: site.path, line: site.line, name },
    target: { path: target.path, line: target.line },
    confidence,
  };
}

/** @param {any} value */
function isPlace(value) {
  return typeof value?.path === 'string' && Number.isInteger(value.line);
}

/** @param {Edge} edge */
function rank(edge) {
  return STRONGEST_FIRST.indexOf(edge.confidence);
}
