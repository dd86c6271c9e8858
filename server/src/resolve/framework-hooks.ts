import { none, type Decl, type Expr, type FileFacts } from '../facts/facts';
import { frameworksOf, hooksOf, type HookName } from '../frameworks';
import type { Framework, Provider } from '../frameworks/kit/framework';
import type { Evaluation } from '../languages/kit/evaluation';
import { folderOf, foldersUp, nearestFile } from '../languages/kit/paths';
import type { Resolution, Type } from '../languages/kit/types';
import type { Evaluator } from './evaluator';
import { namesOf } from './lookups';

// Frameworks are asked where a language's own rules find nothing in the workspace.

/** Those with a `requires` that the manifests or the configuration files above a file meet. */
function requiredFrameworks(ev: Evaluation, facts: FileFacts): readonly Framework[] {
  const { project } = ev;
  const language = ev.languageOf(facts);
  const { ecosystem } = language;
  const askedFor = (folder: string): string[] =>
    project.cached(`${ecosystem?.name} dependencies in ${folder}`, () =>
      (ecosystem?.manifests ?? [])
        .flatMap((name) =>
          name.startsWith('*')
            ? project.filesIn(folder).filter((key) => namesOf(key).includes(name))
            : `${folder}/${name}`,
        )
        .flatMap((key) => (project.hasFile(key) && ecosystem?.readManifest?.(key, project)?.dependencies) || []),
    );
  const folder = folderOf(facts.path);
  return project.cached(`${language.name} frameworks in ${folder}`, () => {
    const names = foldersUp(folder).flatMap(askedFor);
    return frameworksOf(language).filter(
      ({ requires, configs }) =>
        names.some((name) => requires?.test(name)) || (configs && nearestFile(project, folder, configs)),
    );
  });
}

export const isInUse = (ev: Evaluator, framework: Framework, facts: FileFacts): boolean =>
  !framework.requires || ev.remember(requiredFrameworks, facts, none).includes(framework);

function firstAnswer<Value>(
  ev: Evaluator,
  facts: FileFacts,
  hook: HookName,
  ask: (provider: Provider) => Value | undefined,
): Value | undefined {
  const hooks = facts.origin === 'workspace' ? hooksOf(ev.languageOf(facts), hook) : none;
  if (hooks.length === 0) return undefined;
  let answering: Framework | undefined;
  // What a provider evaluates in vain must not make the language's own result less certain.
  const value = ev.queries.ignoringInference(() => {
    for (const { framework, provider } of hooks) {
      const found = isInUse(ev, framework, facts) ? ask(provider) : undefined;
      answering = framework;
      if (found) return found;
    }
    return undefined;
  });
  if (value) ev.queries.markInferred(answering?.name);
  return value;
}

const isOutside = (type: Type): boolean =>
  type.is === 'union'
    ? type.of.every(isOutside)
    : type.is === 'unknown' || type.is === 'external' || type.is === 'null';

export function resolveInFrameworks(ev: Evaluator, site: Expr, found: Resolution | undefined): Resolution | undefined {
  const isSettled = found && (found.members.length > 0 || (found.type && !isOutside(found.type) && !found.assumed));
  if (isSettled || (site.kind !== 'name' && site.kind !== 'member' && site.kind !== 'module')) return found;
  return firstAnswer(ev, site.owner.file, 'resolve', (provider) => provider.resolve?.(site, ev, found)) ?? found;
}

export function typeInFrameworks(ev: Evaluator, expr: Expr, found: Type): Type {
  return (
    (isOutside(found) &&
      firstAnswer(ev, expr.owner.file, 'typeOf', (provider) => provider.typeOf?.(expr, ev, found))) ||
    found
  );
}

export function declTypeInFrameworks(ev: Evaluator, decl: Decl, found: Type): Type {
  return (
    (isOutside(found) &&
      firstAnswer(ev, decl.file, 'typeOfDecl', (provider) => provider.typeOfDecl?.(decl, ev, found))) ||
    found
  );
}

export const wrappedBy = (ev: Evaluator, call: Expr): Resolution | undefined =>
  firstAnswer(ev, call.owner.file, 'wrapped', (provider) => provider.wrapped?.(call, ev));
