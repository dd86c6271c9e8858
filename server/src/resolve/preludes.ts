import fs from 'node:fs';
import type { Decl, FileFacts } from '../facts/facts';
import { unpackFacts } from '../facts/pack';
import { assetPath } from '../workspace/assets';

/** No repository's name is empty, so no workspace file has a key like this. */
const keyPrefix = '/prelude/';
const ending = '.facts';
const byLanguage = new Map<string, Map<string, FileFacts | undefined>>();

/** The facts of a file of `grammars/LANGUAGE/prelude`, as the build packed them. */
export function preludeFacts(language: string, name: string): FileFacts | undefined {
  let files = byLanguage.get(language);
  if (!files) {
    const folder = assetPath('preludes', language);
    const names = fs.existsSync(folder) ? fs.readdirSync(folder) : [];
    byLanguage.set(language, (files = new Map(names.map((file) => [file.slice(0, -ending.length), undefined]))));
  }
  let facts = files.get(name);
  if (!facts && files.has(name)) {
    files.set(name, (facts = unpackFacts(fs.readFileSync(assetPath('preludes', language, name + ending)))));
    facts.path = `${keyPrefix}${language}/${name}`;
    facts.origin = 'standard';
  }
  return facts;
}

/** A prelude's declaration as the path of something external, such as `#Array.map`. */
export function externalPathOf(decl: Decl, qualifiedNames: boolean): string {
  const names: string[] = [];
  for (let part = decl; part.parent; part = part.parent) if (part.name) names.unshift(part.name);
  const stem = decl.file.path.slice(decl.file.path.lastIndexOf('/') + 1);
  if (stem === 'global') return `#${names.join('.')}`;
  return qualifiedNames ? `#${stem}.${names.join('.')}` : `${stem}#${names.join('.')}`;
}
