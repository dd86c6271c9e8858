// The Rust oracle: a call is a reference to a function that an argument list follows.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { CRATE, indexCrate } from './analyzer.mjs';
import { readOccurrences } from './scip.mjs';

/** @typedef {import('./scip.mjs').Occurrence} Occurrence */

/**
 * @param {string} root
 * @param {import('../../lib/manifest.mjs').Corpus} corpus
 * @returns {import('../../generate.mjs').Analysis}
 */
export function analyse(root, { flags = [] }) {
  const { version, index } = indexCrate(root, flags);
  const functions = withText(
    root,
    readOccurrences(index).filter(({ symbol }) => symbol.endsWith('().')),
  );
  const definitions = functions.filter(({ isDefinition, before }) => isDefinition && /\bfn\s+$/.test(before));

  const calls = functions
    .filter(
      ({ isDefinition, before, after }) => !isDefinition && !/\bfn\s+$/.test(before) && /^(::<.*>)?\(/.test(after),
    )
    .filter(({ name }) => /^\w+$/.test(name)) // Operators refer to functions too.
    .map(({ path, line, name, symbol, before }) => {
      const targets = definitions.filter((definition) => definition.symbol === symbol).map(place);
      const isGenerated = targets.length === 0 && symbol.split(' ')[2] === CRATE;
      return { path, line, name, member: /(\.|::)$/.test(before), targets: isGenerated ? null : targets };
    });
  const declarations = definitions.map((definition) => ({ ...place(definition), name: definition.name }));
  return { oracle: version, calls, declarations };
}

/**
 * Adds to each occurrence its text and the rest of its line.
 * @param {string} root
 * @param {Occurrence[]} occurrences
 */
function withText(root, occurrences) {
  /** @type {Record<string, string[]>} */
  const lines = {};
  return occurrences.map((occurrence) => {
    const { path, line, start, end } = occurrence;
    lines[path] ??= readFileSync(join(root, path), 'latin1').split('\n'); // One character a byte.
    const text = lines[path][line - 1];
    return { ...occurrence, before: text.slice(0, start), name: text.slice(start, end), after: text.slice(end) };
  });
}

/** @param {Occurrence} occurrence */
function place({ path, line }) {
  return { path, line };
}
