import type { FileFacts } from '../facts/facts';
import { languageOfPath } from '../languages';
import { InputError } from '../protocol/input-error';
import type { Codebase } from '../resolve/codebase';
import { isGeneratedPath } from '../workspace/file-roles';
import { checkoutsOf } from '../workspace/repositories';
import { changesSince, readOldFiles, type WorkingTrees } from '../workspace/revision';
import { isMinified } from '../workspace/source-text';
import { changesBetween, type SymbolChange, type Version } from './symbol-changes';

/** Each costs a call of git and a parse. */
const maxComparedFiles = 400;
/** Templates, schemas and the like are only read. */
const maxOtherFiles = 40;

/** How the workspace differs from a revision. */
export interface Diff {
  /** Of all the files that differ, deleted ones and those that are not source included. */
  keys: string[];
  changes: SymbolChange[];
  /** The lines that each file had, trimmed, by today's key. */
  oldLines: Map<string, Set<string>>;
  /** The text that each file had, by today's key; empty for a new one. Not only source has one. */
  oldTexts: Map<string, string>;
  /** What could not be compared. */
  problems: string[];
}

interface Parser {
  parseTexts(texts: { key: string; text: string }[]): Promise<(FileFacts | undefined)[]>;
}

/** Compares every repository that has the revision, unsaved buffers included. */
export async function diffSince(
  codebase: Codebase & WorkingTrees & Parser,
  base: string,
  signal?: AbortSignal,
): Promise<Diff> {
  const { files, failures } = await changesSince(codebase, base);
  const problems = failures.map(({ repo, message }) => `${repo} was not compared: ${message}.`);
  if (problems.length === checkoutsOf(codebase.repositories).length)
    throw new InputError(`${problems.join(' ')} Give symbols, or another base.`);

  const sources = files.filter(({ key }) => languageOfPath(key));
  if (sources.length > maxComparedFiles) {
    problems.push(
      `Only the first ${maxComparedFiles} of ${sources.length.toLocaleString('en-US')} changed source files were compared; give a nearer base.`,
    );
  }
  const old = await readOldFiles(sources.slice(0, maxComparedFiles), signal);
  const others = files.filter(({ key }) => !languageOfPath(key) && !isGeneratedPath(key)).slice(0, maxOtherFiles);
  const readable = [...old, ...(await readOldFiles(others, signal))].filter(({ failure }) => !failure);
  const oldTexts = new Map(readable.map(({ key, text = '' }) => [key, text]));
  const oldFacts = await codebase.parseTexts(old.map(({ oldKey, text = '' }) => ({ key: oldKey, text })));
  const oldLines = new Map<string, Set<string>>();
  const pairs = old.flatMap(({ key, oldKey, text, failure }, i) => {
    const [facts, after] = [oldFacts[i], currentVersion(codebase, key)];
    // Nobody wrote a bundle, so nothing is lost by leaving it out.
    if (!after && isMinified(key, codebase.readText(key) ?? text ?? '')) return [];
    if (failure || (text !== undefined && !facts) || (!after && codebase.files.has(key))) {
      problems.push(
        failure ? `${key} was not compared: ${failure}.` : `${key} could not be parsed, so it was not compared.`,
      );
      return [];
    }
    if (codebase.graph.file(key)?.status === 'partial')
      problems.push(`${key} has syntax errors, so it was compared only in part.`);
    oldLines.set(key, new Set(text?.split(/\r\n?|\n/).map((line) => line.trim())));
    return [{ before: text !== undefined && facts ? { key: oldKey, text, facts } : undefined, after }];
  });
  return { keys: files.map(({ key }) => key), changes: changesBetween(pairs), oldLines, oldTexts, problems };
}

function currentVersion(codebase: Codebase, key: string): Version | undefined {
  const file = codebase.graph.file(key);
  const [facts, text] = [file && codebase.program.factsOf(file), codebase.readText(key)];
  return facts && text !== undefined ? { key, text, facts } : undefined;
}
