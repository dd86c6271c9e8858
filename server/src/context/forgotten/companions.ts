// Files that follow a change by rule and need no ranking: a generator's output, and the catalogue of translations.
import { languageOfPath } from '../../languages';
import { baseNameOf, repoOf } from '../../languages/kit/paths';
import type { Codebase, WorkspaceFile } from '../../resolve/codebase';
import { isGeneratedPath } from '../../workspace/file-roles';
import type { History } from '../history';
import type { Edit } from './edits';

export interface Companion {
  key: string;
  why: string;
}

/** A line that still has a removed or renamed name. */
export interface OldName {
  file: WorkspaceFile;
  line: number;
  name: string;
}

const schemaFile = /\.(proto|graphqls?|gql|thrift|prisma)$/;
const comment = /^(\/\/|\/?\*|#|$)/;
const pastRecord = /(^|\/)(change(s|logs?)|history|news|release[_-]?notes|releases|migrations?|migrate)([./_-]|$)/i;
/** A generated file follows a source that it changed with in this many commits, and this share of them. */
const [minTogether, minShare] = [3, 0.7];

/** `cart` for `cart.proto`, `cart.pb.go`, `cart_pb2_grpc.py` and `CartGrpc.java`. */
const stemOf = (key: string): string =>
  baseNameOf(key)
    .replace(/\..*/, '')
    .replace(/(_pb2?|_?grpc|_connect(web)?|OuterClass|[_-]gen(erated)?)+$/i, '')
    .replace(/[_-]/g, '')
    .toLowerCase();

/** For each edited source whose generated code is as it was, the first of that code. */
export function staleOutputs(
  { files }: Codebase,
  histories: ReadonlyMap<string, History>,
  edits: Edit[],
  changed: ReadonlySet<string>,
): Companion[] {
  const isOutput = (key: string): boolean => files.has(key) && !!languageOfPath(key) && isGeneratedPath(key);
  return edits.flatMap(({ key, hunks }) => {
    if (hunks.every(({ added, removed }) => [...added, ...removed].every((line) => comment.test(line)))) return [];
    const [repo, stem] = [repoOf(key), stemOf(key)];
    const named = schemaFile.test(key) ? [...files.keys()].filter((one) => stemOf(one) === stem) : [];
    const followers = (histories.get(repo)?.partnersOf(key.slice(repo.length + 1)) ?? [])
      .filter(({ together, outOf }) => together >= Math.max(minTogether, outOf * minShare))
      .map(({ path }) => `${repo}/${path}`);
    const outputs = [...new Set([...named, ...followers])].filter(isOutput).sort();
    // A generator that has run leaves the files alone that the edit does not concern.
    if (outputs.length === 0 || outputs.some((one) => changed.has(one))) return [];
    const others = outputs.length > 1 ? ` with ${outputs.length - 1} more` : '';
    return [{ key: outputs[0], why: `is generated from ${key}${others}, and has not been generated again` }];
  });
}

/** The documents and configuration that still write a name which the change removed. A changelog is meant to. */
export function staleTexts(oldNames: OldName[], changed: ReadonlySet<string>): Companion[] {
  return oldNames
    .filter(({ file }) => !changed.has(file.key) && !pastRecord.test(file.path))
    .map(({ file, line, name }) => ({ key: file.key, why: `line ${line} still names ${name}, which is gone` }));
}

const translationCall =
  /(?<![\w$])(?:\$?tc?|__|trans(?:_choice)?|translate|Ts?|formatMessage)\(\s*(?:\{\s*id:\s*)?(["'])((?:(?!\1)[^\\\n{$]){2,120})\1\s*[,)}]/g;
const englishCatalogue =
  /(^|\/)(i18n|l10n|locales?|langs?|translations?|messages)\/(.*[/._-])?en([_-](US|GB))?(\/.*)?\.(json|ya?ml|php|toml|[jt]s)$/i;

const keysIn = (text: string): string[] => [
  ...new Set(Array.from(text.matchAll(translationCall), (match) => match[2])),
];

/** Whether a catalogue has a key, whole or nested. A key's first step may be the catalogue's own name. */
function defines({ key: file, text }: { key: string; text: string }, key: string): boolean {
  const steps = /^[\w.:-]+$/.test(key) ? key.split(/[.:]/).filter(Boolean) : [key];
  const has = (step: string): boolean => ['"', "'", ':', ' ='].some((end) => text.includes(step + end));
  return (
    has(key) || steps.every((step, i) => has(step) || (i === 0 && steps.length > 1 && stemOf(file) === stemOf(step)))
  );
}

/** The English catalogues that lack a key which an added line asks for. */
export function missingTranslations(codebase: Codebase, edits: Edit[], changed: ReadonlySet<string>): Companion[] {
  const asked = edits.flatMap(({ key, after, hunks }) => {
    const keys = keysIn(hunks.flatMap(({ added }) => added).join('\n'));
    return keys.length > 0 ? [{ key, keys, others: keysIn(after) }] : [];
  });
  if (asked.length === 0) return [];
  const catalogues = [...codebase.files.keys()]
    .filter((key) => englishCatalogue.test(key))
    .map((key) => ({ key, text: codebase.readText(key) ?? '' }));
  return asked.flatMap(({ key, keys, others }) => {
    const own = catalogues.filter((one) => repoOf(one.key) === repoOf(key));
    const missing = keys.filter((one) => !own.some((catalogue) => defines(catalogue, one)));
    // The file's other keys show which catalogue it reads, and that these calls are translations at all.
    const best = own
      .map((one) => ({ key: one.key, count: others.filter((other) => defines(one, other)).length }))
      .sort((a, b) => b.count - a.count)
      .find(({ count }) => count > 0 || own.length === 1);
    if (missing.length === 0 || !best || changed.has(best.key)) return [];
    const more = missing.length > 1 ? ` and ${missing.length - 1} more` : '';
    return [{ key: best.key, why: `lacks the key ${JSON.stringify(missing[0])}${more}, which ${key} uses` }];
  });
}
