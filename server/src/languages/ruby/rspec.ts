import { Flag, isClassLike, none, type Decl, type Expr, type FileFacts } from '../../facts/facts';
import type { Evaluation } from '../kit/evaluation';
import { inOneRepo } from '../kit/paths';
import type { Reader } from '../kit/reader';
import type { SyntaxNode } from '../kit/syntax-node';
import { instance, type Resolution } from '../kit/types';

// RSpec runs its blocks in classes that it makes, so nothing in a spec says what their methods are.

export const describedClass = 'described_class';

/** The name under which each `config.include` is registered. With its space, no lookup of a name finds it. */
const registry = 'RSpec include';
const opensGroup = /^[fx]?(describe|context|feature)$/;

/** The `type` that rspec-rails gives the groups of a folder in `spec`, where it is not the folder's singular. */
const folderTypes: Partial<Record<string, string>> = { api: 'request', integration: 'request', mailboxes: 'mailbox' };

const isInConfigure = ({ parent }: SyntaxNode): boolean =>
  parent !== undefined &&
  ((parent.child('method')?.text === 'configure' && parent.child('receiver')?.text === 'RSpec') ||
    isInConfigure(parent));

/** Registers a `config.include Helpers`, so that specs in other files can find it. */
export function noteInclude(reader: Reader, node: SyntaxNode, call: Expr): void {
  if (node.child('receiver')?.type !== 'identifier' || !isInConfigure(node)) return;
  const options = { flags: Flag.Hidden, memberOf: reader.facts.decls[0] };
  reader.declare('registration', registry, node, options).values = [call];
}

/** The calls that open the example groups around a declaration, innermost first. */
function groupsAround(owner: Decl): Expr[] {
  const groups: Expr[] = [];
  for (let decl: Decl | undefined = owner; decl && !isClassLike(decl.kind); decl = decl.parent) {
    const call = decl.expr?.parent;
    if (call?.kind === 'call' && opensGroup.test(call.target?.name ?? '')) groups.push(call);
  }
  return groups;
}

/** The constant that the innermost group with one describes. */
export function resolveDescribedClass({ owner }: Expr, ev: Evaluation): Resolution | undefined {
  const subject = groupsAround(owner)
    .map(({ args }) => args[0])
    .find(({ kind }) => kind !== 'string' && kind !== 'template' && kind !== 'decl');
  return subject?.kind === 'name' || subject?.kind === 'member' ? ev.resolve(subject) : undefined;
}

function metadataOf(key: string, groups: readonly Expr[], file: FileFacts): string | undefined {
  const written = groups.flatMap(({ args }) => args).find(({ kind, name }) => kind === 'keyword' && name === key);
  if (written) return written.target?.kind === 'string' ? written.target.name : undefined;
  const folder = key === 'type' ? /\/spec\/(\w+)\//.exec(file.path)?.[1] : undefined;
  return folder && (folderTypes[folder] ?? folder.replace(/s$/, ''));
}

const includesFor = (ev: Evaluation, file: FileFacts): readonly Expr[] =>
  ev.registrations(registry).flatMap((decl) => (inOneRepo(decl.file.path, file.path) ? decl.values : none));

/** A method of the modules that the configuration includes in the groups around a site, if they agree on one. */
export function includedHelper(site: Expr, ev: Evaluation): Resolution | undefined {
  const { owner, name } = site;
  const groups = groupsAround(owner);
  if (groups.length === 0) return undefined;
  // A filter that is no plain `key: :value` counts as unmet.
  const isMet = ({ kind, name: key, target }: Expr): boolean =>
    kind === 'keyword' && target?.kind === 'string' && metadataOf(key, groups, owner.file) === target.name;
  const found = ev.remember(includesFor, owner.file, none).flatMap(({ args }) => {
    const mixin = args.length > 0 && args.slice(1).every(isMet) ? ev.typeOf(args[0]) : undefined;
    const method = mixin?.is === 'static' ? ev.memberOf(instance(mixin.decl), name, 'call', site) : undefined;
    return method?.members.length ? [method] : [];
  });
  if (found.length === 0 || found.some(({ members }) => members[0].decl !== found[0].members[0].decl)) return undefined;
  ev.markInferred();
  return found[0];
}
