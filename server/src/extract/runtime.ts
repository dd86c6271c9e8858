import fs from 'node:fs';
import { Parser, type Tree } from 'web-tree-sitter';
import { assetPath } from '../workspace/assets';

// Starts web-tree-sitter with two of its WebAssembly imports replaced, since the originals copy the text one character
// at a time and allocate an object for each progress report. The signatures are those of the pinned runtime.

const wasmPageBytes = 1 << 16;
/** UTF-16 units that fit the runtime's input buffer. */
const chunkLength = 5119;
/** Progress is reported every hundred steps of the parser, and a clock is read on one report in this many. */
const reportsPerCheck = 256;

let text = '';
let reports = 0;
let deadline = Infinity;

function cpuSeconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

export async function startRuntime(): Promise<WebAssembly.Memory> {
  const memory = new WebAssembly.Memory({ initial: 2 ** 25 / wasmPageBytes, maximum: 2 ** 31 / wasmPageBytes });
  const module = new WebAssembly.Module(fs.readFileSync(assetPath('web-tree-sitter.wasm')));
  let bytes = Buffer.from(memory.buffer);
  const replacements = {
    tree_sitter_parse_callback(address: number, index: number, _row: number, _column: number, lengthAddress: number) {
      // Growing the memory empties its old views.
      if (bytes.length === 0) bytes = Buffer.from(memory.buffer);
      const chunk = text.slice(index, index + chunkLength);
      bytes.write(chunk, address, 'utf16le');
      bytes.writeInt32LE(chunk.length, lengthAddress);
    },
    tree_sitter_progress_callback: () => ++reports % reportsPerCheck === 0 && cpuSeconds() > deadline,
  };
  const instantiateWasm = (imports: WebAssembly.Imports, done: (...made: unknown[]) => void): void => {
    Object.assign(imports.env, replacements);
    done(new WebAssembly.Instance(module, imports), module);
  };
  await Parser.init({ wasmMemory: memory, instantiateWasm } as unknown as Parameters<typeof Parser.init>[0]);
  return memory;
}

/** Null if it takes more CPU time than that. */
export function parseWithin(seconds: number, parser: Parser, source: string): Tree | null {
  [text, reports, deadline] = [source, 0, cpuSeconds() + seconds];
  return parser.parse(source);
}
