import { childrenNamed, enclosing, Flag, has, isCallable, isClassLike, lastName } from '../../facts/facts';
import type { Decl, Expr } from '../../facts/facts';
import type { Evaluation } from '../../languages/kit/evaluation';
import { alternativesOf, instance, staticOf, type Resolution, type Type } from '../../languages/kit/types';
import type { Codebase } from '../codebase';
import { Budget } from './budget';
import { CallContext } from './call-context';
import { ValueMemo } from './memo';
import { libraryCall, operation, settingRead } from './library';
import { callStep, isKnown, memberStep, outsideValue, spell, suppliedBy, textOf, unknownValue } from './model';
import type { Frame, Part, Text, Value } from './model';
import { asTexts, concatenate, maxAlternatives, nameOf } from './strings';
import { assignmentsIn, calleeOf, spellingOf, Usage, type Reads } from './usage';
import { isConstructor, overridesOf, standardValue, valueOfVariable } from './variables';

export interface ValuesOptions {
  /** What the configuration gives an environment variable or property, for code in the file with this key. */
  setting(name: string, key: string): string | undefined;
  /** Whether calls and assignments in this file are followed. */
  counts(key: string): boolean;
  /** Whether a file's declarations are taken as a library's, as generated stubs are. */
  isOpaque(key: string): boolean;
}

/** Standard types that stand for what they hold. */
const holders = /^(Ref|RefMut|Box|A?[rR]c|Option(al)?|Result|Promise|Task|Lazy|(shared|unique)_ptr)$/;

/** Paths through the code often meet again, and each copy of a value would multiply the work after that. */
function distinctValues(values: Value[]): Value[] {
  return values.length < 2 ? values : [...new Set(values)].slice(0, maxAlternatives * 8);
}

/** Works out the strings, objects and library values that expressions may hold. Each answer lists alternatives. */
export class Values {
  readonly reads: Reads = { files: new Set(), usersOf: new Set(), names: new Set() };
  readonly usage: Usage;
  readonly context = new CallContext();
  readonly budget = new Budget();
  private readonly memo = new ValueMemo(this.context, this.budget, (expr, frame) =>
    distinctValues(this.evaluate(expr, frame)),
  );

  constructor(
    codebase: Codebase,
    readonly evaluation: Evaluation,
    private readonly options: ValuesOptions,
  ) {
    this.usage = new Usage(codebase, evaluation.project, this.reads, this.budget, options.counts);
  }

  of(expr: Expr | undefined, frame?: Frame): Value[] {
    if (!expr) return [];
    return expr.kind === 'string' ? [textOf(expr.name)] : [...this.memo.get(expr, frame)];
  }

  /** Never empty: what is unknown is a hole. */
  texts(expr: Expr, frame?: Frame): Text[] {
    return asTexts(this.of(expr, frame), nameOf(expr));
  }

  /** The alternatives that are known in full. */
  strings(expr: Expr | undefined, frame?: Frame): string[] {
    return expr ? this.texts(expr, frame).filter(isKnown).map(spell) : [];
  }

  /** The items of the lists among these values, and the other values as they are. */
  items(values: readonly Value[]): Value[] {
    return values.flatMap((value) =>
      value.is === 'list'
        ? value.items
            .flatMap((item) => this.items(this.of(item, value.frame)))
            .map((item) => suppliedBy(item, value.from))
        : [value],
    );
  }

  /** One item of a loop. Records are taken one at a time, so that the fields read from one stay together. */
  eachOf(loop: Expr, lists: readonly Value[]): Value[] {
    const items = lists.flatMap((list): Value[] =>
      list.is === 'list' ? list.items.flatMap((item) => this.of(item, list.frame)) : [unknownValue('')],
    );
    const isOverRecords = items.some(({ is }) => is !== 'text');
    const chosen = this.context.itemOf(loop, isOverRecords ? items.length : 1);
    return chosen === undefined ? items : items.slice(chosen, chosen + 1);
  }

  /** What an object, a map or a struct literal has under a key; empty if it has nothing. */
  property(holder: Value, name: string): Value[] {
    return this.ownProperty(holder, name).map((value) => suppliedBy(value, holder.from));
  }

  private ownProperty(holder: Value, name: string): Value[] {
    if (holder.is === 'text') return [];
    if (holder.is === 'decl') {
      const own = childrenNamed(holder.decl, name).at(-1);
      if (own && holder.decl.kind === 'object')
        return this.valueOfDecl(own, holder.decl.expr as Expr, holder.frame, holder);
      const spread =
        holder.decl.kind === 'object' ? holder.decl.bases.flatMap((base) => this.of(base, holder.frame)) : [];
      const given = spread.flatMap((value) => this.property(value, name));
      // Unknown options may hold anything; only the method changes what a request is.
      return given.length === 0 && name === 'method' && spread.some(({ is }) => is === 'outside')
        ? [unknownValue(name)]
        : given;
    }
    if (holder.is === 'outside' && holder.call?.kind !== 'new' && holder.name !== 'dict') return [];
    const items = holder.is === 'list' ? holder.items : (holder.call?.args ?? []);
    return this.of(
      items.find((item) => item.kind === 'keyword' && item.name === name),
      holder.frame,
    );
  }

  /** The result, unless it depends on a parameter, in which case its callers are not wanted either. */
  constantly<Result>(evaluate: () => Result): Result | undefined {
    const logged = this.context.log.length;
    const result = evaluate();
    return this.context.dropVariableReads(logged) ? undefined : result;
  }

  /** Whether this call is the one assumed for a constructor. */
  isAssumedConstruction(call: Expr): boolean {
    return [...this.context.assumptions.calls].some(([callee, assumed]) => assumed === call && isConstructor(callee));
  }

  setting(name: string, use: Expr): Text {
    const text = this.options.setting(name, use.owner.file.path);
    return {
      is: 'text',
      parts: [text === undefined ? { text: '', hole: name, setting: true } : { text, setting: true }],
    };
  }

  /** Fills the `${name:default}` placeholders of an annotation's string. */
  expand(text: string, use: Expr): Text {
    const parts = text.split(/(\$\{(?:[^{}]|\{[^{}]*\})*\})/).flatMap((piece, i): readonly Part[] => {
      if (i % 2 === 0) return piece === '' ? [] : [{ text: piece }];
      const [, name, fallback] = /^([^:]*)(?::(.*))?$/s.exec(piece.slice(2, -1)) as (string | undefined)[];
      const set = this.setting(name ?? '', use);
      return isKnown(set) || !fallback ? set.parts : this.expand(fallback, use).parts;
    });
    return { is: 'text', parts };
  }

  /** What calling a function gives. */
  resultOf(callee: Value & { is: 'decl' }, call: Expr, frame: Frame | undefined): Value[] {
    const { decl } = callee;
    if (isClassLike(decl.kind)) return [{ is: 'instance', decl, call, frame }];
    if (decl.kind === 'constructor' && decl.parent) return [{ is: 'instance', decl: decl.parent, call, frame }];
    if (decl.kind === 'type')
      return call.kind === 'new' ? [{ is: 'list', items: call.args, frame }] : this.of(call.args[0], frame);
    const inner: Frame = { callee: decl, call, caller: frame, outer: callee.frame, self: callee.self };
    const results = isCallable(decl.kind) ? decl.values.flatMap((value) => this.of(value, inner)) : [];
    const isVague = results.every((result) => result.is === 'outside' && result.path.startsWith('?'));
    const declared = isVague && decl.type ? this.valueOfType(this.evaluation.typeOf(call)) : undefined;
    if (results.length > 0)
      return declared && (declared.is !== 'outside' || !declared.path.startsWith('#')) ? [declared] : results;
    const overrides = call.args.length === 0 ? overridesOf(this, decl, call) : [];
    return overrides.length > 0
      ? overrides
      : [this.valueOfType(this.evaluation.typeOf(call)) ?? unknownValue(decl.name)];
  }

  /** `this` in a declaration. */
  selfIn(owner: Decl, frame: Frame | undefined): Value[] {
    const holdsMembers = (decl: Decl): boolean =>
      isClassLike(decl.kind) || decl.kind === 'object' || decl.kind === 'extension';
    const method = enclosing(
      owner,
      (decl) => decl.name !== '' && decl.parent !== undefined && holdsMembers(decl.parent),
    );
    for (let outer = frame; outer; outer = outer.outer) if (outer.self) return [...outer.self];
    const assumed = method && this.context.callOf(method, 'receiver');
    const receiver = assumed && calleeOf(assumed);
    const given = receiver?.kind === 'member' ? this.of(receiver.target).filter(({ is }) => is === 'instance') : [];
    if (given.length > 0) return given;
    if (method?.parent?.kind === 'object') return [{ is: 'decl', decl: method.parent, frame }];
    return [this.valueOfType(this.evaluation.selfType(owner)) ?? unknownValue('this')];
  }

  declaredType(decl: Decl): Value | undefined {
    return this.valueOfType(this.evaluation.typeOfDecl(decl));
  }

  private evaluate(expr: Expr, frame: Frame | undefined): Value[] {
    const { target, args } = expr;
    switch (expr.kind) {
      case 'template':
        return concatenate(this, args, frame);
      case 'operator':
        return operation(this, expr, frame);
      case 'union':
        return args.flatMap((arg) => this.of(arg, frame));
      case 'null':
        return [];
      case 'literal':
      case 'tuple':
        return args.length > 0 ? [{ is: 'list', items: args, frame }] : [unknownValue('')];
      case 'decl':
        return expr.decl ? this.valueOfDecl(expr.decl, expr, frame) : [];
      case 'this':
      case 'super':
        return this.selfIn(expr.owner, frame);
      case 'name':
      case 'module':
        return expr.flow ? this.following(expr, frame) : this.meaningOf(expr, frame);
      case 'member':
        if (expr.name === 'Empty' && /^string$/i.test(lastName(target))) return [textOf('')];
        return expr.flow ? this.following(expr, frame) : (settingRead(this, expr, frame) ?? this.member(expr, frame));
      case 'index':
        return this.assignedNearby(expr, frame) ?? settingRead(this, expr, frame) ?? this.indexed(expr, frame);
      case 'call':
      case 'new':
        return settingRead(this, expr, frame) ?? libraryCall(this, expr, frame) ?? this.call(expr, frame);
      case 'element':
        return this.eachOf(expr, this.of(target, frame));
      case 'part':
        return this.of(target, frame).flatMap((value): Value[] => {
          if (value.is === 'list') return this.of(value.items[Number(expr.name)], value.frame);
          return expr.name === '0' ? [value] : [unknownValue('')];
        });
      case 'assign':
        return this.of(args[0], frame);
      case 'cast':
        return this.of(target, frame).map((value) =>
          value.is === 'outside' ? { ...value, aliases: [...value.aliases, lastName(args[0])] } : value,
        );
      case 'instance':
        return [this.valueOfType(this.evaluation.typeOf(expr)) ?? unknownValue(lastName(expr))];
      default:
        return target || args.length === 1 ? this.of(target ?? args[0], frame) : [unknownValue('')];
    }
  }

  /** A variable whose latest assignment is known. */
  private following(expr: Expr, frame: Frame | undefined): Value[] {
    const tested = expr.flow?.kind === 'narrow' || expr.flow?.kind === 'guard';
    return this.of(expr.flow, frame).map((value) =>
      value.is === 'outside' && !tested ? { ...value, aliases: [...value.aliases, expr.name] } : value,
    );
  }

  private meaningOf(expr: Expr, frame: Frame | undefined): Value[] {
    const found = this.evaluation.resolve(expr);
    const isImplicitMember = expr.kind === 'name' && found?.members[0]?.decl.kind === 'field';
    const self = isImplicitMember ? this.selfIn(expr.owner, frame)[0] : undefined;
    const meanings = this.valuesOfFound(found, expr, frame, self);
    return meanings ?? this.assignedNearby(expr, frame) ?? [unknownValue(expr.name)];
  }

  private member(expr: Expr, frame: Frame | undefined): Value[] {
    const holders = this.of(expr.target, frame);
    if (holders.length === 0 && expr.target?.decl?.kind === 'parameter') return [];
    const found = holders.flatMap((holder) =>
      (this.memberOf(holder, expr.name, expr, frame) ?? []).map((value) => suppliedBy(value, holder.from)),
    );
    if (found.length > 0) return found;
    const isLiteral = (holder: Value): boolean => holder.is === 'decl' && holder.decl.kind === 'object';
    if (expr.use !== 'call' && holders.length > 0 && holders.every(isLiteral))
      return this.assignedNearby(expr, frame) ?? [];
    const resolved = this.evaluation.resolve(expr);
    return (
      this.valuesOfFound(resolved, expr, undefined) ??
      this.assignedNearby(expr, frame) ?? [memberStep(unknownValue(nameOf(expr.target)), expr.name)]
    );
  }

  private memberOf(holder: Value, name: string, use: Expr, frame: Frame | undefined): Value[] | undefined {
    if (holder.is === 'text') return /^(value|href|name|Value|rawValue)$/.test(name) ? [holder] : undefined;
    if (holder.is === 'list') return this.property(holder, name);
    if (holder.is === 'outside') {
      const resolved = holder.path.startsWith('?') || !holder.previous ? this.evaluation.resolve(use) : undefined;
      const declared = resolved?.members.length ? this.valuesOfFound(resolved, use, undefined) : undefined;
      const given = holder.call?.kind === 'new' && use.use !== 'call' ? this.property(holder, name) : [];
      if (declared && !this.isLibrary(resolved?.members[0].decl as Decl)) return declared;
      return given.length > 0 ? given : (this.assignedNearby(use, frame) ?? [memberStep(holder, name)]);
    }
    if (holder.decl.kind === 'object') return this.property(holder, name);
    if (holder.is === 'decl' && holder.decl.kind === 'module') return undefined;
    const type = holder.is === 'instance' ? instance(holder.decl) : staticOf(holder.decl);
    const found = this.evaluation.memberOf(type, name, use.use === 'call' ? 'call' : 'value', use);
    if (found?.members.length === 0)
      return this.assignedNearby(use, frame) ?? this.valuesOfFound(found, use, undefined);
    return this.valuesOfFound(found, use, undefined, holder);
  }

  /** What the same file assigns to something that nobody declares, such as `app.config['URL']`. */
  private assignedNearby(expr: Expr, frame: Frame | undefined): Value[] | undefined {
    const assignments = expr.use === 'call' ? [] : assignmentsIn(expr.owner.file, spellingOf(expr));
    const found = assignments.slice(0, maxAlternatives).flatMap((assignment) => this.of(assignment.args[0], frame));
    return found.length > 0 ? found : undefined;
  }

  private indexed(expr: Expr, frame: Frame | undefined): Value[] {
    const [key] = expr.args;
    const names = key?.kind === 'literal' ? [key.target?.name ?? ''] : this.strings(key, frame);
    const found = this.of(expr.target, frame).flatMap((holder) =>
      names.flatMap((name) =>
        holder.is === 'list' && /^\d+$/.test(name)
          ? this.of(holder.items[Number(name)], holder.frame)
          : (this.memberOf(holder, name, expr, frame) ?? []),
      ),
    );
    return found.length > 0 ? found : [unknownValue(nameOf(expr))];
  }

  private call(call: Expr, frame: Frame | undefined): Value[] {
    // Go writes slices and maps as it writes structs.
    if (call.kind === 'new' && call.target?.target?.kind === 'builtin')
      return [{ is: 'list', items: call.args, frame }];
    return this.of(call.target, frame).flatMap((callee): Value[] => {
      if (callee.is === 'outside') return [callStep(callee, call, frame)];
      return callee.is === 'decl' ? this.resultOf(callee, call, frame) : [unknownValue(nameOf(call))];
    });
  }

  private valuesOfFound(
    found: Resolution | undefined,
    use: Expr,
    frame: Frame | undefined,
    self?: Value,
  ): Value[] | undefined {
    if (!found) return undefined;
    if (found.members.length === 0) {
      const value = found.type && this.valueOfType(found.type);
      return value && [value];
    }
    const call =
      found.members.length > 1 && use.parent?.kind === 'call' && use.parent.target === use ? use.parent : undefined;
    const chosen = call && this.evaluation.signatureOf(call)?.decl;
    const decls = found.members.map(({ decl }) => decl);
    const decl = chosen?.values.length ? chosen : (decls.findLast((one) => one.values.length > 0) ?? decls[0]);
    return this.valueOfDecl(decl, use, frame, self);
  }

  private valueOfDecl(decl: Decl, use: Expr, frame: Frame | undefined, self?: Value): Value[] {
    if (this.isLibrary(decl)) return [standardValue(decl)];
    this.reads.files.add(decl.file.path);
    if (decl.kind === 'import' || decl.kind === 'export') return decl.values.flatMap((value) => this.of(value));
    const holdsValue =
      decl.kind === 'variable' || decl.kind === 'constant' || decl.kind === 'field' || decl.kind === 'parameter';
    if (!holdsValue) {
      const value: Value = { is: 'decl', decl, frame, self: self && [self] };
      return has(decl, Flag.Getter) && use.use !== 'call' ? this.resultOf(value, use, frame) : [value];
    }
    const held = valueOfVariable(this, decl, use, frame, self);
    const isBlank =
      decl.kind === 'field' &&
      held.every((value) => (value.is === 'outside' ? !value.previous : value.is === 'instance' && !value.call));
    const overrides = isBlank && self?.is === 'instance' && !self.call ? overridesOf(this, decl, use) : [];
    return overrides.length > 0 ? overrides : held;
  }

  isOpaque(key: string): boolean {
    return this.options.isOpaque(key);
  }

  isLibrary(decl: Decl): boolean {
    return this.evaluation.isStandard(decl) || this.options.isOpaque(decl.file.path);
  }

  private valueOfType(whole: Type): Value | undefined {
    for (const type of alternativesOf(whole)) {
      if (type.is === 'external') return outsideValue(type.path);
      if (type.is === 'package') return outsideValue(`#${type.name}`);
      if (type.is === 'function')
        return this.isLibrary(type.overloads[0].decl)
          ? standardValue(type.overloads[0].decl)
          : { is: 'decl', decl: type.overloads[0].decl };
      if (type.is !== 'instance' && type.is !== 'static' && type.is !== 'variable') continue;
      const [content] = type.is === 'instance' && holders.test(type.decl.name) ? type.env.values() : [];
      if (this.isLibrary(type.decl)) return (content && this.valueOfType(content)) ?? standardValue(type.decl);
      if (type.decl.kind === 'typeParameter') continue;
      this.reads.files.add(type.decl.file.path);
      // `module.exports = value`
      const whole = type.decl.kind === 'module' ? childrenNamed(type.decl, '=').at(-1) : undefined;
      return (
        (whole && this.of(whole.values[0]).at(0)) ?? { is: type.is === 'static' ? 'decl' : 'instance', decl: type.decl }
      );
    }
    return undefined;
  }
}
