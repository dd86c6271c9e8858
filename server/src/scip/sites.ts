// The references of a SCIP document, as sites that carry their targets.
import { addDecl, addExpr } from '../facts/create';
import { Flag, isCallable, isClassLike, type Decl, type DeclKind, type Expr, type Use } from '../facts/facts';
import type { Moniker } from '../languages/scip/monikers';
import type { DeclaredDocument } from './declarations';
import type { Mention } from './document';
import { Role, type Information } from './schema';

export interface Target {
  moniker: Moniker;
  kind: DeclKind;
  name: string;
}

/** After a name: type arguments or the mark of an optional call, and then the arguments. */
const argumentList = /^(?:(?:::)?<[^;=&|\n]*?>|\?\.)?[ \t]*\(/;
/** In Rust, `Some(x) =>` takes a value apart. */
const pattern = /^\([^()]*\)+\s*(?:=>|= |\| |if )/;
/** The statements that import or pass on names, in the languages whose indexers give them no role. */
const importStatements: Partial<Record<string, RegExp>> = {
  'scip-typescript':
    /^[ \t]*(?:import\s[^;'"(]*['"].*?['"]|export\s+(?:type\s+)?(?:\{[^}]*\}|\*(?: as \S+)?)(?:\s*from\s*['"].*?['"])?)/gm,
  'scip-rust': /^[ \t]*(?:pub(?:\(.*?\))? )?(?:use [^;]*|mod \w+);/gm,
};

export function addSites(
  document: DeclaredDocument,
  about: ReadonlyMap<string, Information>,
  targetOf: (symbol: string) => Target | undefined,
): void {
  const { facts, positions, mentions, declared } = document;
  const text = positions.text ?? '';
  const [module, ...decls] = facts.decls;
  const packages = new Set<string>();
  const site = (owner: Decl, use: Use, name: string, at: number, { moniker }: Pick<Target, 'moniker'>): Expr => {
    const line = positions.lineAt(at);
    if ('package' in moniker && moniker.package) packages.add(moniker.package);
    const args = [addExpr(owner, 'string', JSON.stringify(moniker), line, at)];
    return Object.assign(addExpr(owner, 'name', name, line, at), { use, args });
  };
  const statements = [...text.matchAll(importStatements[facts.dialect] ?? /$^/g)];
  const inherited = addExpr(module, 'super', '', 1, 0);
  const sitesIn = new Map<Decl, Map<string, Expr>>();
  let [next, owner] = [0, module];

  for (const mention of mentions) {
    const { symbol, at, end, isDefinition } = mention;
    const target = isDefinition ? undefined : targetOf(symbol);
    if (!target) continue;
    while (next < decls.length && decls[next].start <= at) owner = decls[next++];
    while (owner.parent && at >= owner.end) owner = owner.parent;
    // An object literal's key has only a name; what its value calls belongs to the code around it.
    let holder = owner;
    while (holder.parent && holder.kind === 'field' && !isClassLike(holder.parent.kind)) holder = holder.parent;
    const statement = statements.find(({ index, 0: all }) => index <= at && at < index + all.length);
    const name = text.slice(at, end).replace(/^['"`]|['"`]$/g, '') || target.name;
    const added = site(holder, statement ? 'import' : useOf(mention, target, text, facts.dialect), name, at, target);
    // No override takes a call through `super`.
    if (/\bsuper(\(\))?\.$/.test(text.slice(Math.max(0, at - 9), at))) added.target = inherited;
    if (!sitesIn.has(holder)) sitesIn.set(holder, new Map());
    if (!sitesIn.get(holder)?.has(symbol)) sitesIn.get(holder)?.set(symbol, added);
    if (statement && /^\s*(export|pub)\b/.test(statement[0])) passOn(added, mention, statement, text);
    else if (
      /^export default $/.test(text.slice(positions.indentedStart(at), at)) &&
      /^;?[ \t]*$/m.exec(text.slice(end))?.index === 0
    )
      offer(module, 'default', added);
  }

  for (const [symbol, decl] of declared) {
    for (const { symbol: base, isImplementation } of about.get(symbol)?.relationships ?? []) {
      const target = isImplementation ? targetOf(base) : undefined;
      if (!target) continue;
      const written = isClassLike(decl.kind) ? sitesIn.get(decl)?.get(base) : undefined;
      const expr = written ?? site(decl, 'none', target.name, decl.at, target);
      if (isClassLike(decl.kind)) {
        const keyword = /\b(extends|implements)\b(?!.*\b(?:extends|implements)\b)/.exec(
          text.slice(decl.at, expr.at),
        )?.[1];
        const isContract = decl.kind !== target.kind && (target.kind === 'interface' || target.kind === 'trait');
        expr.use = (keyword as Use | undefined) ?? (isContract ? 'implements' : 'extends');
      }
      decl.bases = [...decl.bases, expr];
    }
    if (decl.parent === module && /^export default\b/.test(text.slice(positions.indentedStart(decl.at), decl.at)))
      offer(
        module,
        'default',
        site(module, 'none', decl.name, decl.at, { moniker: { path: document.path, decl: decl.index } }),
      );
  }

  // An extension's heading names its type and, in Rust, the trait, for which rust-analyzer gives no relationship.
  for (const extension of decls.filter(({ kind }) => kind === 'extension')) {
    const own = mentions.find(({ symbol }) => declared.get(symbol)?.parent === extension);
    // A receiver is written inside its method.
    const heading = [extension, extension.children[0]].flatMap((part) => [...(sitesIn.get(part) ?? [])]);
    const named = (name: string | undefined) => heading.find(([symbol]) => name && targetOf(symbol)?.name === name);
    const [type, trait] = [named(extension.name), named(own?.moniker.trait)];
    if (own)
      extension.type =
        type?.[1] ??
        site(extension, 'none', extension.name, extension.at, {
          moniker: { ...own.moniker, names: own.moniker.names.slice(0, -1), trait: undefined },
        });
    if (!trait) continue;
    extension.bases = [Object.assign(trait[1], { use: 'implements' })];
    for (const member of extension.children.filter(({ kind, bases }) => kind === 'method' && bases.length === 0)) {
      const target = targetOf(`${trait[0]}${member.name}().`);
      if (target) member.bases = [site(member, 'none', member.name, member.at, target)];
    }
  }
  // Any arguments fit, since the index does not say which do.
  for (const decl of decls) if (isCallable(decl.kind)) addDecl(facts, 'parameter', '', Flag.Hidden | Flag.Rest, decl);
  // These choose the packs to load.
  for (const name of packages) addExpr(module, 'module', name, 1, 0);
}

function useOf({ at, end, occurrence: { roles } }: Mention, { kind }: Target, text: string, dialect: string): Use {
  if (roles & Role.Import) return 'import';
  if (roles & Role.Write || /^[ \t]*[-+*/|&]?=[^=>]/.test(text.slice(end, end + 8)))
    return isCallable(kind) || isClassLike(kind) || kind === 'type' ? 'read' : 'write';
  const before = text.slice(Math.max(0, at - 80), at);
  if ((kind === 'constructor' || kind === 'class') && /\bnew\s+[\w$.]*$/.test(before) && text[end] !== '.')
    return 'new';
  if (kind === 'namespace' || kind === 'interface' || kind === 'type' || kind === 'trait') return 'read';
  const after = text.slice(end, end + 200);
  if (dialect === 'scip-rust' && !isCallable(kind) && pattern.test(after)) return 'read';
  if (argumentList.test(after) || (kind === 'macro' && after.startsWith('!'))) return 'call';
  return (kind === 'function' || kind === 'class') && /(?:^|[^\w$])<$/.test(before) && /^[A-Z]/.test(text[at])
    ? 'render'
    : 'read';
}

function offer(module: Decl, name: string, site: Expr): void {
  const kind = module.file.dialect === 'scip-rust' ? 'import' : 'export';
  addDecl(module.file, kind, name, Flag.Hidden | Flag.Exported, module).values = [site];
}

/** Lets code that Clew reads follow a name which an `export` or `pub use` passes on. */
function passOn(site: Expr, { end, suffix }: Mention, statement: RegExpExecArray, text: string): void {
  const { owner } = site;
  const after = text.slice(end, statement.index + statement[0].length);
  if (owner.kind !== 'module' && owner.kind !== 'namespace') return;
  if (/^\s*export/.test(statement[0]) && suffix === '/' && after === '') {
    const star = /^\s*export\s+(?:type\s+)?\*(?: as (\S+))?/.exec(statement[0]);
    if (star) offer(owner, star.at(1) ?? '*', site);
  } else if (after.startsWith('::*')) offer(owner, '*', site);
  else if (!after.startsWith('::')) {
    const name = /^\s+as\s+([\w$]+)/.exec(after)?.[1] ?? site.name;
    if (!owner.children.some((other) => other.name === name && other.values.length > 0)) offer(owner, name, site);
  }
}
