/** Which files hold rules, and what their place says about where those apply. */
import type { Codebase, WorkspaceFile } from '../resolve/codebase';

/** The first group is the folder that the file speaks for. */
const layouts = [
  /^(.*\/|)\.(?:clew|cursor|claude|windsurf)\/rules\/.*\.(?:mdc?|markdown)$/i,
  /^(.*\/|)\.clinerules\/.*\.md$/i,
  /^(.*\/|)\.github\/(?:copilot-instructions|.*\.instructions)\.md$/i,
  /^(.*\/|)\.claude\/claude\.md$/i,
  /^(.*\/|)(?:(?:AGENTS?|CLAUDE|GEMINI)(?:\.local|\.override)?\.md|\.(?:cursor|windsurf|cline)rules)$/,
  // Below the top, these spellings are usually documentation about agents.
  /^()(?:agents|claude)\.md$/i,
  /^().*\.instructions\.md$/i,
];
export const mayHoldRules = /\.(?:mdc?|markdown)$|rules$/i;
const standardsName =
  /(?:^|[-_. ])(?:standards?|conventions|guidelines|handbook|style-?guides?|rules)(?:$|[-_. ])|^\.github$/i;
const housekeeping = /(?:^|\/)(?:readme|changelog|licen[cs]e|contributing|code_of_conduct|.*template.*)\.\w+$/i;

export interface RuleFile {
  file: WorkspaceFile;
  folder: string;
  /** It is in a standards repository, and so serves all the others. */
  isShared: boolean;
}

export function ruleFilesOf(codebase: Codebase): RuleFile[] {
  const documents = [...codebase.files.values()].filter(({ path }) => mayHoldRules.test(path));
  const standards = new Set(
    codebase.repositories.map(({ name }) => name).filter((name) => isStandardsRepository(codebase, name, documents)),
  );
  return documents
    .flatMap((file): RuleFile[] => {
      const folder = layouts.map((layout) => layout.exec(file.path)?.[1]).find((found) => found !== undefined);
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
