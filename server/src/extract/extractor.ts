import type { FileFacts } from '../facts/facts';
import { packFacts } from '../facts/pack';
import { languageOfPath } from '../languages';
import { Reader } from '../languages/kit/reader';
import { parse, Unparsable } from './parse';

export { Unparsable };

/** A file's facts. They depend on the text and the path's extension alone. */
export async function extractFacts(path: string, text: string): Promise<FileFacts> {
  const dialect = languageOfPath(path);
  if (!dialect) throw new Unparsable('Clew has no grammar for this kind of file');
  const source = dialect.prepare?.(text) ?? text;
  const tree = await parse(dialect.grammar, source);
  return new Reader(dialect.language, dialect.name, tree, source).readFile();
}

export async function extractPacked(path: string, text: string): Promise<Uint8Array> {
  return packFacts(await extractFacts(path, text));
}
