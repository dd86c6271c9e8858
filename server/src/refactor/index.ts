/** Plans a refactoring. Nothing is written here. */
import type { SymbolRef } from '../graph/model';
import { languageOfPath } from '../languages';
import type { Codebase } from '../resolve/codebase';
import { Drafts, type Draft } from './drafts';
import { SetUpRefusal } from './effects/trace';
import { assertEncodingsAgree } from './encodings';
import { GoExpressions, goLinks } from './go/expressions';
import { goHelpers } from './go/helpers';
import { GoMove } from './go/move';
import { GoPackages } from './go/packages';
import { inline } from './inline/inline';
import { moduleHelpers } from './modules/helpers';
import { moduleLinks } from './modules/links';
import type { ModuleSyntax } from './modules/modules';
import { ModuleMove } from './modules/move';
import { Refusal, type Plan } from './plan';
import { PythonExpressions } from './python/expressions';
import { PythonModules } from './python/modules';
import { obstacleTo } from './subjects';
import { TypeScriptExpressions } from './typescript/expressions';
import { TypeScriptModules } from './typescript/modules';

interface Subject {
  name: string;
  origin: Draft;
  drafts: Drafts;
  /** The same files, which no edit touches. */
  originals: Drafts;
}

async function subjectOf(codebase: Codebase, symbol: SymbolRef): Promise<Subject> {
  const { name, file, line } = codebase.graph.info(symbol);
  const language = languageOfPath(file.path)?.language;
  const obstacle = obstacleTo(codebase.graph, symbol);
  if (obstacle !== undefined || !language) throw new Refusal(file.key, line, obstacle ?? 'its language is not known');
  const drafts = await Drafts.open(codebase, language);
  const origin = drafts.get(file.key);
  origin.assertReadable();
  return { name, origin, drafts, originals: drafts.fresh() };
}

function modulesOf(drafts: Drafts, key: string): ModuleSyntax {
  return drafts.language.name === 'python'
    ? new PythonModules(drafts, drafts.get(key))
    : new TypeScriptModules(drafts, drafts.get(key));
}

function planOf(title: string, { drafts, origin }: Subject, moves: Plan['moves']): Plan {
  assertEncodingsAgree(drafts, origin);
  return { title, files: drafts.edited().map((draft) => draft.change()), moves, notes: [...drafts.notes] };
}

/** `to` is the `repo/path` of a file, which need not exist. */
export async function planMove(codebase: Codebase, symbol: SymbolRef, to: string): Promise<Plan> {
  const subject = await subjectOf(codebase, symbol);
  const { name, origin, originals } = subject;
  if (to === origin.key) throw new Refusal(to, codebase.graph.info(symbol).line, `${name} is already in this file`);
  const helpers = helpersFor(subject, to);
  try {
    if (helpers.length > 0) return moved(afresh(subject), to, helpers);
  } catch (error) {
    // The helpers can still stay, and be imported.
    if (!(error instanceof Refusal)) throw error;
  }
  try {
    return moved(subject, to, []);
  } catch (error) {
    if (!(error instanceof SetUpRefusal) || originals.language.name === 'go') throw error;
    const reason = `its importers must load modules as before, for the set-up code at ${error.key}:${error.line}`;
    try {
      return moved(afresh(subject), to, [], reason);
    } catch (second) {
      throw second instanceof Refusal ? error : second;
    }
  }
}

function afresh({ name, origin, originals }: Subject): Subject {
  const drafts = originals.fresh();
  return { name, originals, drafts, origin: drafts.get(origin.key) };
}

function helpersFor(subject: Subject, to: string): string[] {
  const { name, origin, drafts } = afresh(subject);
  return drafts.language.name === 'go'
    ? goHelpers(new GoPackages(drafts), origin, name, drafts.get(to))
    : moduleHelpers(modulesOf(drafts, origin.key), origin, name, drafts.get(to));
}

function moved(subject: Subject, to: string, helpers: string[], keepsOrderFor?: string): Plan {
  const { name, origin, drafts, originals } = subject;
  const destination = drafts.get(to);
  destination.lineEnd ??= origin.lineEnd;
  destination.assertReadable();
  const title = `Move ${name} to ${to}`;
  const moveOf = (one: string) => ({ from: `${origin.key}#${one}`, to: `${to}#${one}` });
  if (helpers.length > 0) drafts.notes.add(`Moved along, since only ${name} needs them: ${helpers.join(', ')}.`);
  if (drafts.language.name === 'go') {
    const moves = new GoMove(new GoPackages(drafts), origin, name, destination, helpers).run(new GoPackages(originals));
    return planOf(title, subject, [...moves, ...helpers.map(moveOf)]);
  }
  const [syntax, before] = [modulesOf(drafts, origin.key), modulesOf(originals, origin.key)];
  new ModuleMove(syntax, before, origin, name, destination, keepsOrderFor, helpers).run();
  return planOf(title, subject, [name, ...helpers].map(moveOf));
}

export async function planInline(codebase: Codebase, symbol: SymbolRef, allowsLiteral: boolean): Promise<Plan> {
  const subject = await subjectOf(codebase, symbol);
  const { name, origin, drafts, originals } = subject;
  const model = originals.get(origin.key);
  if (drafts.language.name === 'go') {
    const [packages, before] = [new GoPackages(drafts), new GoPackages(originals)];
    inline(
      new GoExpressions(packages, before, model),
      goLinks(packages, before, model, name),
      drafts,
      model,
      name,
      allowsLiteral,
    );
  } else {
    const modules = modulesOf(drafts, origin.key);
    const expressions =
      drafts.language.name === 'python' ? new PythonExpressions(modules) : new TypeScriptExpressions(modules);
    inline(
      expressions,
      moduleLinks(modules, modulesOf(originals, origin.key), model, name),
      drafts,
      model,
      name,
      allowsLiteral,
    );
  }
  return planOf(`Inline ${name}`, subject, []);
}
