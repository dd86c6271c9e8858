import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { expectIn, measure, medianOf } from './measure.mjs';

const program = path.join(import.meta.dirname, '../../../dist/clew.js');
/** Between two saves. A person is slower, and the engine does its housekeeping in such pauses. */
const pauseMs = 300;

export const measureFloor = (root) => measure(process.execPath, [path.join(import.meta.dirname, 'floor.mjs'), root]);

/** Clew on one root, with a cache of its own. */
export function clewOn(root, home, nodeFlags = []) {
  const commandLine = (args) => [...nodeFlags, program, ...args, '--root', root];
  return {
    run: (...args) => measure(process.execPath, commandLine(args), { CLEW_HOME: home }),

    /** Lends a warm engine, asked over MCP as an agent asks it. */
    async whileWarm(use) {
      const env = { ...process.env, CLEW_HOME: home };
      const transport = new StdioClientTransport({ command: process.execPath, args: commandLine(['mcp']), env });
      const client = new Client({ name: 'bench', version: '1' });
      await client.connect(transport);
      const ask = async (name, input) => {
        const start = performance.now();
        const { content, isError } = await client.callTool({ name, arguments: input }, undefined, { timeout: 600_000 });
        if (isError) throw new Error(`${name} failed: ${content[0].text}`);
        const ms = performance.now() - start;
        if (!/^The index is not ready/.test(content[0].text)) return { ms, output: content[0].text };
        const again = await ask(name, input);
        return { ...again, ms: ms + again.ms };
      };
      try {
        return await use(ask);
      } finally {
        await client.close();
      }
    },
  };
}

let probes = 0;

/**
 * The median time from saving a file until `callersOf` names a caller that the save added. `edit(text, target, caller)`
 * gives the new text. The file is put back afterwards.
 */
export async function timeEdits(count, file, edit, callersOf) {
  const original = fs.readFileSync(file, 'utf8');
  const putBack = () => fs.writeFileSync(file, original);
  process.on('exit', putBack);
  try {
    return await medianOf(count, async () => {
      const [target, caller] = [`probeTarget${++probes}`, `probeCaller${probes}`];
      await sleep(pauseMs);
      const start = performance.now();
      fs.writeFileSync(file, edit(original, target, caller));
      expectIn((await callersOf(target)).output, caller);
      return performance.now() - start;
    });
  } finally {
    process.off('exit', putBack);
    putBack();
  }
}
