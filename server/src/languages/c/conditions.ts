import { isWord, tokensOf } from './tokens';

// Clew does not know how a project is built, so it reads every branch of an `#if`. This guess at the usual build,
// GCC on 64-bit Linux with every feature on, only decides which of several alternatives an edge ends at.

const usualMacros = new Map<string, number>([
  ...'__STDC__ __linux__ __linux __unix__ __x86_64__ __LP64__ __SSE2__ __ELF__ __KERNEL__ __LITTLE_ENDIAN __has_attribute __has_builtin __has_include true'
    .split(' ')
    .map((name): [string, number] => [name, 1]),
  ['__GNUC__', 12],
  ['__GLIBC__', 2],
  ['__GLIBC_MINOR__', 36],
  ['__STDC_VERSION__', 201710],
]);
const systemMacros =
  /^(CLOCK_(MONOTONIC|REALTIME)|_POSIX_(VERSION|TIMERS|THREADS)|O_CLOEXEC|MAP_ANON\w*|SIGPIPE|__SIZEOF_INT128__|(U?INT\d+|U?LLONG|SIZE|PATH)_MAX)$/;
/** A project's own name for a trait of the usual platform, which one of its headers works out. */
const platformTrait = /^[A-Z]\w*_(64_?BITS?|X64|X86_64|LITTLE_ENDIAN|POSIX|UNIX|LINUX|GNUC|GCC)(_VERSION)?$/;
const featureSwitch = /^(CONFIG_|([A-Z]\w*_)?(HAVE|ENABLE)_|IS_ENABLED$|IS_REACHABLE$|IS_BUILTIN$)|THREAD(S|ED)?$/;
const debugSwitch =
  /(^|_)(NO|DISABLE|SINGLE|WIN32)_|DEBUG|KASAN|KCSAN|KMSAN|LOCKDEP|PREEMPT_RT|TINY|_32$|SLOB|BIG_ENDIAN/;
const levels = [['||'], ['&&'], ['==', '!='], ['<', '>', '<=', '>=']];
/** What follows is ignored, which keeps nested parentheses within the stack. */
const maxConditionLength = 500;

/** Whether a condition asks about the compiler or the platform, rather than about a project's own options. */
export const isAboutPlatform = (condition: string): boolean =>
  /^[\s(!]*(defined[\s(]*)?(_[A-Z_][A-Za-z]|WIN32)/.test(condition) && !condition.includes('||');

/** The macros that the usual build has defined at some point of a file. */
export class Conditions {
  private readonly defined = new Map<string, number | undefined>();

  constructor(cplusplus: boolean) {
    if (cplusplus) this.defined.set('__cplusplus', 202002);
  }

  set(name: string, value: number | undefined): void {
    this.defined.set(name, value);
  }

  valueOf(name: string): number | undefined {
    if (this.defined.has(name)) return this.defined.get(name);
    if (platformTrait.test(name) && !debugSwitch.test(name)) return name.endsWith('VERSION') ? Infinity : 1;
    return (
      usualMacros.get(name) ??
      (systemMacros.test(name) || (featureSwitch.test(name) && !debugSwitch.test(name)) ? 1 : undefined)
    );
  }

  holds(condition: string): boolean {
    const { texts, starts, ends } = tokensOf(condition, 0, Math.min(condition.length, maxConditionLength));
    let at = 0;
    const operand = (): number => {
      const token = texts[at++];
      if (token === '!') return Number(!operand());
      if (token === '0') return parseInt(condition.slice(starts[at - 1], ends[at - 1]));
      if (token === '(') return group();
      if (token === 'defined') {
        const name = texts[at] === '(' ? texts[(at += 3) - 2] : texts[at++];
        return Number(this.valueOf(name ?? '') !== undefined);
      }
      if (!isWord(token)) return 0;
      if (texts[at] === '(') operand();
      return this.valueOf(token) ?? 0;
    };
    const group = (): number => {
      const value = binary(0);
      while (at < texts.length && texts[at] !== ')') {
        if (texts[at++] === '(') group();
      }
      at++;
      return value;
    };
    const binary = (level: number): number => {
      if (level === levels.length) return operand();
      let value = binary(level + 1);
      while (levels[level].includes(texts[at])) value = Number(apply(texts[at++], value, binary(level + 1)));
      return value;
    };
    return Boolean(binary(0));
  }
}

function apply(operator: string, left: number, right: number): boolean {
  if (operator === '||') return Boolean(left || right);
  if (operator === '&&') return Boolean(left && right);
  if (operator === '!=') return left !== right;
  if (left === right) return operator.endsWith('=');
  return operator[0] === (left < right ? '<' : '>');
}
