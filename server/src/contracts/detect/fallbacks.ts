/** Whether code can do without a setting that it reads, judged by what becomes of the value. */
import { isCallable, lastName, parametersOf, type Decl, type Expr, type FileFacts } from '../../facts/facts';
import { cached } from '../../protocol/cached';
import { groupBy } from '../../protocol/group-by';
import { calleeOf } from '../../resolve/values/usage';
import type { Scan } from './scan';

/** `optional`: it has a default or is tested. `required`: the code fails without it. `unknown`: it is handed on. */
export type Need = 'optional' | 'required' | 'unknown';

/** Variables and parameters that a value is followed through, and the uses of each that are looked at. */
const maxHops = 3;
const maxUses = 20;
/** How much text around a use is looked at. */
const maxContext = 200;

const tolerantMethod =
  /^(unwrap_or\w*|ok|is_(ok|err|some|none)\w*|map_or\w*|or(_?[eE]lse\w*)?|getOrElse|orEmpty|presence|(present|nil|blank|empty)\?|is(NullOr|Not)?(Empty|Blank|Present)|to_[is])$/;
const test =
  /^(Boolean|bool|len|isset|empty|is_?(null|nil|not|empty|blank|true|defined|set)\w*|hasText|equals\w*|EqualFold|TryParse|Parse?Bool(ean)?|\w*default\w*|coalesce|first_?non\w*|requireNonNullElse\w*|Or)$/i;
const conversion =
  /^(Number|String|int|float|str|Atoi|parse\w*|trim\w*|To(Lower|Upper)|strtolower|ofNullable|Option|valueOf)$/i;
const absence = /!\s*\(?[a-z$]|\b(not|unless)\b|==\s*(""|''|nil|null|undefined)|is None|IsNullOr/;
const failure = /^[^\n]*(\n\s*)?\b(throw|raise|panic|(log\w*\.)?Fatal\w*)\b/;

const indexes = new WeakMap<FileFacts, Map<string, Expr[]>>();

function usesOf(facts: FileFacts, name: string): Expr[] {
  const isRead = ({ kind, use }: Expr): boolean => (kind === 'name' || kind === 'member') && use !== 'write';
  const index = indexes.get(facts) ?? groupBy(facts.exprs.filter(isRead), (expr) => expr.name);
  indexes.set(facts, index);
  return index.get(name) ?? [];
}

const strongest = (needs: readonly Need[]): Need =>
  (['optional', 'required'] as const).find((need) => needs.includes(need)) ?? 'unknown';

export class Fallbacks {
  private readonly texts = new Map<FileFacts, string>();

  constructor(private readonly scan: Scan) {}

  /** `throws` says that the read itself fails if there is no value, as Python's `environ[name]` does. */
  needOf(read: Expr, name: string, throws: boolean): Need {
    const after = this.after(read);
    // `const { NAME = 'default' } = process.env`
    if (read.kind === 'member' && /^\w+\s*(:\s*\w+\s*)?=[^=]/.test(after)) return 'optional';
    if (/^(.*\n){1,3}\s*(except|rescue)\b/.test(after) || this.isAskedFor(read, name)) return 'optional';
    if (/\b(let (Ok|Some)\(|match )/.test(this.before(read))) return 'optional';
    const need = this.follow(read, maxHops);
    return throws && (need !== 'optional' || read.parent === undefined) ? 'required' : need;
  }

  isQuoted(member: Expr): boolean {
    return /\[\s*["'`]?$/.test(this.before(member)) && /^["'`]?\w+["'`]/.test(this.after(member));
  }

  /** What becomes of an expression's value. */
  follow(expr: Expr, hops = maxHops): Need {
    const { parent, holder } = expr;
    if (holder && (!parent || parent.kind === 'assign' || parent.kind === 'union')) return this.heldBy(holder, hops);
    // Facts keep no conditions, so a value that goes nowhere is tested.
    if (!parent) return this.tested(expr);
    switch (parent.kind) {
      case 'union':
        return this.tested(expr);
      case 'operator':
        return parent.name === '+' || parent.name === '.' ? 'required' : this.tested(expr);
      case 'template':
        return 'required';
      case 'assign':
        return parent.target
          ? this.usedAs(parent.target, lastName(parent.target), parent.target.decl, hops)
          : 'unknown';
      case 'member':
        return this.usedFor(parent);
      case 'keyword':
      case 'literal':
      case 'tuple':
        return 'unknown';
      case 'call':
      case 'new':
        return parent.target === expr ? this.follow(parent, hops) : this.passedTo(parent, expr, hops);
      default:
        return this.follow(parent, hops);
    }
  }

  private usedFor(member: Expr): Need {
    for (let link: Expr | undefined = member; link; link = link.parent?.target === link ? link.parent : undefined) {
      if (link.kind === 'member' && /^(unwrap|expect)$/.test(link.name)) return 'required';
      if (link.kind === 'member' && tolerantMethod.test(link.name)) return 'optional';
    }
    return /[?&]\.$/.test(this.before(member)) ? 'optional' : 'required';
  }

  private passedTo(call: Expr, argument: Expr, hops: number): Need {
    const name = lastName(call);
    if (test.test(name)) return this.tested(argument);
    const isUsed = call.parent !== undefined || call.holder !== undefined;
    if (isUsed && conversion.test(name) && this.follow(call, hops) === 'optional') return 'optional';
    const callee = hops > 0 ? this.scan.functionIn(this.scan.values.of(calleeOf(call))) : undefined;
    const parameter = callee && parametersOf(callee).at(call.args.indexOf(argument));
    if (!callee || !parameter) return 'unknown';
    const takesDefault = parametersOf(callee).some((one) => /^(def(ault\w*|Val\w*)?|fallback\w*)$/.test(one.name));
    if (takesDefault || parameter.values.length > 0) return 'optional';
    return this.heldBy(parameter, hops) === 'optional' ? 'optional' : 'unknown';
  }

  private heldBy(holder: Decl, hops: number): Need {
    if (holder.values.length > 1) return 'optional';
    if (isCallable(holder.kind) || holder.name === '') return 'unknown';
    return this.usedAs(holder.values[0], holder.name, holder, hops, holder.file);
  }

  private usedAs(
    value: Expr | undefined,
    name: string,
    decl: Decl | undefined,
    hops: number,
    file = value?.owner.file,
  ): Need {
    if (hops === 0 || !file) return 'unknown';
    const isField = decl === undefined || decl.kind === 'field';
    const uses = usesOf(file, name).filter((use) =>
      use.decl ? use.decl === decl : use !== value && (use.kind === 'name' || isField),
    );
    return strongest(uses.slice(0, maxUses).map((use) => this.follow(use, hops - 1)));
  }

  /** A test whose only purpose is to stop the program gives no default. */
  private tested(expr: Expr): Need {
    const after = this.after(expr);
    const line = this.before(expr) + after.split('\n', 1)[0];
    const stops = absence.test(line) && !/&&|\band\b/.test(line) && failure.test(after);
    return stops || /^.*(\?\?|\?:|\|\||\bor) (throw|raise|error\()/.test(after) ? 'unknown' : 'optional';
  }

  /** `"NAME" in os.environ`, `ENV.key?("NAME")` and the like, anywhere in the file. */
  private isAskedFor(read: Expr, name: string): boolean {
    if (read.kind === 'member' || !/^\w+$/.test(name)) return false;
    const quoted = `["']${name}["']`;
    return new RegExp(`${quoted} (not )?in |(key\\?|include\\?|[cC]ontainsKey|has|key_exists)\\(${quoted}`).test(
      this.textOf(read),
    );
  }

  /** As far back as the start of its line. */
  private before(expr: Expr): string {
    const text = this.textOf(expr).slice(Math.max(0, expr.at - maxContext), expr.at);
    return text.slice(text.lastIndexOf('\n') + 1);
  }

  private after(expr: Expr): string {
    return this.textOf(expr)
      .slice(expr.at, expr.at + maxContext)
      .replaceAll('\r', '');
  }

  private textOf({ owner }: Expr): string {
    return cached(this.texts, owner.file, () => this.scan.textOf(owner.file));
  }
}
