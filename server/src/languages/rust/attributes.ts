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
const unusualCfg =
  /^(windows|miri|loom|doc|docsrs|kani|fuzzing|wasi)$|^target_(os|arch|family|env|vendor)="(?!linux|x86_64|unix|gnu)|^feature="(nightly|unstable)/;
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

export function isUnusual(item: SyntaxNode): boolean {
  const condition = attributeNamed(item, 'cfg')?.child('arguments')?.text.replace(/\s+/g, '');
  const words = condition?.match(/\w+(="[^"]*")?\(?|\)/g)?.slice(0, 200) ?? [];
  let at = 0;
  const holds = (): boolean => {
    const word = words[at++];
    if (!word.endsWith('(')) return !unusualCfg.test(word);
    const parts: boolean[] = [];
    while (at < words.length && words[at] !== ')') parts.push(holds());
    at++;
    return word === 'not(' ? !parts[0] : word === 'any(' ? parts.includes(true) : !parts.includes(false);
  };
  return words.length > 0 && !holds();
}
