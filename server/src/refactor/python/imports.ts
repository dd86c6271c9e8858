/** Reads, writes and removes Python's imports. */
import type { SyntaxNode } from '../../languages/kit/syntax-node';
import type { Draft } from '../drafts';
import {
  addingBlock,
  addingItem,
  addingLines,
  indentAt,
  inserting,
  lineStart,
  removing,
  removingItem,
  replacing,
  withComments,
} from '../layout';
import type { Declaration, Import, Wanted } from '../modules/modules';
import type { Edit } from '../plan';
import { descendants, lineage, topStatementOf } from '../syntax';
import { bindingsIn, importedBy, importTypes, isForTypeCheckers } from './names';

export const scopeAround = (node: SyntaxNode): SyntaxNode | undefined =>
  lineage(node).find(({ type }) => /^(?:function|class)_definition$/.test(type));
export const isDocstring = (statement: SyntaxNode | undefined): boolean =>
  statement?.type === 'expression_statement' && statement.first?.type === 'string';

/** Under `try` or `if`, where another branch may bind the name to something else. */
export const isConditional = (statement: SyntaxNode): boolean =>
  !scopeAround(statement) &&
  statement.parent?.parent !== undefined &&
  !(isForTypeCheckers(statement) && !statement.parent.parent.child('alternative'));

export function importsIn(root: SyntaxNode): Omit<Import, 'module'>[] {
  const statements = descendants(root, ({ type }) => type !== 'expression_statement').filter(
    ({ type }) => type === 'import_statement' || type === 'import_from_statement',
  );
  return statements.flatMap((statement): Omit<Import, 'module'>[] => {
    const from = statement.child('module_name')?.text.replace(/\s/g, '');
    const base = { statement, scope: scopeAround(statement), typeOnly: isForTypeCheckers(statement) };
    if (from && statement.ofType('wildcard_import'))
      return [{ ...base, kind: 'star', specifier: from, node: statement }];
    return statement.childrenIn('name').map((node) => {
      const name = (node.child('name') ?? node).text;
      const local = node.child('alias')?.text ?? name;
      return from
        ? { ...base, kind: 'named', specifier: from, imported: name, local, node }
        : { ...base, kind: 'module', specifier: name, local, node };
    });
  });
}

/** A name that several conditional imports bind counts as the module's own. */
export function declarationsIn(root: SyntaxNode): Map<string, Declaration> {
  const conditional = descendants(root, ({ type }) => !/_definition$|^expression_statement$/.test(type)).filter(
    (node) => importTypes.has(node.type) && isConditional(node),
  );
  const bound = [
    ...bindingsIn(root).map((node) => ({ name: node.text, node })),
    ...conditional.flatMap((node) => importedBy(node).map((name) => ({ name, node }))),
  ];
  const declarations = new Map<string, Declaration>();
  for (const { name, node } of bound.sort((a, b) => a.node.start - b.node.start)) {
    const known = declarations.get(name);
    const isValue = !/_definition$/.test(node.parent?.type ?? '') && !importTypes.has(node.type);
    declarations.set(name, {
      statements: [...new Set([...(known?.statements ?? []), topStatementOf(node)])],
      isTypeOnly: (known?.isTypeOnly ?? true) && isForTypeCheckers(node),
      isMutable: known !== undefined && isValue,
      isValue,
    });
  }
  return declarations;
}

const itemOf = ({ imported, local }: Wanted): string =>
  imported === local ? `${imported}` : `${imported} as ${local}`;

export function importText(wanted: Wanted, specifier: string): string {
  const { kind, local = specifier } = wanted;
  if (kind === 'named' || kind === 'star') return `from ${specifier} import ${kind === 'star' ? '*' : itemOf(wanted)}`;
  const name = specifier.slice(specifier.lastIndexOf('.') + 1);
  const parent = specifier.slice(0, -name.length).replace(/(?<=\w)\.$/, '');
  const isFrom = specifier.startsWith('.') || (parent !== '' && wanted.like?.kind === 'named' && !local.includes('.'));
  if (isFrom) return `from ${parent} import ${name}${kind === 'effect' || local === name ? '' : ` as ${local}`}`;
  return `import ${specifier}${local === specifier ? '' : ` as ${local}`}${kind === 'effect' ? '  # noqa: F401' : ''}`;
}

export const siblingFor = (
  imports: Import[],
  wanted: Wanted,
  specifier: string,
  block: SyntaxNode | undefined,
): Import | undefined =>
  wanted.kind === 'named'
    ? imports.find(
        (entry) => entry.kind === 'named' && entry.specifier === specifier && entry.statement.parent === block,
      )
    : undefined;

/** The imports, docstring and the like with which a file starts. */
function header(root: SyntaxNode): SyntaxNode[] {
  const isHeader = (node: SyntaxNode, i: number): boolean =>
    importTypes.has(node.type) || (i === 0 && isDocstring(node));
  const end = root.children.findIndex(
    (node, i) => !isHeader(node, i) && !/^(?:if|try)_statement$/.test(node.type) && !/^__\w+__\b/.test(node.text),
  );
  return root.children.slice(0, end < 0 ? undefined : end).filter(isHeader);
}

export const typeCheckingBlock = (root: SyntaxNode): SyntaxNode | undefined =>
  root
    .allOfType('if_statement')
    .flatMap((node) => (node.child('alternative') ? [] : (node.child('consequence') ?? [])))
    .find((block) => block.first && isForTypeCheckers(block.first));

/** Adds a line after the file's first imports. Such a line that is not an import is set apart. */
export function addingToHeader(draft: Draft, lines: string, after?: SyntaxNode): Edit {
  const { root, text } = draft;
  const last = after ?? header(root).at(-1);
  if (last)
    return addingLines(
      text,
      last.end,
      (importTypes.has(last.type) && /^(?:from|import) /.test(lines) && last.type !== 'future_import_statement'
        ? ''
        : '\n') + lines,
    );
  if (!root.first) return addingBlock(draft, lines, 1);
  return inserting(
    lineStart(text, withComments(draft, root.first).start),
    `${lines}\n\n${/_definition$/.test(root.first.type) ? '\n' : ''}`,
  );
}

export function addingImport(
  draft: Draft,
  imports: Import[],
  wanted: Wanted,
  specifier: string,
  beside?: Import,
): Edit {
  const { root, text } = draft;
  const block = beside?.statement.parent ?? (wanted.typeOnly ? typeCheckingBlock(root) : root);
  const leading = block === root && !beside ? header(root) : (block?.children ?? []);
  const near = imports.filter(({ statement }) => leading.includes(statement));
  const sibling = siblingFor(near, wanted, specifier, block);
  if (sibling) return addingItem(draft, sibling.statement.childrenIn('name'), itemOf(wanted));
  const line = importText(wanted, specifier);
  const kin = near.filter(({ module }) => (module === undefined) === (wanted.module === undefined));
  // Sorted imports stay sorted, with plain ones before those with `from`.
  const sortKey = (written: string): string =>
    written
      .replace(/^import /, '0')
      .replace(/^from /, '1')
      .toLowerCase();
  const earlier = kin.filter(({ statement }) => sortKey(statement.text) < sortKey(line));
  const next = beside
    ? undefined
    : earlier.length === 0
      ? (kin.at(0) ?? (wanted.module ? undefined : near.at(0)))
      : undefined;
  if (next)
    return inserting(
      lineStart(text, next.statement.start),
      `${indentAt(text, next.statement.start)}${line}\n${kin.length > 0 ? '' : '\n'}`,
    );
  const last = beside?.statement ?? earlier.at(-1)?.statement ?? (block === root ? undefined : block?.last);
  if (last) return addingLines(text, last.end, indentAt(text, last.start) + line);
  // The project's own modules are a group after the libraries.
  const library = near.at(-1)?.statement;
  return library ? addingLines(text, library.end, `\n${line}`) : addingToHeader(draft, line);
}

export function removingImport(draft: Draft, { node, statement }: Import): Edit {
  const items = statement.childrenIn('name');
  if (items.length > 1) return removingItem(draft, items, node);
  const block = statement.parent;
  const isAlone = block?.type === 'block' && block.children.length === 1;
  if (isAlone && !(isForTypeCheckers(statement) && !isConditional(statement))) return replacing(statement, 'pass');
  const whole = isAlone ? (block.parent ?? statement) : statement;
  return removing(draft.text, { start: whole.start, end: withComments(draft, whole).end });
}
