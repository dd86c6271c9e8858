import path from 'node:path';
import { InputError } from '../../protocol/input-error';
import { writeAtomically } from '../../workspace/atomic-write';
import { codeOf } from '../../workspace/errors';
import { withEngine } from './ask';
import { printRecords } from './output';
import type { WorkspaceOptions } from './workspace-options';

interface ExportOptions extends WorkspaceOptions {
  format: 'jsonl' | 'scip';
  out?: string;
}

function write(out: string, chunks: Iterable<Uint8Array>): void {
  const bytes = Buffer.concat([...chunks]);
  try {
    writeAtomically(path.resolve(out), bytes);
  } catch (error) {
    throw new InputError(`${out} cannot be written (${codeOf(error)}).`);
  }
}

export async function exportGraph({ format, out, ...options }: ExportOptions): Promise<void> {
  if (format === 'scip' && out === undefined && process.stdout.isTTY)
    throw new InputError('A SCIP index is not text. Give --out FILE, or redirect the output.');
  await withEngine(options, async (engine) => {
    await engine.catchUp();
    if (format === 'scip') {
      const chunks = (await import('../../scip/export')).exportScip(engine);
      if (out !== undefined) return write(out, chunks);
      for (const chunk of chunks) process.stdout.write(chunk);
      return;
    }
    await (await import('../../tools/contracts/service')).contractsOf(engine);
    const records = (await import('../../tools/graph/export')).exportRecords(engine);
    if (out === undefined) return printRecords(records);
    write(
      out,
      Array.from(records, (record) => Buffer.from(`${JSON.stringify(record)}\n`)),
    );
  });
}
