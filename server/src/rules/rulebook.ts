/** All rules of a workspace, read again only from the files that changed. */
import path from 'node:path';
import type { RuleProblem } from '../protocol/tools/rules';
import type { Codebase } from '../resolve/codebase';
import { digestOf } from '../workspace/homes';
import { packOf } from '../workspace/repositories';
import { activationOf, type Activation } from './activation';
import { newerFormat, parseCheck } from './check-format';
import { descriptionsAmong } from './descriptions';
import { documentAt, textOfDocument } from './documents';
import { listField, readFrontMatter, textField } from './front-matter';
import { nestingOf, type Nesting } from './nesting';
import type { Rule, Scope } from './rule';
import { ruleFilesOf, type RuleFile } from './rule-files';
import { describeScope, problemIn } from './scope';
import { splitRules, textOf, textOutsideCode } from './split';

const maxFileLength = 256 * 1024;
/** Each rule of a file carries the file's description, so a long one is cut. */
const maxTopicLength = 1000;
/** As in Claude Code. */
const maxImportDepth = 5;

export interface Rulebook {
  rules: Rule[];
  /** What the files say besides: overviews, code maps, lists of commands. */
  descriptions: Rule[];
  /** Files and checks that cannot be used. */
  problems: RuleProblem[];
  /** The keys of the files that were read. */
  files: string[];
}

interface ReadFile extends Omit<Rulebook, 'files'> {
  /** The paths that it may import, from the repository's root. */
  imports: string[];
  applies: Activation;
}

interface Source extends RuleFile {
  /** An imported file applies when the one that imports it does. */
  importer?: Activation & { depth: number };
}

interface Known {
  nesting: Nesting;
  book: Rulebook;
  byStamp: Map<string, ReadFile>;
}

const known = new WeakMap<Codebase, Known>();

export function rulebookOf(codebase: Codebase): Rulebook {
  const nesting = nestingOf(codebase.repositories);
  const previous = known.get(codebase);
  const last = previous?.nesting === nesting ? previous : undefined;
  const byStamp = new Map<string, ReadFile>();
  const sources: Source[] = ruleFilesOf(codebase);
  const seen = new Set<string>();
  for (const source of sources) {
    const { file, folder, isShared, importer } = source;
    // Links and imports may bring one file to several folders, or to the same one again.
    const identity = JSON.stringify([file.key, folder, importer?.globs ?? [], importer?.onRequest]);
    if (seen.has(identity)) continue;
    seen.add(identity);
    const stamp = JSON.stringify([identity, file.stamp, source.link, isShared, importer]);
    const read = last?.byStamp.get(stamp) ?? readRuleFile(source, textOfDocument(codebase, file), nesting);
    byStamp.set(stamp, read);
    const depth = (importer?.depth ?? 0) + 1;
    for (const at of depth > maxImportDepth ? [] : read.imports) {
      const imported = documentAt(codebase, file.repo, at, source.checkout);
      if (imported) sources.push({ ...source, file: imported, link: undefined, importer: { ...read.applies, depth } });
    }
  }
  const all = [...byStamp.values()];
  const isUnchanged = last?.byStamp.size === byStamp.size && [...byStamp.keys()].every((key) => last.byStamp.has(key));
  const book = isUnchanged
    ? last.book
    : {
        rules: distinct(all.flatMap(({ rules }) => rules)),
        descriptions: distinct(all.flatMap(({ descriptions }) => descriptions)),
        problems: all.flatMap(({ problems }) => problems).filter(({ repo }) => !packOf(codebase.repositories, repo)),
        files: [...new Set(sources.map(({ file }) => file.key))],
      };
  known.set(codebase, { nesting, book, byStamp });
  return book;
}

/** The rules of the checkouts, and of these packs. */
export function rulesOf(codebase: Codebase, packs: readonly string[] = []): Rule[] {
  const { rules } = rulebookOf(codebase);
  const kept = rules.filter(({ repo }) => !packOf(codebase.repositories, repo) || packs.includes(repo));
  // What is known of a list of rules is kept by its identity.
  return kept.length === rules.length ? rules : kept;
}

/** Teams keep the same text in a file for each of their agents. */
function distinct(rules: Rule[]): Rule[] {
  const byText = new Map<string, Rule>();
  const scopes = new Map<Scope, string>();
  for (const rule of rules) {
    const { scope } = rule;
    if (!scopes.has(scope)) scopes.set(scope, digestOf(scope.checkout ?? rule.repo, describeScope(scope)));
    const checks = rule.checks.map((check) => ({ ...check, line: 0 }));
    const identity = JSON.stringify([scopes.get(scope), rule.text, checks]);
    if (!byText.has(identity)) byText.set(identity, rule);
  }
  return [...byText.values()];
}

export function readRuleFile(
  { file, link, folder, isShared, checkout, importer }: Source,
  source: string | undefined,
  nesting?: Nesting,
): ReadFile {
  const { key, repo } = file;
  const problem = (line: number, message: string): RuleProblem => ({
    repo,
    path: file.path,
    line,
    message,
    severity: 'error',
  });
  const unread = (why: string): ReadFile => ({
    rules: [],
    descriptions: [],
    imports: [],
    applies: { globs: [] },
    problems: [problem(1, `The file is not read: ${why}.`)],
  });
  if (source === undefined) return unread('it is not text, or is too large');
  if (source.length > maxFileLength) return unread(`it is larger than ${maxFileLength / 1024} KB`);
  if (/^<{7} /m.test(source) && /^>{7} /m.test(source)) return unread('it has an unresolved merge conflict');
  const header = readFrontMatter(source);
  const tooNew = newerFormat(textField(header, 'format'));
  if (tooNew) return unread(tooNew);

  const own = activationOf(link ?? file.path, header);
  const applies = importer && own.globs.length === 0 ? { globs: importer.globs, onRequest: importer.onRequest } : own;
  const { globs } = applies;
  const repos = listField(header, 'repos');
  const badGlob = problemIn([...globs, ...repos]);
  if (badGlob) return unread(badGlob);
  const scope: Scope = {
    // A pack is another team's, whose rules hold only for its own code.
    repos: file.isPacked ? undefined : repos.length > 0 ? repos : isShared ? ['*'] : undefined,
    folder,
    ...applies,
    checkout,
    nesting,
  };
  const name = path.posix.basename(file.path).replace(/\..*|^(?:agents?|claude|gemini|copilot-instructions)\..*/i, '');
  const topic = `${name} ${textField(header, 'description').slice(0, maxTopicLength)}`.trim();

  const problems: RuleProblem[] = [];
  const pieces = splitRules(header.body);
  const all = pieces.map((piece): Rule => {
    const checks = piece.checks.flatMap(({ source: block, line }) => {
      const check = parseCheck(block, line);
      if (typeof check === 'string') problems.push(problem(line, `The check cannot run: ${check}.`));
      return typeof check === 'string' ? [] : [check];
    });
    const { line, endLine, prose, headings } = piece;
    if (piece.examples.some((example) => /^```(?:ya?ml)?\n *forbid(?:Calls|Imports):/.test(example))) {
      problems.push({
        ...problem(line, 'This is read as an example. Start its code block with ```clew to make it a check.'),
        severity: 'warning',
      });
    }
    return { key, repo, path: file.path, line, endLine, text: textOf(piece), prose, headings, topic, scope, checks };
  });
  const describes = descriptionsAmong(pieces, topic, importer !== undefined);
  const [rules, descriptions] = [all.filter((_, i) => !describes[i]), all.filter((_, i) => describes[i])];
  const broken = [...globs, ...repos].find((glob) => !isBalanced(glob));
  if (broken) {
    // Editors accept any header, so it fails only a file whose checks depend on it.
    const severity = rules.some(({ checks }) => checks.length > 0) ? 'error' : 'warning';
    problems.push({ ...problem(1, `The front matter is broken: a bracket in "${broken}" has no partner.`), severity });
  }
  return { rules, descriptions, problems, imports: importsIn(header.body, link ?? file.path, file.path), applies };
}

/** `@path` starts at the file's folder. In Cursor's rules, and in Kiro's `#[[file:path]]`, it may start at the project's. */
function importsIn(body: string, place: string, real: string): string[] {
  if (!/@|#\[\[/.test(body)) return [];
  const starts = [
    path.posix.dirname(real),
    path.posix.dirname(place),
    ...(/^(.*\/|)\.(?:cursor|kiro)\//.exec(place)?.slice(1) ?? []),
  ];
  const written = textOutsideCode(body).matchAll(
    /(?<![^\s(*])@((?:\\ |[\p{L}\p{N}_./-]){1,300})|#\[\[file:([^\]\n]{1,300})\]\]/gu,
  );
  const paths = Array.from(written, ([, own, kiro]) => (own ?? kiro).replaceAll('\\ ', ' ').replace(/\.$/, ''));
  const relative = paths.filter((one) => !one.startsWith('/'));
  return [...new Set(relative.flatMap((one) => starts.map((start) => path.posix.join(start, one))))];
}

const isBalanced = (glob: string): boolean =>
  ['[]', '{}'].every(([open, close]) => glob.split(open).length === glob.split(close).length);
