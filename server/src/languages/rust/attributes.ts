import { none, type Expr } from '../../facts/facts';
import type { Reader } from '../kit/reader';
import type { SyntaxNode } from '../kit/syntax-node';
import { readMacroArguments } from './macros';
import { readPath } from './paths';

/** The compiler's own attributes, which name nothing. */
const inert = new Set(
  'cfg cfg_attr derive doc allow warn deny forbid expect inline must_use repr path deprecated non_exhaustive macro_use macro_export track_caller cold default'.split(
    ' ',
  ),
);
const attributeLists = new WeakMap<SyntaxNode, Map<SyntaxNode, SyntaxNode[]>>();

/** The grammar puts attributes beside their item, not in it. */
export function attributesOf(item: SyntaxNode): readonly SyntaxNode[] {
  if (!item.parent) return none;
  let lists = attributeLists.get(item.parent);
  if (!lists) {
    attributeLists.set(item.parent, (lists = new Map()));
    let pending: SyntaxNode[] = [];
    for (const child of item.parent.children) {
      if (child.type === 'attribute_item') pending.push(child);
      else if (pending.length > 0) {
        lists.set(child, pending);
        pending = [];
      }
    }
  }
  return lists.get(item) ?? none;
}

export function attributeNamed(item: SyntaxNode, name: string): SyntaxNode | undefined {
  return attributesOf(item).find((attribute) => attribute.first?.first?.text === name)?.first;
}

export function readAttributes(item: SyntaxNode, reader: Reader): readonly Expr[] {
  return attributesOf(item).flatMap(({ first: attribute }) => {
    const path = attribute?.first && !inert.has(attribute.first.text) ? readPath(attribute.first, reader) : undefined;
    if (!attribute || !path) return [];
    // Its arguments are the macro's own words, so only their text counts.
    const firstArgument = reader.facts.exprs.length;
    const tokens = attribute.child('arguments');
    const values = tokens ? readMacroArguments(tokens, reader) : none;
    for (const expr of reader.facts.exprs.slice(firstArgument)) expr.use = 'none';
    path.use = 'type';
    return reader.expr('call', attribute, path, values);
  });
}

/** Each `cfg` of an item is the `special` form `cfg` among its decorators, with the condition's text as its target. */
export function readConditions(item: SyntaxNode, reader: Reader): Expr[] {
  return attributesOf(item).flatMap(({ first: attribute }) => {
    const condition =
      attribute?.first?.text === 'cfg' ? attribute.child('arguments')?.text.replace(/\s+/g, '') : undefined;
    return condition ? reader.expr('special', item, reader.string(item, condition), none, 'cfg') : [];
  });
}
