import { childrenNamed, Flag, has, isCallable, parametersOf, type Decl, type Expr } from '../../facts/facts';
import { acceptsCount } from '../kit/calls';
import { doubtfulCost, type Evaluation } from '../kit/evaluation';
import { noEnv, type Resolution, type Type } from '../kit/types';
import { CSharpFlag } from './flags';
import { canUse, isInScope } from './scopes';

/** Whether a method of the type itself takes the call, which it does before any extension method. */
function takes({ decl }: { decl: Decl }, call: Expr, evaluation: Evaluation): boolean {
  if (isCallable(decl.kind)) return acceptsCount(decl, call);
  const type = evaluation.typeOfDecl(decl);
  return type.is !== 'instance' || has(type.decl, CSharpFlag.Delegate);
}

function ownExtensions(site: Expr, isCalled: boolean, evaluation: Evaluation): Decl[] {
  const { file } = site.owner;
  return evaluation.symbolsNamed(evaluation.languageOf(file), site.name).flatMap((symbol) => {
    const method =
      has(symbol, CSharpFlag.ExtensionMethod) &&
      has(symbol, Flag.Getter) !== isCalled &&
      canUse(file, symbol.key, evaluation)
        ? symbol.load()
        : undefined;
    return method?.parent && isInScope(method.parent, site.owner, evaluation) ? method : [];
  });
}

function standardExtensions(name: string, evaluation: Evaluation): readonly Decl[] {
  const module = evaluation.project.prelude('csharp', 'global')?.decls[0];
  return module ? childrenNamed(module, 'Enumerable').flatMap((holder) => childrenNamed(holder, name)) : [];
}

/** `receiver.Name(...)` if it calls an extension method, or without a call `receiver.Name` if it is an extension property. */
export function extensionMemberOf(
  written: Type,
  site: Expr,
  call: Expr | undefined,
  evaluation: Evaluation,
): Resolution | undefined {
  if (written.is === 'unknown') return undefined;
  // What looks like a namespace may be a property of a base class out of view.
  const receiver = written.is === 'package' || written.is === 'static' ? evaluation.asInstance(written) : written;
  const ownMembers = () =>
    evaluation.memberOf(written.is === 'static' ? written : receiver, site.name, call ? 'call' : 'value')?.members ??
    [];
  // Most reads end here, without depending on every symbol of their name.
  if (!call && ownMembers().length > 0) return undefined;
  const standard = receiver.is === 'external' || !call ? [] : standardExtensions(site.name, evaluation);
  const candidates = [...ownExtensions(site, call !== undefined, evaluation), ...standard].filter(
    (method) =>
      has(method, CSharpFlag.ExtensionMethod) &&
      // A name that the workspace does not declare may be a type or a value.
      (written.is === 'package' || has(method, CSharpFlag.ExtendsType) === (written.is === 'static')) &&
      (!call || acceptsCount(method, call)),
  );
  if (candidates.length === 0) return undefined;
  if (call && ownMembers().some((member) => takes(member, call, evaluation))) return undefined;
  const language = evaluation.languageOf(site.owner.file);
  const rated = candidates.map((decl) => {
    const wanted = evaluation.typeNamedBy(parametersOf(decl).at(0)?.type);
    const cost = evaluation.conversionCost(receiver, wanted, language);
    // No type of the prelude is one that the prelude does not know, and the reverse says nothing of its contents.
    const isOther =
      cost >= doubtfulCost &&
      (evaluation.isStandard(decl) ||
        (receiver.is === 'instance' &&
          evaluation.isStandard(receiver.decl) &&
          wanted.is === 'external' &&
          !/[#.]I[A-Z]\w*$/.test(wanted.path)));
    return { decl, cost: isOther || differsInContent(receiver, wanted, evaluation) ? Infinity : cost };
  });
  const fitting = rated.filter(({ cost }) => cost < Infinity).sort((a, b) => a.cost - b.cost);
  if (fitting.length === 0) return undefined;
  const isSure = fitting[0].cost < doubtfulCost;
  if (!isSure) evaluation.markInferred();
  return {
    members: fitting.filter(({ cost }) => !isSure || cost < doubtfulCost).map(({ decl }) => ({ decl, env: noEnv })),
    receiver: receiver.is === 'external' ? { ...receiver, open: false } : receiver,
  };
}

/** `IEnumerable<Order>` is not `IEnumerable<Item>`. */
function differsInContent(receiver: Type, wanted: Type, evaluation: Evaluation): boolean {
  if (wanted.is !== 'instance' || receiver.is !== 'instance' || wanted.env.size === 0) return false;
  const seen = evaluation
    .ancestry(receiver)
    .find((ancestor) => ancestor.is === 'instance' && ancestor.decl === wanted.decl);
  const language = evaluation.languageOf(wanted.decl.file);
  return [...wanted.env].some(([parameter, part]) => {
    const given = seen?.is === 'instance' ? seen.env.get(parameter) : undefined;
    return (
      given !== undefined && part.is === 'instance' && evaluation.conversionCost(given, part, language) === Infinity
    );
  });
}
