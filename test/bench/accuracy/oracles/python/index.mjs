// The Python oracle: syntax.py finds the calls and pyright says where each callee is declared.
import { join, relative } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { runForJson } from '../../lib/run.mjs';
import { PYRIGHT, startPyright } from './pyright.mjs';

/** @typedef {import('../../lib/truth.mjs').Place} Place */
/** @typedef {[line: number, character: number]} Position */

/**
 * @typedef {object} Binding
 * @property {'function' | 'class' | 'alias' | 'value'} kind
 * @property {number} line
 * @property {string} name Of a function or class.
 * @property {Position} original What an alias is bound to.
 * @property {Position[]} bases Of a class.
 * @property {{ name: string, line: number }[]} constructors Of a class.
 */

/**
 * @typedef {object} Outline
 * @property {{ name: string, position: Position, member: boolean }[]} calls
 * @property {Record<string, Binding>} bindings By position. Locals and parameters are not listed.
 */

/** @typedef {Binding & { path: string }} Declaration */

/**
 * @param {string} root
 * @param {import('../../lib/manifest.mjs').Corpus} corpus
 * @returns {Promise<import('../../generate.mjs').Analysis>}
 */
export async function analyse(root, corpus) {
  /** @type {Record<string, Outline>} */
  const outlines = runForJson('python3', [fileURLToPath(new URL('syntax.py', import.meta.url)), root]);
  const server = await startPyright(root, corpus);
  const resolver = new Resolver(root, outlines, server);
  const calls = [];
  const declarations = [];
  try {
    for (const [index, [path, outline]] of Object.entries(outlines).entries()) {
      const sampled = index % (corpus.sampleEvery ?? 1) === 0 ? outline.calls : [];
      const resolving = sampled.map(async ({ name, position, member }) => {
        return { path, line: position[0] + 1, name, member, ...(await resolver.callee(path, position)) };
      });
      calls.push(...(await Promise.all(resolving)));
      for (const { kind, line, name } of Object.values(outline.bindings)) {
        if (kind === 'function' || kind === 'class') declarations.push({ path, line, name });
      }
    }
  } finally {
    server.stop();
  }
  return { oracle: PYRIGHT, calls, declarations };
}

class Resolver {
  /**
   * @param {string} root
   * @param {Record<string, Outline>} outlines
   * @param {import('../../lib/language-server.mjs').LanguageServer} server
   */
  constructor(root, outlines, server) {
    this.root = root;
    this.outlines = outlines;
    this.server = server;
  }

  /**
   * @param {string} path
   * @param {Position} position
   * @param {Position[]} [aliases] Those already followed.
   * @returns {Promise<{ targets: Place[] | null, indirect?: boolean }>}
   */
  async callee(path, position, aliases = []) {
    const declarations = await this.declarations(path, position);
    if (!declarations) return { targets: null };
    const targets = [];
    for (const declaration of declarations) {
      targets.push({ path: declaration.path, line: declaration.line });
      if (declaration.kind === 'class') targets.push(...(await this.constructors(declaration)));
      if (declaration.kind === 'alias' && !aliases.includes(declaration.original)) {
        const original = await this.callee(declaration.path, declaration.original, [...aliases, declaration.original]);
        if (!original.targets?.length) return { targets: null };
        targets.push(...original.targets);
      }
    }
    return { targets, indirect: declarations.every(({ kind }) => kind === 'alias' || kind === 'value') };
  }

  /**
   * The declarations of a name inside the corpus; null if it is unresolved, a local or a parameter.
   * @param {string} path
   * @param {Position} position
   * @returns {Promise<Declaration[] | null>}
   */
  async declarations(path, [line, character]) {
    const locations = await this.server.request('textDocument/declaration', {
      textDocument: { uri: pathToFileURL(join(this.root, path)).href },
      position: { line, character },
    });
    if (!locations?.length) return null;
    const declarations = [];
    for (const { uri, range } of locations) {
      const file = relative(this.root, fileURLToPath(uri));
      if (file.startsWith('../')) continue;
      const binding = this.outlines[file]?.bindings[`${range.start.line}:${range.start.character}`];
      if (!binding) return null;
      declarations.push({ ...binding, path: file });
    }
    return declarations;
  }

  /**
   * The nearest `__init__` and `__new__` of a class, its own or inherited.
   * @param {Declaration} declaration
   * @returns {Promise<Place[]>}
   */
  async constructors(declaration) {
    const lineage = await this.lineage(declaration);
    return ['__init__', '__new__'].flatMap((method) => {
      const owner = lineage.find((type) => type.constructors.some(({ name }) => name === method));
      return (
        owner?.constructors.filter(({ name }) => name === method).map(({ line }) => ({ path: owner.path, line })) ?? []
      );
    });
  }

  /**
   * A class and its ancestors inside the corpus, in the order in which methods are looked up.
   * @param {Declaration} declaration
   * @param {Declaration[]} [descendants]
   * @returns {Promise<Declaration[]>}
   */
  async lineage(declaration, descendants = []) {
    const isSame = (/** @type {Place} */ a, /** @type {Place} */ b) => a.path === b.path && a.line === b.line;
    if (declaration.kind !== 'class' || descendants.some((type) => isSame(type, declaration))) return [];
    const all = [declaration];
    for (const position of declaration.bases) {
      for (const base of (await this.declarations(declaration.path, position)) ?? []) {
        all.push(...(await this.lineage(base, [...descendants, declaration])));
      }
    }
    // A shared ancestor comes after every class that extends it.
    return all.filter((type, index) => all.findLastIndex((other) => isSame(other, type)) === index);
  }
}
