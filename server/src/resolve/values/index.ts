import type { Decl, Expr } from '../../facts/facts';
import type { Evaluation } from '../../languages/kit/evaluation';
import { intrinsicIn, type Intrinsic } from '../../languages/kit/intrinsics';
import type { Replica } from '../codebase';
import { Budget } from './budget';
import { CallContext } from './call-context';
import { evaluate } from './expressions';
import { libraryValueOf } from './inheritance';
import { ownProperty } from './members';
import { ValueMemo } from './memo';
import { isKnown, spell, suppliedBy, textOf, unknownValue, type Frame, type Text, type Value } from './model';
import type { Reads } from './reads';
import { asTexts, maxAlternatives, nameOf } from './strings';
import { superCallIn, Usage } from './usage';

/** What the caller knows of libraries and frameworks. Returning undefined falls back to the default evaluation. */
export interface Conventions {
  /** For a name that the language's own `intrinsics` lack. */
  intrinsicOf(name: string): Intrinsic | undefined;
  /** The value of a member, an index or a call, such as one that reads a setting. */
  valueOf(values: Values, expr: Expr, frame: Frame | undefined): Value[] | undefined;
  /** What a framework puts into a field or a parameter. */
  injected(values: Values, decl: Decl, use: Expr): Value[] | undefined;
  /** Whether a property that only an unknown spread could supply counts as unknown rather than as absent. */
  isDecisive(property: string): boolean;
}

export interface ValuesOptions {
  /** What the configuration gives an environment variable or property, for code in the file with this key. */
  setting(name: string, key: string): string | undefined;
  /** Whether calls and assignments in this file are followed. */
  counts(key: string): boolean;
  /** Whether a file's declarations are taken as a library's, as generated stubs are. */
  isOpaque(key: string): boolean;
}

/** Paths through the code often meet again, and each copy of a value would multiply the work after that. */
function distinctValues(values: Value[]): Value[] {
  return values.length < 2 ? values : [...new Set(values)].slice(0, maxAlternatives * 8);
}

/**
 * Works out the strings, objects and library values that expressions may hold. Each result is a list of alternatives.
 */
export class Values {
  readonly reads: Reads = { files: new Set(), uses: new Map() };
  readonly usage: Usage;
  readonly context = new CallContext();
  readonly budget = new Budget();
  private readonly memo = new ValueMemo(this.context, this.budget, (expr, frame) =>
    distinctValues(evaluate(this, expr, frame)),
  );

  constructor(
    codebase: Replica,
    readonly evaluation: Evaluation,
    readonly conventions: Conventions,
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

  /** What an object, a map or a struct literal has under a key; empty if it has nothing. */
  property(holder: Value, name: string): Value[] {
    return ownProperty(this, holder, name).map((value) => suppliedBy(value, holder.from));
  }

  /** An instance of a subclass of a library's class as that library's value, and any other value as it is. */
  asLibraryValue(value: Value): Value {
    return (value.is === 'instance' && libraryValueOf(this, value)) || value;
  }

  /** What a single-file component is given by its tag. */
  propsOf(component: Decl): Value[] {
    const tag = this.context.callOf(component, 'parameter');
    return tag ? this.of(tag.args[0]) : [unknownValue('props')];
  }

  /** Whether a base's code is being evaluated for its subclasses, whether or not anything runs it for them. */
  get readsSubclasses(): boolean {
    const { log, assumptions } = this.context;
    return (
      log.some((read) => read.of === 'loop' && 'children' in read.loop) ||
      [...assumptions.calls].some(([callee, call]) => callee.kind === 'constructor' && superCallIn(call.owner) === call)
    );
  }

  /**
   * The result, or undefined if it depends on a parameter or a loop item. Those reads are dropped, so that no callers
   * are visited for them.
   */
  ifConstant<Result>(evaluate: () => Result): Result | undefined {
    const logged = this.context.log.length;
    const result = evaluate();
    return this.context.dropVariableReads(logged) ? undefined : result;
  }

  /** Whether this call is the one assumed for a constructor. */
  isAssumedConstruction(call: Expr): boolean {
    return [...this.context.assumptions.calls].some(
      ([callee, assumed]) => assumed === call && callee.kind === 'constructor',
    );
  }

  setting(name: string, use: Expr): Text {
    const text = this.options.setting(name, use.owner.file.path);
    return {
      is: 'text',
      parts: [text === undefined ? { text: '', hole: name, setting: true } : { text, setting: true }],
    };
  }

  /** What the language of `from`, or else the caller, says of a name. */
  intrinsicOf(name: string, from: Decl): Intrinsic | undefined {
    return intrinsicIn(this.evaluation.languageOf(from.file).intrinsics, name) ?? this.conventions.intrinsicOf(name);
  }

  isOpaque(key: string): boolean {
    return this.options.isOpaque(key);
  }

  isLibrary(decl: Decl): boolean {
    return this.evaluation.isStandard(decl) || this.options.isOpaque(decl.file.path);
  }
}
