/** Which files hold rules, and what their place says about where those apply. */
import path from 'node:path';
import type { Codebase, WorkspaceFile } from '../resolve/codebase';
import { checkoutsOf, packOf } from '../workspace/repositories';
import { documentAt, textOfDocument } from './documents';
import { nestingOf } from './nesting';
import { rulePathsIn, unlistedRulePaths } from './unlisted';
import { folderOf, mayHoldRules } from './layouts';

const standardsName =
  /(?:^|[-_. ])(?:standards?|conventions|guidelines|handbook|style-?guides?|rules)(?:$|[-_. ])|^\.github$/i;
const housekeeping = /(?:^|\/)(?:readme|changelog|licen[cs]e|contributing|code_of_conduct|.*template.*)\.\w+$/i;

export interface RuleFile {
  file: WorkspaceFile;
  /** Where an agent finds it, if that is a symbolic link to `file`. */
  link?: string;
  folder: string;
  /** It is in a standards repository, and so serves all the others. */
  isShared: boolean;
  /** For a file above the opened folder: the top of their checkout. The file's path then starts with `../`. */
  checkout?: string;
}

const listed = new WeakMap<Codebase, { version: number; files: RuleFile[] }>();

export function ruleFilesOf(codebase: Codebase): RuleFile[] {
  const { version } = codebase;
  const known = listed.get(codebase);
  const files = known?.version === version ? known.files : listedRuleFiles(codebase);
  listed.set(codebase, { version, files });
  return withoutOverridden(codebase, [...ruleFilesAbove(codebase), ...files, ...unlistedRuleFiles(codebase)]);
}

export const hasRuleFiles = (codebase: Codebase): boolean => ruleFilesOf(codebase).length > 0;

function listedRuleFiles(codebase: Codebase): RuleFile[] {
  const documents = [...codebase.files.values()].filter(
    (file) => mayHoldRules.test(file.path) && packOf(codebase.repositories, file.repo)?.isNewest !== false,
  );
  const standards = new Set(
    codebase.repositories.map(({ name }) => name).filter((name) => isStandardsRepository(codebase, name, documents)),
  );
  return documents
    .flatMap((file): RuleFile[] => {
      const folder = folderOf(file.path);
      if (!standards.has(file.repo)) return folder === undefined ? [] : [{ file, folder, isShared: false }];
      const isRules = folder !== undefined || (/\.mdc?$/i.test(file.path) && !housekeeping.test(file.path));
      return isRules ? [{ file, folder: '', isShared: true }] : [];
    })
    .sort((a, b) => (a.file.key < b.file.key ? -1 : 1));
}

/** Named as one, and more documents than code. */
function isStandardsRepository({ graph }: Codebase, name: string, documents: WorkspaceFile[]): boolean {
  const countIn = (files: readonly { repo: string }[]): number => files.filter(({ repo }) => repo === name).length;
  return standardsName.test(name) && countIn(graph.files()) < countIn(documents);
}

function ruleFileAt(codebase: Codebase, repo: string, at: string, folder: string, checkout?: string): RuleFile[] {
  const file = documentAt(codebase, repo, at, checkout);
  return file ? [{ file, link: file.path === at ? undefined : at, folder, isShared: false, checkout }] : [];
}

const unlistedRuleFiles = (codebase: Codebase): RuleFile[] =>
  unlistedRulePaths(codebase).flatMap(({ repo, path: at }) => ruleFileAt(codebase, repo, at, folderOf(at) ?? ''));

/** The rule files in the folders between an opened folder and the top of its checkout. */
function ruleFilesAbove(codebase: Codebase): RuleFile[] {
  const found = new Map<string, RuleFile[]>();
  for (const { name, root } of checkoutsOf(codebase.repositories)) {
    const [{ checkout, prefix } = { prefix: '' }] = nestingOf(codebase.repositories).get(name) ?? [];
    // The first enclosure is the checkout only if no open repository lies around this one.
    if (checkout === undefined) continue;
    const folders = [...prefix.matchAll(/[^/]+\//g)].map(({ index }) => prefix.slice(0, index));
    for (const at of folders.flatMap((folder) => rulePathsIn(checkout, folder))) {
      const absolute = path.join(checkout, at);
      if (at.startsWith(prefix) || found.has(absolute)) continue;
      const fromRoot = path.relative(root, absolute).replaceAll(path.sep, '/');
      found.set(absolute, ruleFileAt(codebase, name, fromRoot, folderOf(at) ?? '', checkout));
    }
  }
  return [...found.values()].flat();
}

/** Codex reads `AGENTS.override.md` in place of `AGENTS.md`, and Roo `.roo/rules` in place of `.roorules`. */
function withoutOverridden(codebase: Codebase, sources: RuleFile[]): RuleFile[] {
  const placeOf = ({ file, link }: RuleFile): string => `${file.repo}/${link ?? file.path}`;
  const overridden = new Set(
    sources.flatMap((source) => {
      const place = placeOf(source);
      const other = place
        .replace(/\/AGENTS\.override\.md$/, '/AGENTS.md')
        .replace(/\/\.roo\/(rules(?:-[\w-]+)?)\/.*/, '/.roo$1');
      return other !== place && textOfDocument(codebase, source.file)?.trim() ? other : [];
    }),
  );
  return sources.filter((source) => !overridden.has(placeOf(source)));
}
