import { addDecl, addExpr } from '../../facts/create';
import { Flag, type Expr } from '../../facts/facts';
import { instance, type Type } from '../../languages/kit/types';

// Helpers such as `mapActions(['add'])` and `mapActions({ put: 'add' })` give an object that stands for a store's members.

/** Makes that object the call's `decl`. Each string becomes a use of a member of what `storeOf` makes for it. */
export function declareMapped(call: Expr, storeOf: (written: Expr) => Expr): void {
  const list = call.args.at(-1);
  const pairs =
    list?.kind === 'literal'
      ? list.args.map((item) => ({ name: item.name, values: [item] }))
      : (list?.kind === 'decl' && list.decl?.children) || [];
  for (const { name, values } of pairs) {
    const written = values.at(0);
    if (written?.kind !== 'string') continue;
    call.decl ??= addDecl(call.owner.file, 'object', '', Flag.Hidden, call.owner);
    const target = storeOf(written);
    const cut = written.name.lastIndexOf('/') + 1;
    const member = addExpr(call.owner, 'member', written.name.slice(cut), written.line, written.at + 1 + cut);
    addDecl(call.owner.file, 'field', name, Flag.Hidden, call.decl).values = [
      Object.assign(member, { target, use: 'read' }),
    ];
  }
}

export const typeOfMapped = ({ kind, decl }: Expr): Type | undefined =>
  kind === 'call' && decl ? instance(decl) : undefined;

/** An expression that only a framework's hooks give a meaning. */
export const addSpecial = ({ owner, line, at }: Expr, name: string, args: Expr[]): Expr =>
  Object.assign(addExpr(owner, 'special', name, line, at), { args });
