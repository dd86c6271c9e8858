/** Unexported fields and methods cannot be used from another package, so a move that parts one from a use exports it. */
import type { SyntaxNode } from '../../languages/kit/syntax-node';
import { instance } from '../../languages/kit/types';
import type { Draft } from '../drafts';
import { descendants, lineage, type Span } from '../syntax';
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

/** Exporting one of these would change what the standard library does with the type. */
const meaningfulMethod = /^(?:String|GoString|Error|Format|Unwrap|Is|As|Close|Flush|Read.*|Write.*|(?:Unm|M)arshal.*)$/;

export const receiverOf = (method: SyntaxNode): string | undefined =>
  descendants(method.child('receiver') ?? method).find(({ type }) => type === 'type_identifier')?.text;

export const capitalised = (name: string): string => name.charAt(0).toUpperCase() + name.slice(1);

/** The declarations and uses of the members that must be exported. `files` are the whole package. */
export function membersToExport(
  packages: GoPackages,
  files: Draft[],
  isMoved: (draft: Draft, span: Span) => boolean,
): Member[] {
  const members = files.flatMap((draft) => unexportedMembers(packages, draft));
  const inMoved = new Set(members.filter(({ draft, node }) => isMoved(draft, node)).map(({ node }) => node.text));
  const declarationsOf = (name: string): Member[] => members.filter(({ isUse, node }) => !isUse && node.text === name);
  const isAcross = (a: Member, b: Member): boolean => isMoved(a.draft, a.node) !== isMoved(b.draft, b.node);
  const crossing = new Set(
    filledByPosition(packages, files, isMoved).flatMap((field) => members.filter(({ node }) => node === field.node)),
  );
  for (const member of members.filter(({ node }) => inMoved.has(node.text))) {
    const { draft, node, isUse } = member;
    const declarations = declarationsOf(node.text);
    const across = declarations.filter((other) => isAcross(member, other));
    if (
      node.parent?.type === 'method_elem' &&
      across.some((other) => other.node.parent?.type !== 'field_declaration')
    ) {
      draft.refuse(node, `a type of another package could not implement the unexported method ${node.text}`);
    }
    const meant = isUse && across.length > 0 ? declarationOf(packages, member, declarations) : undefined;
    if (meant && isAcross(member, meant)) crossing.add(meant);
  }
  return [...crossing].flatMap((declaration) => {
    const declarations = declarationsOf(declaration.node.text);
    assertExportable(packages, files, declaration, declarations);
    const uses = members.filter(({ isUse, node }) => isUse && node.text === declaration.node.text);
    return [declaration, ...uses.filter((use) => declarationOf(packages, use, declarations) === declaration)];
  });
}

function declarationOf(packages: GoPackages, { draft, node }: Member, declarations: Member[]): Member {
  if (declarations.length === 1) return declarations[0];
  const { graph } = packages.drafts.codebase;
  const file = graph.file(draft.key);
  const edge = file && graph.edgesIn(file).find(({ at, to }) => at === node.start && to >= 0);
  const target = edge && graph.info(edge.to);
  const meant = declarations.find((other) => other.draft.key === target?.file.key && other.node.start === target.at);
  return (
    meant ??
    draft.refuse(node, `it is not proved which ${node.text} this is, and one of them would be in another package`)
  );
}

/** The unexported fields of the structs that a literal on the other side fills without naming them. */
function filledByPosition(
  packages: GoPackages,
  files: Draft[],
  isMoved: (draft: Draft, span: Span) => boolean,
): Member[] {
  return files.flatMap((draft) =>
    descendants(draft.root)
      .filter(({ type, first }) => type === 'literal_value' && first?.type === 'literal_element')
      .flatMap((braces) => {
        const type = literalTypeOf(braces, (outer) => packages.underlying(draft, outer));
        const [declared] =
          type?.type === 'type_identifier' ? packages.declared(packages.packageOf(draft), type.text) : [];
        const isParted =
          declared?.node.child('type')?.type === 'struct_type' &&
          isMoved(declared.draft, declared.node) !== isMoved(draft, braces);
        return isParted ? unexportedMembers(packages, declared.draft, declared.node) : [];
      }),
  );
}

function assertExportable(packages: GoPackages, files: Draft[], { draft, node }: Member, namesakes: Member[]): void {
  const exported = capitalised(node.text);
  const refuse = (why: string): never => draft.refuse(node, `another package would use ${node.text}, ${why}`);
  const isMethod = node.parent?.type === 'method_declaration';
  const holder = isMethod && node.parent ? receiverOf(node.parent) : lineage(node).at(4)?.child('name')?.text;
  const [owner] = packages.declared(packages.packageOf(draft), holder ?? '');
  const isInInterface = isMethod
    ? namesakes.some((other) => other.node.parent?.type === 'method_elem')
    : node.parent?.type === 'method_elem';
  if (!owner || isInInterface || node.type !== 'field_identifier' || !isExportedName(exported))
    refuse('which cannot simply be exported');

  const { graph, program } = packages.drafts.codebase;
  const symbol = graph.byId(`${owner.draft.key}#${holder}`);
  const decl = symbol === undefined ? undefined : program.declOf(symbol);
  // A type that embeds this one would get the new name too, in place of any from deeper down.
  const isEmbedded = files.some(
    ({ root, text }) =>
      text.includes(`.${exported}`) && descendants(root).some((field) => embeddedName(field)?.text === holder),
  );
  if (!decl || isEmbedded || program.evaluator().memberOf(instance(decl), exported))
    refuse(`and the name ${exported} is taken or may be`);

  const fields = descendants(owner.node).filter(({ type }) => type === 'field_declaration');
  const isEncoded = files.some((file) =>
    packages.imports(file).some(({ path }) => /json|xml|gob|ya?ml|toml/.test(path)),
  );
  const mayBeSerialised = fields.some(
    (field) => field.child('tag') ?? (isEncoded && isExportedName(field.first?.text ?? '')),
  );
  if (isMethod ? meaningfulMethod.test(exported) : mayBeSerialised)
    refuse('and exporting it could change how the type is printed or encoded');
}
