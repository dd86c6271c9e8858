/** Plans a refactoring. Nothing is written here. */
import type { SymbolRef } from '../graph/model';
import { languageOfPath } from '../languages';
import type { Codebase } from '../resolve/codebase';
import { Drafts, type Draft } from './drafts';
import { SetUpRefusal } from './effects/trace';
import { assertEncodingsAgree } from './encodings';
import { GoExpressions, goLinks } from './go/expressions';
import { GoMove } from './go/move';
import { GoPackages } from './go/packages';
import { inline } from './inline/inline';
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
  try {
    return moved(subject, to);
  } catch (error) {
    if (!(error instanceof SetUpRefusal) || originals.language.name === 'go') throw error;
    const drafts = originals.fresh();
    const reason = `its importers must load modules as before, for the set-up code at ${error.key}:${error.line}`;
    try {
      return moved({ name, originals, drafts, origin: drafts.get(origin.key) }, to, reason);
    } catch (second) {
      throw second instanceof Refusal ? error : second;
    }
  }
}

function moved(subject: Subject, to: string, keepsOrderFor?: string): Plan {
  const { name, origin, drafts, originals } = subject;
  const destination = drafts.get(to);
  destination.lineEnd ??= origin.lineEnd;
  destination.assertReadable();
  const title = `Move ${name} to ${to}`;
  if (drafts.language.name === 'go')
    return planOf(
      title,
      subject,
      new GoMove(new GoPackages(drafts), origin, name, destination).run(new GoPackages(originals)),
    );
  const [syntax, before] = [modulesOf(drafts, origin.key), modulesOf(originals, origin.key)];
  new ModuleMove(syntax, before, origin, name, destination, keepsOrderFor).run();
  return planOf(title, subject, [{ from: `${origin.key}#${name}`, to: `${to}#${name}` }]);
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
