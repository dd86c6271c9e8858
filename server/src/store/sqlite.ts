import fs from 'node:fs';
import type { SqlJsStatic } from 'sql.js';
import { assetPath } from '../workspace/assets';

let loading: Promise<SqlJsStatic> | undefined;

async function load(): Promise<SqlJsStatic> {
  const { default: initialise } = await import('sql.js');
  const wasm = fs.readFileSync(assetPath('sql-wasm.wasm'));
  return initialise({ wasmBinary: wasm.buffer.slice(wasm.byteOffset, wasm.byteOffset + wasm.length) });
}

export const loadSqlite = (): Promise<SqlJsStatic> => (loading ??= load());
