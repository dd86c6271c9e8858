/** Plans a rename, in any language that has `renameRules`. Nothing is written here. */
import { isClassLike, isInDatabase, parametersOf, type Decl } from '../../facts/facts';
import { wordTest } from '../../facts/word-filter';
import type { SymbolRef } from '../../graph/model';
import { languageNamed } from '../../languages';
import { Tier, tierOf } from '../../lookup/file-order';
import { SourceText } from '../../lookup/source';
import type { Codebase } from '../../resolve/codebase';
import { isCommonWord } from '../../lookup/common-word';
import { Drafts } from '../drafts';
import { applyEdits, Refusal, type Edit, type FileChange, type Leftover, type Plan } from '../plan';
import { obstacleToRename } from '../subjects';
import { wordPattern } from '../syntax';
import { spelledOut } from './attributes';
import { familyOf } from './family';
import { assertNoClash, assertRenamable, assertValidName } from './guards';
import { NameIndex, refuse } from './name-index';
import { Occurrences } from './occurrences';
import { renameRules } from './rules';
import { assertSameBindings } from './verify';
import { hiddenUses, warningsOf } from './warnings';

/** With `parameter`, it is that parameter of the symbol that is renamed. */
export async function planRename(codebase: Codebase, symbol: SymbolRef, to: string, parameter?: string): Promise<Plan> {
  const { graph, program } = codebase;
  const { file, line, kind } = graph.info(symbol);
  const language = languageNamed(file.language);
  const [rules, obstacle] = [renameRules[language.name], obstacleToRename(graph, symbol)];
  if (obstacle !== undefined || !rules) throw new Refusal(file.key, line, obstacle ?? 'its language is not supported');
  const index = new NameIndex(program, language, rules, parameter ?? graph.nameOf(symbol));
  const { name } = index;
  const declared = index.declOf(symbol);
  const subject = parameter && declared ? parametersOf(declared).find((one) => one.name === parameter) : declared;
  if (!subject) throw new Refusal(file.key, line, `the ${kind} has no ${name} to rename`);
  assertValidName(index, subject, to);
  const family = familyOf(codebase, index, subject);
  assertRenamable(codebase, index, family, to);
  const taken = new NameIndex(program, language, rules, to, index.ev);
  assertNoClash(index, taken, family);

  const symbols = [...family].map((decl) => program.symbolOf(decl)).filter((one) => one >= 0);
  const uses = symbols
    .flatMap((one) => graph.edgesTo(one))
    .filter(({ confidence, from }) => confidence !== 'possible' && !isInDatabase(graph.kindOf(from)))
    .filter(({ file: { key } }) => !codebase.files.get(key)?.isPacked);
  const drafts = await Drafts.open(codebase, language);
  const { files, left } = editsOf(codebase, drafts, new Occurrences(codebase, index, drafts, family, uses), name, to);
  for (const decl of family) {
    const isEdited = files.some(
      ({ key, edits }) => key === decl.file.path && edits.some(({ start }) => start - decl.at <= 1 && start >= decl.at),
    );
    if (!isEdited) refuse(decl, `the name ${name} is not written in its declaration`);
  }
  await assertSameBindings(codebase, [index, taken], files);
  for (const decl of family) followWithFile(codebase, decl, files, to);
  const hidden = hiddenUses(index, drafts, family, uses);
  return {
    title: `Rename ${name} to ${to}`,
    files,
    moves: movesOf(codebase, symbols, files, name, to),
    notes: [...new Set([...warningsOf(codebase, family), ...drafts.notes])],
    left: [...hidden, ...left].sort((a, b) => Number(b.mayBreak) - Number(a.mayBreak)),
  };
}

function editsOf(codebase: Codebase, drafts: Drafts, occurrences: Occurrences, name: string, to: string) {
  const [files, left]: [FileChange[], Leftover[]] = [[], []];
  const word = wordPattern(name);
  const mayHold = wordTest(name);
  const spellings = { rename: to, key: `${to}: ${name}`, value: `${name}: ${to}` };
  const texts = new Map(drafts.otherFilesWith(name).map(({ key, text }) => [key, text]));
  for (const key of drafts.keys) {
    const words = codebase.graph.file(key)?.words;
    const text = !words?.length || mayHold(words) ? codebase.readText(key) : '';
    if (text === undefined) drafts.notes.add(`${key} is too large to read, so uses in it were not looked for.`);
    else if (text.includes(name)) texts.set(key, text);
  }
  for (const [key, text] of [...texts].sort(([a], [b]) => (a < b ? -1 : 1))) {
    const source = new SourceText(text);
    const file = codebase.files.get(key);
    const isProse = file !== undefined && !codebase.graph.file(key) && tierOf(file) >= Tier.Prose;
    const edits: Edit[] = [];
    for (const { index: start } of text.matchAll(word)) {
      const verdict = isProse ? 'mention' : occurrences.verdictAt(key, text, start);
      if (verdict === 'other') continue;
      if (verdict !== 'mention' && verdict !== 'unproved') {
        edits.push(
          spelledOut(key, text, start, name, to) ?? { start, end: start + name.length, text: spellings[verdict] },
        );
        continue;
      }
      const line = source.lineAt(start);
      const isWord =
        isCommonWord(name) &&
        !/[.:#"'`{]/.test(text[start - 1] ?? '') &&
        !/[(=:]/.test(text[start + name.length] ?? '');
      const isListed = left.at(-1)?.key === key && left.at(-1)?.line === line;
      if (verdict === 'unproved' || !(isWord || isListed))
        left.push({ key, line, text: source.excerpt(start), mayBreak: verdict === 'unproved' });
    }
    if (edits.length > 0) files.push({ key, before: text, after: applyEdits(text, edits), edits });
  }
  return { files, left };
}

/** A Java file is named after its class. */
function followWithFile(codebase: Codebase, decl: Decl, files: FileChange[], to: string): void {
  const ending = `/${decl.name}.java`;
  const change = files.find(({ key }) => key === decl.file.path && key.endsWith(ending));
  if (!change || !isClassLike(decl.kind) || decl.parent?.parent) return;
  change.renamedTo = `${change.key.slice(0, -ending.length)}/${to}.java`;
  if (codebase.files.has(change.renamedTo)) refuse(decl, `the file ${change.renamedTo} exists`);
}

function movesOf(
  { graph }: Codebase,
  symbols: SymbolRef[],
  files: FileChange[],
  name: string,
  to: string,
): Plan['moves'] {
  const idAfter = (symbol: SymbolRef): string => {
    const { key } = graph.fileOf(symbol);
    const steps = graph
      .idOf(symbol)
      .slice(key.length + 1)
      .split('.');
    const owner = graph.kindOf(symbol) === 'constructor' ? -2 : -1;
    const renamed = steps.map((step, i) => (i >= steps.length + owner ? step.replace(name, () => to) : step));
    return `${files.find((one) => one.key === key)?.renamedTo ?? key}#${renamed.join('.')}`;
  };
  // A member comes before its type, whose move would also match it.
  const own = symbols
    .map((symbol) => ({ from: graph.idOf(symbol), to: idAfter(symbol) }))
    .sort((a, b) => b.from.length - a.from.length);
  // The methods of a Go or Rust type are named after it, in whichever file they are.
  const methods = symbols
    .flatMap((symbol) => graph.edgesTo(symbol).filter(({ kind }) => kind === 'belongs'))
    .flatMap(({ from }) => graph.childrenOf(from).map((member) => graph.idOf(member)))
    .map((from) => ({ from, to: from.replace(`#${name}.`, () => `#${to}.`) }));
  return [...own, ...methods.filter((move) => move.from !== move.to)];
}
