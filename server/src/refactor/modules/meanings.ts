/** Follows names through imports, re-exports and namespaces to their declarations. */
import type { SyntaxNode } from '../../languages/kit/syntax-node';
import type { Draft } from '../drafts';
import type { Reference, Span } from '../syntax';
import { rootOf, sameMeaning, stemOf, type Import, type Meaning, type ModuleSyntax } from './modules';

/** A reference, or a member access on the module that the step before it means. */
export interface Step extends Span {
  node: SyntaxNode;
  reference: Reference;
  meaning: Meaning | undefined;
  /** The module whose member it is. */
  via?: string;
}

/** The import that binds a reference. Of `import a.b` and `import a.c`, it is the one that the reference goes on to name. */
export function importOf(
  syntax: ModuleSyntax,
  draft: Draft,
  { name, scope, start }: Pick<Reference, 'name' | 'scope' | 'start'>,
): Import | undefined {
  const byRoot = draft.memo(importOf, () => {
    const groups = new Map<string, Import[]>();
    for (const entry of syntax.imports(draft)) {
      if (entry.local) groups.set(rootOf(entry.local), [...(groups.get(rootOf(entry.local)) ?? []), entry]);
    }
    return groups;
  });
  const binding = byRoot.get(name)?.filter((entry) => entry.scope === scope) ?? [];
  if (binding.length < 2) return binding.at(0);
  const written = `${/^[\w.]*/.exec(draft.text.slice(start, start + 200))?.[0]}.`;
  const named = binding.filter(({ local }) => written.startsWith(`${local}.`));
  return named.sort((a, b) => (b.local?.length ?? 0) - (a.local?.length ?? 0)).at(0) ?? binding[0];
}

export function meaningOfImport(
  syntax: ModuleSyntax,
  draft: Draft,
  entry: Import,
  seen = new Set<string>(),
): Meaning | undefined {
  const { module, specifier, imported, local = '' } = entry;
  if (module === undefined) {
    const isRelative = specifier.startsWith('.');
    return {
      module: isRelative ? `${draft.key} ${specifier}` : local.includes('.') ? rootOf(local) : specifier,
      name: imported,
    };
  }
  if (local.includes('.')) return { module: syntax.loads(entry).at(0) ?? module };
  return imported === undefined ? { module } : (exportOf(syntax, module, imported, seen) ?? { module, name: imported });
}

/** What a top-level name means in a file; undefined for a global. */
export function meaningOf(
  syntax: ModuleSyntax,
  draft: Draft,
  name: string,
  seen = new Set<string>(),
): Meaning | undefined {
  if (syntax.declarations(draft).has(name)) return { module: draft.key, name };
  const entry = importOf(syntax, draft, { name, start: draft.text.length });
  if (entry) return meaningOfImport(syntax, draft, entry, seen);
  return throughStars(syntax, draft, name, seen, ({ exported }) => exported === undefined);
}

export function exportOf(
  syntax: ModuleSyntax,
  module: string,
  name: string,
  seen = new Set<string>(),
): Meaning | undefined {
  const submodule = syntax.submodule?.(module, name);
  const fallback = submodule === undefined ? undefined : { module: submodule };
  if (seen.has(`${module}#${name}`) || !syntax.drafts.isSource(module)) return fallback;
  seen.add(`${module}#${name}`);
  const draft = syntax.drafts.get(module);
  const local = syntax.exports(draft).get(name);
  if (local !== undefined) return meaningOf(syntax, draft, local, seen);
  const passedOn = syntax.imports(draft).find(({ exported }) => exported === name);
  return passedOn
    ? meaningOfImport(syntax, draft, passedOn, seen)
    : (throughStars(syntax, draft, name, seen, () => true) ?? fallback);
}

function throughStars(
  syntax: ModuleSyntax,
  draft: Draft,
  name: string,
  seen: Set<string>,
  counts: (star: Import) => boolean,
): Meaning | undefined {
  for (const { module } of syntax.imports(draft).filter((entry) => entry.kind === 'star' && counts(entry))) {
    const isBrought =
      module !== undefined && syntax.drafts.has(module) && syntax.starBrings(syntax.drafts.get(module), name);
    const found = isBrought ? exportOf(syntax, module, name, seen) : undefined;
    if (found) return found;
  }
  return undefined;
}

export function stepsOf(syntax: ModuleSyntax, draft: Draft, reference: Reference): Step[] {
  const { node, start, end, name, scope } = reference;
  const local = scope && importOf(syntax, draft, reference);
  const meaning = local ? meaningOfImport(syntax, draft, local) : meaningOf(syntax, draft, name);
  const steps: Step[] = [{ node, start, end, reference, meaning }];
  for (let last = steps[0]; last.meaning && last.meaning.name === undefined; last = steps[steps.length - 1]) {
    const isQuoted = node.start !== start;
    const quoted = isQuoted ? /^\.(\w+)/.exec(draft.text.slice(last.end, node.end))?.[1] : undefined;
    const member = isQuoted ? quoted && { node, name: quoted } : syntax.memberAround(last.node);
    if (!member) break;
    const via = last.meaning.module;
    const stepEnd = isQuoted ? last.end + 1 + member.name.length : member.node.end;
    steps.push({ node: member.node, start, end: stepEnd, reference, via, meaning: exportOf(syntax, via, member.name) });
  }
  return steps;
}

/** Every place in a file that means the declaration, under whatever name. */
export function usesIn(syntax: ModuleSyntax, draft: Draft, target: Meaning): Step[] {
  const mayLead = new Map<string, boolean>();
  return syntax.references(draft).flatMap((reference) => {
    if (mayLead.get(reference.name) === false && !reference.scope) return [];
    const steps = stepsOf(syntax, draft, reference);
    const [{ meaning }] = steps;
    if (!reference.scope)
      mayLead.set(
        reference.name,
        meaning !== undefined && (meaning.name === undefined || sameMeaning(meaning, target)),
      );
    return steps.filter((step) => sameMeaning(step.meaning, target));
  });
}

/** The files that may use a declaration: those that mention one of its names, its module, or a module that passes it on. */
export function audienceOf(syntax: ModuleSyntax, target: Required<Meaning>): Draft[] {
  const clues = new Set([target.name, 'export *', 'import *']);
  const audience = new Set<Draft>();
  const { graph } = syntax.drafts.codebase;
  const importersOf = (key: string): Draft[] =>
    [...(graph.file(key)?.symbols ?? [])]
      .flatMap((symbol, i) => (i === 0 || graph.nameOf(symbol) === target.name ? graph.edgesTo(symbol) : []))
      .filter(({ file }) => !syntax.drafts.codebase.files.get(file.key)?.isPacked)
      .flatMap(({ file }) => (syntax.drafts.isSource(file.key) ? syntax.drafts.get(file.key) : []));
  for (let known = 0; known < clues.size;) {
    known = clues.size;
    for (const draft of [...syntax.drafts.mentioning([...clues]), ...importersOf(target.module)]) {
      if (audience.has(draft)) continue;
      audience.add(draft);
      draft.assertReadable(target.name);
      for (const name of exportedNames(syntax, draft, target)) clues.add(name === 'default' ? stemOf(draft.key) : name);
    }
  }
  return [...audience];
}

/** The names under which a file itself offers a declaration, star exports apart. */
export function exportedNames(syntax: ModuleSyntax, draft: Draft, target: Meaning): string[] {
  const passedOn = syntax
    .imports(draft)
    .flatMap(({ kind, exported }) => (kind === 'named' && exported ? exported : []));
  const own = [...syntax.exports(draft)].filter(
    ([, local]) => draft.key === target.module || !syntax.declarations(draft).has(local),
  );
  return [...new Set([...own.map(([name]) => name), ...passedOn])].filter((name) =>
    sameMeaning(exportOf(syntax, draft.key, name), target),
  );
}

/** A place that takes one of these modules as a whole, so that what it uses of it cannot be told. */
export function opaqueUse(syntax: ModuleSyntax, draft: Draft, isMeant: (module: string) => boolean): Span | undefined {
  const imports = syntax.imports(draft);
  const loaded = imports.find(({ kind, module }) => kind === 'opaque' && module !== undefined && isMeant(module));
  if (loaded) return loaded.node;
  const passedOn = imports.find(
    ({ kind, exported, module }) => kind === 'module' && exported && module !== undefined && isMeant(module),
  );
  if (passedOn) return passedOn.node;
  const locals = new Set(imports.flatMap(({ local }) => (local ? rootOf(local) : [])));
  return syntax
    .references(draft)
    .filter(({ name }) => locals.has(name))
    .flatMap((reference) => stepsOf(syntax, draft, reference).slice(-1))
    .find(({ meaning }) => meaning !== undefined && meaning.name === undefined && isMeant(meaning.module));
}
