import {
  childrenNamed,
  componentOf,
  enclosing,
  Flag,
  has,
  type Decl,
  type Expr,
  type FileFacts,
} from '../../facts/facts';
import type { Evaluation } from '../kit/evaluation';
import type { Reader } from '../kit/reader';
import type { SyntaxNode } from '../kit/syntax-node';
import { resolvedToType, unknown, type Resolution } from '../kit/types';
import { SeesInstance } from './flags';
import { readSvelteTemplate } from './svelte-template';
import { readVueTemplate } from './vue-template';

// A Vue or Svelte file is a function: its default export, which holds its template.

const isDefaultClass = (node: SyntaxNode): boolean =>
  node.type === 'export_statement' &&
  node.hasToken('default') &&
  node.child('declaration')?.type === 'class_declaration';

export function readComponent(reader: Reader, program: SyntaxNode): void {
  const { original, facts, owner: module } = reader;
  const readTemplate = (): unknown => (facts.dialect === 'vue' ? readVueTemplate : readSvelteTemplate)(reader);
  if (program.children.some(isDefaultClass)) {
    reader.visitChildren(program);
    const made = childrenNamed(module, 'default').at(0)?.values[0].decl ?? module;
    const template = reader.declare('method', undefined, program, { memberOf: made, flags: SeesInstance });
    return void reader.within(template, readTemplate);
  }
  // No identifier is like this name. The graph replaces it with the file's.
  const component = reader.declare('function', '<component>', program, { flags: Flag.Component | Flag.Exported });
  const [end, endLine] = [original.length, original.trimEnd().split('\n').length];
  const bodyStart = original.search(/[\r\n]|$/);
  Object.assign(component, { at: 0, docStart: 0, start: 0, line: 1, startLine: 1, bodyStart, end, endLine });
  reader.visitChildren(program);
  const exported = childrenNamed(module, 'default').find(({ kind }) => kind === 'export');
  if (exported && !/<script\s[^<>]{0,200}\bsetup\b/.test(original)) component.flags |= SeesInstance;
  // What the script itself exports stays as the second value.
  const offered = exported ?? reader.declare('export', 'default', program);
  offered.values = [reader.declExpr(program, component), ...offered.values];
  reader.within(component, readTemplate);
}

/** The expression after a component's own `export default`. */
export const exportedBy = (file: FileFacts): Expr | undefined =>
  childrenNamed(file.decls[0], 'default').at(0)?.values.at(1);

/** The declaration that holds the template in which an expression stands. */
export function templateAround({ owner }: Expr): Decl | undefined {
  if (owner.file.dialect !== 'vue') return undefined;
  const component = componentOf(owner.file);
  return enclosing(owner, (decl) => decl === component || has(decl, SeesInstance));
}

/** A name in a Vue template that the script does not offer is left open, for the framework to explain. */
export function resolveInTemplate(expr: Expr, ev: Evaluation): Resolution | undefined {
  const template = expr.kind === 'name' && !expr.decl ? templateAround(expr) : undefined;
  if (!template) return undefined;
  const { name, owner, use } = expr;
  const member = template.kind === 'method' ? ev.memberOf(ev.selfType(template), name, 'value') : undefined;
  if (member?.members.length) return member;
  const isOfInstance =
    has(template, SeesInstance) && use !== 'type' && !(use === 'render' && template.kind === 'method');
  const found = ev.lookUp(name, owner, 'any');
  const isGlobal = found?.members.some(({ decl }) => ev.isStandard(decl));
  return found && (isGlobal || !isOfInstance) ? undefined : resolvedToType(unknown);
}
