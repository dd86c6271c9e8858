/** Writes and removes imports and exports in a file's own style. */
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
import type { Import, Wanted } from '../modules/modules';
import type { Edit } from '../plan';
import { exportsObjectOf, offersIn } from './imports';

export interface Style {
  quote: string;
  semicolon: string;
  /** Inside braces. */
  padding: string;
  isCommonJs: boolean;
  /** Imports of types say so. */
  marksTypes: boolean;
}

/** From the first of these texts that shows each habit. */
export function styleOf(texts: string[], isCommonJs: boolean): Style {
  const first = (pattern: RegExp): string | undefined =>
    texts.map((text) => pattern.exec(text)?.[1]).find((found) => found !== undefined);
  return {
    quote: first(/(?:from |require\(|import )(['"])/) ?? first(/[(=] ?(['"])/) ?? "'",
    semicolon:
      first(/(?:from ['"].*['"]|require\(.*\))(;?)\s*$/m) ?? (texts.some((text) => /;\s*$/m.test(text)) ? ';' : ''),
    padding: first(/^(?:import|export|const)(?: type)? \{( ?)\w/m) ?? ' ',
    isCommonJs,
    marksTypes: texts.some((text) => /^import (?:type |\{[^}]*\btype \w)/m.test(text)),
  };
}

function itemOf({ imported = '', local, exported }: Wanted, { isCommonJs }: Style): string {
  const name = local ?? exported;
  return name === imported ? imported : `${imported}${isCommonJs ? ': ' : ' as '}${name}`;
}

export function importText(wanted: Wanted, specifier: string, style: Style): string {
  const { kind, local, imported, exported, typeOnly } = wanted;
  const source = style.quote + specifier + style.quote;
  const list = `{${style.padding}${itemOf(wanted, style)}${style.padding}}`;
  if (style.isCommonJs)
    return `${kind === 'effect' ? '' : `const ${kind === 'module' ? local : list} = `}require(${source})${style.semicolon}`;
  const what = kind === 'module' ? `* as ${local}` : imported === 'default' && local ? local : list;
  const head = `${exported && !local ? 'export' : 'import'} ${typeOnly ? 'type ' : ''}`;
  return `${kind === 'effect' ? 'import ' : `${head}${what} from `}${source}${style.semicolon}`;
}

/** An import of the same file that can take one more name. */
export function siblingFor(imports: Import[], wanted: Wanted, specifier: string): Import | undefined {
  if (wanted.kind !== 'named' || (wanted.imported === 'default' && wanted.local)) return undefined;
  return imports.find(
    (entry) =>
      entry.specifier === specifier &&
      /^(?:named_imports|export_clause|object_pattern)$/.test(entry.node.parent?.type ?? '') &&
      (entry.local === undefined) === (wanted.local === undefined) &&
      entry.statement.hasToken('type') === wanted.typeOnly,
  );
}

export function addingImport(
  draft: Draft,
  imports: Import[],
  wanted: Wanted,
  specifier: string,
  style: Style,
  beside?: Import,
): Edit {
  const { text, root } = draft;
  const sibling = siblingFor(imports, wanted, specifier);
  if (sibling?.node.parent) return addingItem(draft, sibling.node.parent.children, itemOf(wanted, style));
  const line = importText(wanted, specifier, style);
  const isReExport = wanted.exported !== undefined && !wanted.local;
  const statements = imports
    .filter(({ kind, statement }) => kind !== 'opaque' && (statement.type === 'export_statement') === isReExport)
    .map(({ statement }) => statement);
  const firstCode = root.children.find(
    (node) => !imports.some(({ statement }) => statement === node) && !isPrologue(node),
  );
  const leading = statements.filter(({ start }) => isReExport || start < (firstCode?.start ?? Infinity));
  // Libraries come before the project's own files.
  const isLibrary = !isReExport && !specifier.startsWith('.') && !wanted.module;
  const libraries = leading.filter((node) =>
    imports.some((entry) => entry.statement === node && !entry.module && !entry.specifier.startsWith('.')),
  );
  const last = beside?.statement ?? (isLibrary ? libraries : leading).at(-1);
  if (!last && leading.length > 0)
    return inserting(lineStart(text, leading[0].start), `${indentAt(text, leading[0].start)}${line}\n`);
  if (last) return addingLines(text, last.end, indentAt(text, last.start) + line);
  const next = root.children.find((node) => !isPrologue(node));
  if (!next || (isReExport && imports.length > 0)) return addingBlock(draft, line, 1, firstCode);
  return inserting(
    lineStart(text, withComments(draft, next).start),
    `${indentAt(text, next.start)}${line}\n${next === firstCode ? '\n' : ''}`,
  );
}

const isPrologue = (node: SyntaxNode): boolean =>
  node.type === 'hash_bang_line' || (node.type === 'expression_statement' && node.first?.type === 'string');

/** A comment above an import may be the file's, so it stays. */
function removingStatement(draft: Draft, statement: SyntaxNode): Edit {
  return removing(draft.text, { start: statement.start, end: withComments(draft, statement).end });
}

export function removingImport(draft: Draft, imports: Import[], entry: Import): Edit {
  const { node, statement } = entry;
  if (imports.filter((other) => other.statement === statement).length === 1) return removingStatement(draft, statement);
  const part = node.parent?.children.length === 1 ? node.parent : node;
  return removingItem(draft, part.parent?.children ?? [], part);
}

export const replacingImport = ({ node, statement }: Import, wanted: Wanted, specifier: string, style: Style): Edit => {
  const source = statement.child('source');
  const isSameItem =
    source && node.text.replace(/^type\s+/, '') === itemOf(wanted, style) && node.type !== 'identifier';
  return isSameItem
    ? replacing({ start: source.start + 1, end: source.end - 1 }, specifier)
    : replacing(statement, importText(wanted, specifier, style));
};

export function removeOffers(draft: Draft, name: string): void {
  for (let offer; (offer = offersIn(draft.root).find(({ local }) => local === name));) {
    const { item, statement } = offer;
    const items = item?.parent?.children ?? [];
    draft.edit([item && items.length > 1 ? removingItem(draft, items, item) : removingStatement(draft, statement)]);
  }
}

export function addingCommonJsExport(draft: Draft, exported: string, local: string, style: Style): Edit {
  const statements = draft.root.children;
  const object = statements.map(exportsObjectOf).find((found) => found !== undefined);
  const item = exported === local ? local : `${exported}: ${local}`;
  if (object)
    return object.first
      ? addingItem(draft, object.children, item)
      : replacing(object, `{${style.padding}${item}${style.padding}}`);
  const prefix =
    /^(?:module\.)?exports(?=\.)/m.exec(draft.text)?.[0] ??
    (/\bmodule\.exports\b/.test(draft.text) ? 'module.exports' : undefined);
  return addingBlock(
    draft,
    `${prefix ? `${prefix}.${exported} = ${local}` : `module.exports = {${style.padding}${item}${style.padding}}`}${style.semicolon}`,
    1,
  );
}
