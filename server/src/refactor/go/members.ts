/** Unexported fields and methods cannot be used from another package, so no move may part them from their uses. */
import type { SyntaxNode } from '../../languages/kit/syntax-node';
import type { Draft } from '../drafts';
import { descendants, type Span } from '../syntax';
import { isExportedName, isFieldKey, literalTypeOf } from './names';
import type { GoPackages } from './packages';

export interface Member {
  draft: Draft;
  node: SyntaxNode;
  isUse: boolean;
}

/** The name by which an embedded field goes. */
export function embeddedName(field: SyntaxNode): SyntaxNode | undefined {
  const type = field.type === 'field_declaration' && !field.child('name') ? field.child('type') : undefined;
  return type?.type === 'generic_type' ? type.first : type;
}

export function unexportedMembers(packages: GoPackages, draft: Draft, root = draft.root): Member[] {
  return [root, ...descendants(root)].flatMap((inner): Member[] => {
    const node = embeddedName(inner) ?? inner;
    const isKey = node.type === 'identifier' && isFieldKey(node, (type) => packages.underlying(draft, type));
    const isMember = isKey || node.type === 'field_identifier' || (node !== inner && node.type === 'type_identifier');
    return isMember && !isExportedName(node.text) && node.text !== '_'
      ? [{ draft, node, isUse: isKey || node.field === 'field' }]
      : [];
  });
}

export function assertMembersStayReachable(
  packages: GoPackages,
  files: Draft[],
  isMoved: (draft: Draft, span: Span) => boolean,
): void {
  const { graph } = packages.drafts.codebase;
  const members = files.flatMap((draft) => unexportedMembers(packages, draft));
  const inMoved = new Set(members.filter(({ draft, node }) => isMoved(draft, node)).map(({ node }) => node.text));
  for (const { draft, node, isUse } of members.filter((member) => inMoved.has(member.node.text))) {
    const side = isMoved(draft, node);
    const declarations = members.filter((other) => !other.isUse && other.node.text === node.text);
    const across = declarations.filter((other) => isMoved(other.draft, other.node) !== side);
    if (across.length === 0) continue;
    if (!isUse) {
      if (
        node.parent?.type === 'method_elem' &&
        across.some((other) => other.node.parent?.type !== 'field_declaration')
      ) {
        draft.refuse(node, `a type of another package could not implement the unexported method ${node.text}`);
      }
      continue;
    }
    const file = graph.file(draft.key);
    const edge = file && graph.edgesIn(file).find(({ at, to }) => at === node.start && to >= 0);
    const target = edge && graph.info(edge.to);
    const isOnItsSide =
      target &&
      declarations.some(
        (other) => !across.includes(other) && other.draft.key === target.file.key && other.node.start === target.at,
      );
    if (!isOnItsSide)
      draft.refuse(
        node,
        `${node.text} is not exported, and ${target || across.length === declarations.length ? 'would' : 'may'} be in another package than this use`,
      );
  }
  for (const draft of files) {
    const underlying = (type: SyntaxNode): SyntaxNode => packages.underlying(draft, type);
    for (const braces of descendants(draft.root).filter(
      ({ type, first }) => type === 'literal_value' && first?.type === 'literal_element',
    )) {
      const type = literalTypeOf(braces, underlying);
      const [declared] =
        type?.type === 'type_identifier' ? packages.declared(packages.packageOf(draft), type.text) : [];
      if (
        !declared ||
        isMoved(declared.draft, declared.node) === isMoved(draft, braces) ||
        declared.node.child('type')?.type !== 'struct_type'
      )
        continue;
      if (unexportedMembers(packages, declared.draft, declared.node).length > 0)
        draft.refuse(braces, `this literal fills unexported fields of ${type?.text} by position`);
    }
  }
}
