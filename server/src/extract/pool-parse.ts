import { messageOf } from '../workspace/errors';
import { readSource } from '../workspace/source-text';
import { extractPacked, Unparsable } from './extractor';
import type { ParseJob, ParseResult } from './pool-jobs';

/** A worker's whole task for one file. It never throws: a file that cannot be parsed is skipped with the reason. */
export async function parseFile({ file, maxBytes, unsaved }: ParseJob): Promise<ParseResult> {
  const source = readSource(file, maxBytes, unsaved);
  if ('skipped' in source) return { hash: '', skipped: source.skipped };
  const { hash, text } = source;
  try {
    return { hash, packed: await extractPacked(file, text) };
  } catch (error) {
    if (error instanceof Unparsable) return { hash, skipped: error.message };
    // A trap leaves the parser's memory in an unknown state.
    return {
      hash,
      skipped: `the parser failed: ${messageOf(error)}`,
      fatal: error instanceof WebAssembly.RuntimeError,
    };
  }
}
