import { Language, Parser, type Tree } from 'web-tree-sitter';
import { interned } from '../facts/hash';
import type { SyntaxTree } from '../languages/kit/syntax-node';
import { assetPath } from '../workspace/assets';
import { compileGrammar } from './compile-grammar';
import { copyTree, type GrammarTables } from './copy-tree';

/** CPU seconds for one parse. CPU time, so that a busy machine skips no file that an idle one would read. */
export const maxParseSeconds = 10;

export class Unparsable extends Error {}

interface Grammar extends GrammarTables {
  parser: Parser;
}

const wasmPageBytes = 1 << 16;
let runtime: Promise<WebAssembly.Memory> | undefined;
const grammars = new Map<string, Grammar>();

async function startRuntime(): Promise<WebAssembly.Memory> {
  const wasmMemory = new WebAssembly.Memory({ initial: 2 ** 25 / wasmPageBytes, maximum: 2 ** 31 / wasmPageBytes });
  await Parser.init({ wasmMemory, locateFile: () => assetPath('web-tree-sitter.wasm') } as Parameters<
    typeof Parser.init
  >[0]);
  return wasmMemory;
}

function loadGrammar(name: string): Grammar {
  const language = Language.loadSync(compileGrammar(name));
  const address = (language as unknown as number[])[0];
  const intern = (text: string | null): string => interned(text ?? '');
  const typeNames = Array.from(language.types, intern);
  return { parser: new Parser().setLanguage(language), address, typeNames, fieldNames: language.fields.map(intern) };
}

function cpuSeconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

type TreeUse<Result> = (tree: Tree, copy: () => SyntaxTree) => Result;

async function load(name: string): Promise<[WebAssembly.Memory, Grammar]> {
  const memory = await (runtime ??= startRuntime());
  const grammar = grammars.get(name) ?? loadGrammar(name);
  grammars.set(name, grammar);
  return [memory, grammar];
}

function lend<Result>(memory: WebAssembly.Memory, grammar: Grammar, text: string, use: TreeUse<Result>): Result {
  const deadline = cpuSeconds() + maxParseSeconds;
  let steps = 0;
  const tree = grammar.parser.parse(text, null, {
    progressCallback: () => ++steps % 64 === 0 && cpuSeconds() > deadline,
  });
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
