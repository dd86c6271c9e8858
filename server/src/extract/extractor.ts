import { basename } from 'node:path';
import { addDecl, createFacts } from '../facts/create';
import { Flag, type FileFacts } from '../facts/facts';
import { packFacts } from '../facts/pack';
import { frameworksOf } from '../frameworks';
import { languageNamed, languageOfText, type KnownDialect } from '../languages';
import { Reader } from '../languages/kit/reader';
import { parserFor, Unparsable } from './parse';
import { parseRespelt, parsesBetter } from './respell';

export { Unparsable };

/** A file's facts. They depend on the text and the path's extension alone, unless the dialect is `namedAfterFile`. */
export async function extractFacts(path: string, text: string): Promise<FileFacts> {
  const dialect = languageOfText(path, text);
  if (!dialect) throw new Unparsable('Clew has no grammar for this kind of file');
  if (dialect.accepts?.(text) === false) throw new Unparsable('it holds nothing that Clew reads');
  const { grammar } = dialect;
  const facts = grammar === undefined ? bareFacts(dialect.name, text) : await parsedFacts(dialect, grammar, path, text);
  for (const { providers } of frameworksOf(dialect.language))
    for (const provider of providers) provider.declare?.(facts, text);
  return facts;
}

function bareFacts(dialect: string, text: string): FileFacts {
  const facts = createFacts(dialect);
  const module = addDecl(facts, 'module', '', Flag.Hidden, undefined);
  Object.assign(module, { end: text.length, endLine: text.trimEnd().split('\n').length });
  return facts;
}

async function parsedFacts(dialect: KnownDialect, grammar: string, path: string, written: string): Promise<FileFacts> {
  const translation = dialect.translate?.(written, basename(path).split('.', 1)[0]);
  const text = translation?.text ?? written;
  const source = dialect.prepare?.(text) ?? text;
  const parse = await parserFor(grammar);
  let tree = parseRespelt(source, dialect.respellings ?? [], parse);
  if (dialect.fallback && tree.errors.length > 0) {
    const other = parseRespelt(source, dialect.fallback.respellings ?? [], await parserFor(dialect.fallback.grammar));
    if (parsesBetter(other, tree)) tree = other;
  }
  const parseFragment = (fragment: string) => parseRespelt(fragment, dialect.respellings ?? [], parse);
  const facts = new Reader(dialect.language, dialect.name, tree, source, text, parseFragment).readFile();
  return translation?.relocate(facts, tree.errors) ?? facts;
}

export async function extractPacked(path: string, text: string): Promise<Uint8Array> {
  const facts = await extractFacts(path, text);
  return packFacts(facts, text, languageNamed(facts.dialect));
}
