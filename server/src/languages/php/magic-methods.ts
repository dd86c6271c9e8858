import { Flag, has, type Decl } from '../../facts/facts';
import type { Evaluation } from '../kit/evaluation';
import type { Reader } from '../kit/reader';
import { SyntaxNode } from '../kit/syntax-node';
import { resolution, type Resolution, type Type } from '../kit/types';
import { readDocumentedUnion } from './types';

// The `@method` tags of a class, which are all that a Laravel facade declares.

const tag = /@method[ \t]+(static[ \t]+)?(?:((?:[^\s<(]|<[^>\n]{0,200}>)+)[ \t]+)?(\w+)\(.*/g;

/** They are no symbols and no ordinary members: in the workspace, such a call should reach the code behind `__call`. */
export function declareMagicMethods(reader: Reader, holder: Decl, node: SyntaxNode): void {
  const comment = reader.commentBefore(node.start);
  if (!comment?.text.includes('@method')) return;
  let { line, start } = comment;
  for (const text of comment.text.split('\n')) {
    for (const { 0: whole, 1: modifier, 2: result, 3: name, index } of text.matchAll(tag)) {
      const span = (from: number, length: number): SyntaxNode =>
        new SyntaxNode(reader.source, 'name', '', undefined, start + from, start + from + length, line, line);
      const flags = Flag.Local | Flag.Hidden | Flag.Abstract | (modifier ? Flag.Static : 0);
      const nameNode = span(text.indexOf(`${name}(`, index), name.length);
      const method = reader.declare('method', nameNode, span(index, whole.length), { flags, memberOf: holder });
      if (result) method.type = readDocumentedUnion(reader, comment, result, start + text.indexOf(result, index), line);
    }
    start += text.length + 1;
    line++;
  }
}

/** A method that an installed class among a type's ancestors documents. */
export function magicMethod(type: Type, name: string, ev: Evaluation): Resolution | undefined {
  const self = ev.project.installed && ev.asInstance(type);
  if (self?.is !== 'instance') return undefined;
  for (const ancestor of ev.ancestry(self)) {
    if (ancestor.is !== 'instance' || !ev.isInstalled(ancestor.decl)) continue;
    const decl = ev.ownMembers(ancestor.decl, name).find((one) => one.kind === 'method' && has(one, Flag.Local));
    if (decl) return resolution([{ decl, env: new Map([[ancestor.decl, self]]) }], type);
  }
  return undefined;
}
