import { Flag, has, type Decl, type DeclKind, type Expr } from '../../facts/facts';
import type { Reader } from '../kit/reader';
import type { SyntaxNode } from '../kit/syntax-node';
import { OpensList } from './flags';
import { Standard } from './standard';

// Members that a compiler writes. Each is hidden, and placed at the name of what it is written for.

export interface Generated {
  kind?: DeclKind;
  name: string;
  origin: Decl;
  type?: Expr;
  parameters?: readonly { name: string; type: Expr | undefined; flags?: number }[];
  flags?: number;
}

const parameterFlags = Flag.Rest | Flag.Optional | OpensList;

/** A parameter flagged `Rest` is given with the type of all its arguments together. */
export function generate(node: SyntaxNode, reader: Reader, member: Generated): Decl {
  const flags = Flag.Hidden | Flag.Exported | (member.flags ?? 0);
  const decl = reader.declare(member.kind ?? 'method', member.name, node, { flags });
  const { at, line } = member.origin;
  Object.assign(decl, { at, line, start: at, docStart: at, bodyStart: at, end: at, startLine: line, endLine: line });
  decl.type = member.type;
  reader.within(decl, () => {
    for (const { name, type, flags: own = 0 } of member.parameters ?? []) {
      const rest = own & Flag.Rest;
      reader.declare('parameter', name, node, { flags: own & parameterFlags }).type = rest ? type?.args[0] : type;
    }
  });
  return decl;
}

/** The written declaration that a generated member stands for; any other declaration as it is. */
export function originOf(decl: Decl): Decl {
  if (!has(decl, Flag.Hidden) || has(decl, Flag.Local) || decl.kind === 'parameter') return decl;
  // `values()` and `builder()` make no value of the type that they are written for.
  if (decl.kind === 'method' && has(decl, Flag.Static)) return decl;
  for (let holder = decl.parent; holder?.parent; holder = holder.parent) {
    const origin = [holder, ...holder.children].find((other) => other.at === decl.at && !has(other, Flag.Hidden));
    if (origin) return origin;
  }
  return decl;
}

export function declareEnumMembers(node: SyntaxNode, reader: Reader): void {
  const origin = reader.owner;
  const self = reader.declExpr(node, origin);
  const parameters = [{ name: 'name', type: reader.builtin(node, Standard.string) }];
  generate(node, reader, {
    name: 'values',
    origin,
    type: reader.builtin(node, Standard.array, [self]),
    flags: Flag.Static,
  });
  generate(node, reader, { name: 'valueOf', origin, type: self, parameters, flags: Flag.Static });
}

export const capitalised = (name: string): string => name.charAt(0).toUpperCase() + name.slice(1);
