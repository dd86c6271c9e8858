import fs from 'node:fs';
import v8 from 'node:v8';
import { assetPath } from '../workspace/assets';

/** Each has a lexer of over 50 KB in one function, which V8 takes many seconds and up to a gigabyte to optimise. */
const unoptimised = new Set(['bash', 'cpp', 'csharp', 'elixir', 'kotlin', 'ruby', 'swift']);
const optimising = ['wasm-dynamic-tiering', 'wasm-tier-up', 'wasm-lazy-compilation'];

/** Synchronous, since an asynchronous compilation queues behind the optimising of earlier grammars. */
export function compileGrammar(name: string): WebAssembly.Module {
  const bytes = fs.readFileSync(assetPath('grammars', `${name}.wasm`));
  // The flags apply to the grammar alone. The tree-sitter runtime, where most of the time goes, is still optimised.
  const flags = unoptimised.has(name) && !process.execArgv.includes('--liftoff-only') ? optimising : [];
  for (const flag of flags) v8.setFlagsFromString(`--no-${flag}`);
  try {
    return new WebAssembly.Module(bytes);
  } finally {
    for (const flag of flags) v8.setFlagsFromString(`--${flag}`);
  }
}
