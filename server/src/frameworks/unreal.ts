import { addDecl, addExpr } from '../facts/create';
import { childrenNamed, Flag, has, lastName, parametersOf, type Decl, type Expr } from '../facts/facts';
import { CFlag } from '../languages/c/flags';
import { definitionOf } from '../languages/cpp/definitions';
import type { Evaluation } from '../languages/kit/evaluation';
import type { Framework, Provider } from './kit/framework';
import { calleeOf } from './kit/libraries';
import { lookups } from './kit/lookups';
import { macroMembers } from './kit/macro-members';
import { mark, markedCallee } from './kit/marks';
import { messages } from './kit/messages';

/** Declares what the header tool does, at the place of what it is declared for. */
function generate(kind: Decl['kind'], name: string, flags: number, holder: Decl, origin: Decl): Decl {
  const { line, at, docStart, start, bodyStart, end, startLine, endLine } = origin;
  const place = { line, at, docStart, start, bodyStart, end, startLine, endLine };
  return Object.assign(addDecl(holder.file, kind, name, flags, holder), place, { type: origin.type });
}

function declareVariant(method: Decl, name: string): void {
  if (!method.parent || childrenNamed(method.parent, name).length > 0) return;
  const variant = generate('method', name, method.flags | CFlag.Virtual, method.parent, method);
  for (const one of parametersOf(method)) generate('parameter', one.name, one.flags, variant, one);
}

const variants = ['_Implementation', '_Validate'];

const generatedBodies: Provider = {
  declare({ decls }, text) {
    if (!/\bGENERATED_\w{0,20}BODY\b/.test(text)) return;
    for (const type of decls.filter(({ kind, name }) => /^(class|struct)$/.test(kind) && /^[UAF][A-Z]/.test(name))) {
      const self = Object.assign(addExpr(type, 'decl', '', type.line, type.at), { decl: type });
      generate('type', 'ThisClass', Flag.Hidden, type, type).type = self;
      if (type.bases.length > 0) generate('type', 'Super', Flag.Hidden, type, type).type = type.bases[0];
    }
    const methods = decls.filter(({ kind }) => kind === 'method');
    let next = 0;
    for (const { 1: written, index } of text.matchAll(/^[ \t]*UFUNCTION ?\(([^()]{0,400})/gm)) {
      while (next < methods.length && methods[next].at < index) next++;
      const specifiers = written.split(',').map((one) => one.trim());
      const method = methods.at(next);
      if (!method || !has(method, Flag.Prototype)) continue;
      if (!specifiers.some((one) => /^(BlueprintNativeEvent|Server|Client|NetMulticast)$/.test(one))) continue;
      mark(method, 'thunk');
      for (const ending of specifiers.includes('WithValidation') ? variants : variants.slice(0, 1))
        declareVariant(method, method.name + ending);
    }
  },
  /** An interface's `Fire` is called as `Execute_Fire(object)`. */
  resolve({ name, target }, ev) {
    if (!target || !name.startsWith('Execute_')) return undefined;
    const found = ev.memberOf(ev.asInstance(ev.typeOf(target)), name.slice('Execute_'.length), 'call');
    return found?.members.length ? found : undefined;
  },
  /** The generated body of an event or a remote call runs its `_Implementation`. */
  *edges({ exprs }, ev) {
    for (const call of exprs) {
      const thunk = call.kind === 'call' ? markedCallee(call, 'thunk', ev) : undefined;
      if (!thunk?.parent || !call.target) continue;
      for (const ending of variants)
        for (const body of ev.ownMembers(thunk.parent, thunk.name + ending))
          yield { kind: 'calls', site: call.target, to: definitionOf(body, ev) };
    }
  },
};

const properties = macroMembers('UPROPERTY', /\b(?:ReplicatedUsing|(?:Blueprint)?[GS]etter)\s*=\s*"?(\w+)/g);

const delegates = messages({
  registry: 'delegate',
  selectedBy: 'object',
  *handlers({ exprs }) {
    for (const { kind, target, args } of exprs) {
      if (kind !== 'call' || !/^(Add|Bind)((Unique)?Dynamic|UObject|Raw|SP)$/.test(target?.name ?? '')) continue;
      const handler = args.at(1)?.kind === 'special' ? args[1].target : undefined;
      if (target?.target && handler) yield [target.target, handler];
    }
  },
  sent: ({ target }) => (/^(Broadcast|Execute(IfBound)?)$/.test(target?.name ?? '') ? target?.target : undefined),
});

/** Reflected classes have a prefix, and the engine's functions are not the workspace's. */
const isOfEngine = (callee: Expr, ev: Evaluation): boolean =>
  /^[UAI][A-Z]/.test(lastName(callee.parent?.args.at(0))) && !ev.resolve(callee)?.members.length;

const objects = lookups([
  {
    callee:
      /^(Cast(Checked)?|ExactCast|(New|Load|Find|Duplicate)Object|Create(DefaultSubobject|Widget)|SpawnActor(Deferred)?|(Find|Get)ComponentByClass|Get(Mutable)?Default|Get(\w*Subsystem|(Auth)?GameMode|GameState|GameInstance|PlayerState|Controller|Pawn|Owner|OwningPlayer\w*|HUD)(Checked)?)$/,
    from: 'typeArgument',
    when: isOfEngine,
  },
]);

/** The engine's pointers and containers give their first type argument. */
const contents: Provider = {
  typeOf(expr, ev) {
    const callee = expr.kind === 'call' ? calleeOf(expr) : undefined;
    const isAccess = callee && /^(Get|Pin|Last|Top|Pop|LoadSynchronous|GetDefaultObject)$/.test(callee.name);
    const whole = expr.kind === 'element' ? expr.target : isAccess ? callee.target : undefined;
    const type = whole && ev.typeOf(whole);
    const holds = type?.is === 'external' && /^#T(\w*Ptr|SharedRef|SubclassOf|Array|Set)$/.test(type.path);
    return holds ? type.args?.at(0) : undefined;
  },
};

export const unreal: Framework = {
  name: 'unreal',
  languages: ['cpp'],
  providers: [generatedBodies, properties, delegates, objects, contents],
};
