import { componentOf, enclosing, Flag, has, isCallable, isInDatabase, type Decl, type FileFacts } from '../facts/facts';
import { componentName, inApp, isSymbol } from '../facts/outline';
import { groupBy } from '../protocol/group-by';

/** A file at one moment. */
export interface Version {
  key: string;
  text: string;
  facts: FileFacts;
}

/** A declaration in one version of a file. */
export interface Declared {
  key: string;
  decl: Decl;
  /** Such as `Cart.total`. */
  qualifiedName: string;
  signature: string;
  /** Its text without that of its members and without layout. */
  own: string;
}

export type SymbolChange =
  | { type: 'added'; before?: undefined; after: Declared }
  | { type: 'removed'; before: Declared; after?: undefined }
  | { type: 'renamed' | 'moved' | 'signature' | 'body'; before: Declared; after: Declared };

const withoutLayout = (text: string): string => text.replace(/\s+/g, '').replace(/,(?=[)\]}])/g, '');

/** The declarations that other code can name or reach, by qualified name. Overloads share one. */
function declarationsOf(version: Version | undefined): Map<string, Declared[]> {
  const found = new Map<string, Declared[]>();
  if (!version) return found;
  const { key, text, facts } = version;
  const holders = new Map<Decl, { name: string; members: Decl[] }>();
  const holderOf = new Map<Decl, Decl>();
  for (const decl of facts.decls) {
    const holder = decl.parent && (holders.has(decl.parent) ? decl.parent : holderOf.get(decl.parent));
    if (holder) holderOf.set(decl, holder);
    // A function that is written into its export, as in `exports.f = () => {}`, has a scope of its own.
    const isExport = has(decl, Flag.Exported) && decl.parent?.kind === 'module';
    const isLocal = (has(decl, Flag.Local) && !isExport) || (holder && isCallable(holder.kind));
    const isHandler = has(decl, Flag.Handler) && enclosing(decl.parent, isSymbol) === holder;
    if (!isSymbol(decl) || (isLocal && !isHandler)) continue;
    // Such declarations only repeat a model's, or let other files find them.
    if (decl.kind === 'registration' || (isInDatabase(decl.kind) && has(decl, Flag.Prototype))) continue;
    if (holder) holders.get(holder)?.members.push(decl);
    const qualifier = enclosing(holder, (one) => holders.has(one) && !has(one, Flag.Handler));
    const outer = qualifier && holders.get(qualifier);
    const name = has(decl, Flag.Component) ? componentName(key.slice(key.indexOf('/') + 1)) : inApp(decl.name, key);
    holders.set(decl, { name: !outer ? '' : outer.name ? `${outer.name}.${name}` : name, members: [] });
  }
  // A component spans its file. What it has of its own is the template and the top-level code.
  const component = componentOf(facts);
  const beside = holders.get(facts.decls[0])?.members.filter((one) => one !== component) ?? [];
  if (component) holders.get(component)?.members.push(...beside);
  for (const [decl, { name, members }] of holders) {
    if (decl.kind === 'extension' || (decl.kind === 'table' && has(decl, Flag.Hidden))) continue;
    const parts: string[] = [];
    let cursor = decl.kind === 'module' ? 0 : decl.start;
    for (const member of members.toSorted((a, b) => a.start - b.start)) {
      // The separator before a member goes with it.
      parts.push(text.slice(cursor, Math.max(cursor, member.docStart)).replace(/^[\s;,]+$/, ''));
      cursor = Math.max(cursor, member.end);
    }
    parts.push(text.slice(cursor, decl.kind === 'module' ? text.length : decl.end).replace(/^[\s;,]+/, ''));
    const headingEnd = decl.bodyStart > decl.at ? decl.bodyStart : decl.end;
    const signature = decl === component ? '' : withoutLayout(text.slice(decl.at, headingEnd));
    const declared = { key, decl, qualifiedName: name, signature, own: withoutLayout(parts.join('')) };
    if (!found.get(name)?.push(declared)) found.set(name, [declared]);
  }
  return found;
}

/** What became of each declaration between two versions of some files. Either version of a file may be absent. */
export function changesBetween(files: { before?: Version; after?: Version }[]): SymbolChange[] {
  const changes = files.flatMap(({ before, after }) => changesInFile(declarationsOf(before), declarationsOf(after)));
  const added = new Set(changes.filter((change) => change.type === 'added'));
  const byName = groupBy([...added], ({ after }) => after.qualifiedName);
  const byShape = groupBy([...added], ({ after }) => namelessKey(after));
  const paired = changes.map((change): SymbolChange => {
    if (change.type !== 'removed' || change.before.decl.kind === 'module') return change;
    const { before } = change;
    const isFree = (other: SymbolChange & { type: 'added' }): boolean =>
      added.has(other) && other.after.decl.kind === before.decl.kind;
    const moved = byName.get(before.qualifiedName)?.find((other) => isFree(other) && other.after.key !== before.key);
    const renamed = byShape.get(namelessKey(before));
    const successor = moved ?? (renamed?.length === 1 && isFree(renamed[0]) ? renamed[0] : undefined);
    if (!successor) return change;
    added.delete(successor);
    return { type: moved ? 'moved' : 'renamed', before, after: successor.after };
  });
  const kept = paired.filter((change) => change.type !== 'added' || added.has(change));
  // The members of a type that came, went or changed its name do so with it.
  const isWhole = ({ type }: SymbolChange): boolean => type !== 'body' && type !== 'signature';
  const wholes = new Set(kept.filter(isWhole).flatMap(({ before, after }) => [before?.decl, after?.decl]));
  const goesWithHolder = ({ before, after }: SymbolChange): boolean =>
    [before, after].every(
      (one) => !one || (one.decl.parent?.kind !== 'module' && one.decl.parent && wholes.has(one.decl.parent)),
    );
  return kept.filter((change) => !isWhole(change) || !goesWithHolder(change) || hasNewSignature(change));
}

export const hasNewSignature = ({ before, after }: SymbolChange): boolean =>
  before !== undefined &&
  after !== undefined &&
  before.signature.slice(before.decl.name.length) !== after.signature.slice(after.decl.name.length);

function changesInFile(before: Map<string, Declared[]>, after: Map<string, Declared[]>): SymbolChange[] {
  const changes: SymbolChange[] = [];
  for (const name of new Set([...after.keys(), ...before.keys()])) {
    const olds = [...(before.get(name) ?? [])];
    const take = (test: (old: Declared) => boolean): Declared | undefined => {
      const index = olds.findIndex(test);
      return index < 0 ? undefined : olds.splice(index, 1)[0];
    };
    const news = (after.get(name) ?? []).map((one) => ({
      one,
      old: take(({ signature }) => signature === one.signature),
    }));
    for (const { one, old: same } of news) {
      const old = same ?? take(() => true);
      if (!old) changes.push({ type: 'added', after: one });
      else if (old.key !== one.key) changes.push({ type: 'moved', before: old, after: one });
      else if (old.own !== one.own) {
        changes.push({ type: same || one.decl.kind === 'module' ? 'body' : 'signature', before: old, after: one });
      }
    }
    for (const old of olds) changes.push({ type: 'removed', before: old });
  }
  // Imports are top-level code too, and change along with nearly anything.
  const isTopLevel = ({ type, after: now }: SymbolChange): boolean => now?.decl.kind === 'module' && type !== 'moved';
  return changes.some((change) => !isTopLevel(change)) ? changes.filter((change) => !isTopLevel(change)) : changes;
}

/** The same for a declaration before and after a rename: its holder, and its text and members without its name. */
function namelessKey({ key, qualifiedName, decl, own }: Declared): string {
  const members = decl.children.map(({ name }) => name).join();
  const holder = `${key}#${qualifiedName.slice(0, -decl.name.length)}`;
  return [holder, decl.kind, ...[own, members].map((text) => text.replaceAll(decl.name, ''))].join('\0');
}
