import { addExpr } from '../../facts/create';
import { Flag, type FileFacts } from '../../facts/facts';
import { Fragments } from './fragments';
import type { SyntaxTree } from './syntax-node';

/**
 * The program in a template's host language that holds the template's code, as the template's own compiler would write
 * it. The host's rules read that program, and its facts are then moved to where their text stands in the template.
 */
export class Translation {
  private parts: { text: string; at: number; role: 'copy' | 'name' | 'glue' }[] = [];
  private position = 0;

  constructor(readonly source: string) {}

  get text(): string {
    return this.parts.map(({ text }) => text).join('');
  }

  copy(start: number, end: number): this {
    if (end > start) this.parts.push({ text: this.source.slice(start, end), at: start, role: 'copy' });
    this.position = Math.max(start, end);
    return this;
  }

  /** A name that the template spells in another way at this place, or leaves to its file's name. */
  name(text: string, at: number): this {
    this.parts.push({ text, at: (this.position = at), role: 'name' });
    return this;
  }

  /** Text that only joins the code. Its names are no sites and its declarations no symbols, but frameworks see both. */
  glue(text: string, at = this.position): this {
    this.parts.push({ text, at: (this.position = at), role: 'glue' });
    return this;
  }

  append(other: Translation): this {
    this.parts = this.parts.concat(other.parts);
    this.position = other.position;
    return this;
  }

  /** Moves the facts of `text` into the template. The names within its syntax errors become unproved sites. */
  relocate(facts: FileFacts, errors: SyntaxTree['errors']): FileFacts {
    const { source, text } = this;
    const origins = new Int32Array(text.length + 1).fill(source.length);
    const isGlue = new Uint8Array(text.length + 1);
    let offset = 0;
    for (const part of this.parts) {
      if (part.role === 'glue') isGlue.fill(1, offset, offset + part.text.length);
      for (let i = 0; i < part.text.length; i++)
        origins[offset++] = Math.min(source.length, part.at + (part.role === 'copy' ? i : 0));
    }
    const fragments = new Fragments(source);
    const lineAt = (at: number): number => fragments.node(at, at).line;
    const originOf = (at: number): number => origins[Math.min(at, text.length)];

    if (errors.length > 0) {
      addUnprovedNames(facts, text, errors);
      facts.problem = `irregular code at line ${lineAt(originOf(errors[0].start))} is matched by name only`;
    }
    for (const expr of facts.exprs) {
      if (isGlue[expr.at]) expr.use = 'none';
      expr.line = lineAt((expr.at = originOf(expr.at)));
    }
    for (const decl of facts.decls) {
      const last = Math.max(0, decl.end - 1);
      if (isGlue[decl.at]) decl.flags |= Flag.Hidden;
      decl.line = lineAt((decl.at = decl.parent ? originOf(decl.at) : 0));
      decl.startLine = lineAt((decl.start = Math.min(decl.at, originOf(decl.start))));
      decl.end = decl.parent ? Math.max(decl.at, originOf(last) + (isGlue[last] ? 0 : 1)) : source.length;
      decl.endLine = lineAt(Math.max(decl.at, decl.end - 1));
      decl.docStart = Math.min(decl.start, originOf(decl.docStart));
      decl.bodyStart = decl.parent ? Math.max(decl.start, Math.min(decl.end, originOf(decl.bodyStart))) : 0;
    }
    return facts;
  }
}

function addUnprovedNames(facts: FileFacts, text: string, errors: SyntaxTree['errors']): void {
  const read = new Set([...facts.exprs.filter(({ use }) => use !== 'none'), ...facts.decls].map(({ at }) => at));
  const [module] = facts.decls;
  for (const { start, end } of errors) {
    for (const { 0: name, index } of text.slice(start, end).matchAll(/[A-Za-z_]\w*/g)) {
      if (read.has(start + index)) continue;
      const target = addExpr(module, 'unknown', '', 0, start + index);
      Object.assign(addExpr(module, 'member', name, 0, start + index), { target, use: 'call' });
    }
  }
}
