import { Flag, type Decl, type Expr } from '../../facts/facts';
import type { Evaluation } from '../kit/evaluation';
import type { Reader } from '../kit/reader';
import type { SyntaxNode } from '../kit/syntax-node';
import { substitute, type Type } from '../kit/types';
import { readDocumentedUnion } from './types';

// The `@property` tags of a class give types to what `__get` returns. They are no members, since a use of such a
// property should still reach what a framework knows to be behind it, such as a column or a relation.

const tag = /@property(?:-read)?[ \t]+((?:[^\s<*]|<[^>\n]{0,200}>)+)[ \t]+\$(\w+)/;

/** With its space, no lookup of a member finds it. */
const nameOf = (property: string): string => `@property ${property}`;

export function declareMagicProperties(reader: Reader, holder: Decl, node: SyntaxNode): void {
  const comment = reader.commentBefore(node.start);
  if (!comment?.text.includes('@property')) return;
  let { line, start } = comment;
  for (const text of comment.text.split('\n')) {
    const match = tag.exec(text);
    if (match) {
      const typeAt = text.indexOf(match[1], match.index + match[0].search(/\s/));
      const decl = reader.declare('variable', nameOf(match[2]), comment, { flags: Flag.Hidden, memberOf: holder });
      decl.type = readDocumentedUnion(reader, comment, match[1], start + typeAt, line);
    }
    start += text.length + 1;
    line++;
  }
}

/** The documented type of a property that nothing else explains. */
export function typeOfMagicProperty(site: Expr, ev: Evaluation): Type | undefined {
  const holder = site.target && ev.bound(ev.typeOf(site.target));
  if (holder?.is !== 'instance') return undefined;
  for (const ancestor of ev.ancestry(holder)) {
    const decl = ancestor.is === 'instance' ? ev.ownMembers(ancestor.decl, nameOf(site.name)).at(0) : undefined;
    if (!decl?.parent) continue;
    if (ev.resolve(site)?.members.length) return undefined;
    return substitute(ev.typeNamedBy(decl.type), new Map([[decl.parent, holder]]));
  }
  return undefined;
}
