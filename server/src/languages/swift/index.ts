import { Flag, has, type Decl, type Expr } from '../../facts/facts';
import type { Evaluation } from '../kit/evaluation';
import type { Language } from '../kit/language';
import { addedMember, asOutsideType } from '../kit/outside-types';
import { repoOf } from '../kit/paths';
import { chooseByRepository } from '../kit/repositories';
import { resolvedToDecls, staticOf, substitute, unknown, type Type } from '../kit/types';
import { declarationRules, subscriptName } from './declarations';
import { expressionRules } from './expressions';
import { respellings } from './respellings';
import { typeRules } from './types';

/** A Swift package's target, or else the repository, as for an Xcode project. */
const moduleOf = (key: string): string => /\/(?:Sources|Tests)\/([^/]+)\//.exec(key)?.[1] ?? repoOf(key);

/** Arguments follow the parameters' order, and a trailing closure needs no label. */
function placeArguments(parameters: readonly Decl[], call: Expr): (Decl | undefined)[] {
  let next = 0;
  return call.args.map((argument, i) => {
    const isTrailing = argument.kind === 'decl' && call.args.slice(i).every(({ kind }) => kind === 'decl');
    const fits = (parameter: Decl): boolean =>
      argument.kind === 'keyword'
        ? parameter.name === argument.name
        : !has(parameter, Flag.Keyword) ||
          (isTrailing && (parameter.type?.kind === 'decl' || parameter === parameters.at(-1)));
    const position = parameters.findIndex(
      (parameter, j) =>
        j >= next &&
        fits(parameter) &&
        !(isTrailing && has(parameter, Flag.Optional) && parameter.type?.kind !== 'decl' && j < parameters.length - 1),
    );
    if (position < 0)
      return parameters[next - 1] && has(parameters[next - 1], Flag.Rest) ? parameters[next - 1] : undefined;
    next = position + 1;
    return parameters[position];
  });
}

function typeOf(expr: Expr, ev: Evaluation): Type | undefined {
  const { kind, name, target, parent } = expr;
  if (kind === 'special' && name === 'payload' && target) {
    const member = ev.resolve(target)?.members.at(0);
    return member
      ? { is: 'tuple', of: member.decl.bases.map((type) => substitute(ev.typeNamedBy(type), member.env)) }
      : unknown;
  }
  if (kind === 'special' && name === 'expected' && parent) {
    const whole = parent.parent?.kind === 'call' && parent.parent.target === parent ? parent.parent : parent;
    const expected = ev.bound(ev.expectedType(whole));
    return expected.is === 'instance'
      ? staticOf(expected.decl, expected.env)
      : expected.is === 'external'
        ? expected
        : unknown;
  }
  // A case with associated values is called.
  const callee = kind === 'call' && target?.kind === 'member' ? ev.resolve(target)?.members.at(0)?.decl : undefined;
  return callee?.kind === 'constant' && target ? ev.typeOf(target) : undefined;
}

export const swift: Language = {
  name: 'swift',
  ecosystem: { name: 'swift', manifests: ['Package.swift'] },
  dialects: [{ name: 'swift', grammar: 'swift', extensions: ['.swift'], respellings }],
  rules: { ...typeRules, ...expressionRules, ...declarationRules },
  implicitThis: true,
  overloads: true,
  staticallyTyped: true,
  extensions: 'anywhere',
  intrinsics: {
    identity: 'String URL .addingPercentEncoding',
    joinPath: '.appendingPathComponent',
    content: '.rawValue',
    wrapper: 'Optional Result Task',
  },
  standard: { string: 'String', boolean: 'Bool', list: 'Array', iterables: ['Sequence'] },
  callsThroughValues: true,
  protocols: { call: 'callAsFunction', index: subscriptName },
  packageOf: moduleOf,
  resolveModule: (specifier) => ({ is: 'package', name: specifier }),
  choosePackageMembers: (candidates, from, ev) =>
    chooseByRepository(candidates, from, ev, (key) => moduleOf(key) !== moduleOf(from.path)),
  // A module's name need not be that of its folder.
  missingName(site, ev) {
    const { name, owner } = site;
    const declared = ev.packageMembers(swift, repoOf(owner.file.path), name).filter((decl) => !has(decl, Flag.Private));
    return resolvedToDecls(declared) ?? asOutsideType(site, ev);
  },
  missingMember: (type, name, ev, site) => addedMember(swift, type, name, ev, site),
  labelsNameFunctions: true,
  placeArguments,
  typeOf,
};
