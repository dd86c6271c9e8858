import { Language, Parser, type Tree } from 'web-tree-sitter';
import { interned } from '../facts/hash';
import type { SyntaxTree } from '../languages/kit/syntax-node';
import { compileGrammar } from './compile-grammar';
import { copyTree, rolesOf, type GrammarTables } from './copy-tree';
import { parseWithin, startRuntime } from './runtime';

/** CPU seconds for one parse. CPU time, so that a busy machine skips no file that an idle one would read. */
export const maxParseSeconds = 10;

export class Unparsable extends Error {}

interface Grammar extends GrammarTables {
  parser: Parser;
}

let runtime: Promise<WebAssembly.Memory> | undefined;
const grammars = new Map<string, Grammar>();

function loadGrammar(name: string): Grammar {
  const language = Language.loadSync(compileGrammar(name));
  const address = (language as unknown as number[])[0];
  const intern = (text: string | null): string => interned(text ?? '');
  const typeNames = Array.from(language.types, intern);
  const fieldNames = Array.from(language.fields, intern);
  return { parser: new Parser().setLanguage(language), address, typeNames, fieldNames, roles: rolesOf(typeNames) };
}

type TreeUse<Result> = (tree: Tree, copy: () => SyntaxTree) => Result;

async function load(name: string): Promise<[WebAssembly.Memory, Grammar]> {
  const memory = await (runtime ??= startRuntime());
  const grammar = grammars.get(name) ?? loadGrammar(name);
  grammars.set(name, grammar);
  return [memory, grammar];
}

function lend<Result>(memory: WebAssembly.Memory, grammar: Grammar, text: string, use: TreeUse<Result>): Result {
  const tree = parseWithin(maxParseSeconds, grammar.parser, text);
  if (!tree) {
    grammar.parser.reset();
    throw new Unparsable(`parsing took more than ${maxParseSeconds} seconds`);
  }
  try {
    return use(tree, () => copyTree(memory.buffer, grammar, tree.rootNode.id, text));
  } finally {
    tree.delete();
  }
}

/** Parses text and lends the runtime's own tree, which is freed afterwards, together with a way to copy it. */
export async function withTree<Result>(name: string, text: string, use: TreeUse<Result>): Promise<Result> {
  return lend(...(await load(name)), text, use);
}

export async function parserFor(name: string): Promise<(text: string) => SyntaxTree> {
  const [memory, grammar] = await load(name);
  return (text) => lend(memory, grammar, text, (_, copy) => copy());
}

export const parse = async (grammar: string, text: string): Promise<SyntaxTree> => (await parserFor(grammar))(text);
