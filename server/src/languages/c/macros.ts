import { enclosing, Flag, has, isCallable, none, type Decl, type Expr } from '../../facts/facts';
import { Fragments } from '../kit/fragments';
import type { Reader, Rule } from '../kit/reader';
import type { SyntaxNode } from '../kit/syntax-node';
import type { Define, Span } from './directives';
import { CFlag } from './flags';
import { functionsMadeBy } from './made-functions';
import type { MacroUse } from './macro-uses';
import { preprocess } from './preprocess';
import { closersOf, tokensOf } from './tokens';
import { isUpperCase, kindOf, typeOperators } from './words';

/** A file with more plain numbers than this is a table of hardware registers, and its numbers are left out. */
const maxNumberMacros = 500;
const plainNumber = /^[\s(]*-?\d\w*(\s*<<\s*\d\w*)?[\s)]*(\/\*.*|\/\/.*)?$/s;
const plainString = /^\s*"([^"\n]*)"\s*(\/\*.*|\/\/.*)?$/s;
const resultPattern =
  /^[\s\\(]*(?:\((?:const |struct )*(\w+) ?\*\)(?![^]*->)|container_of\([^,]*, *(?:struct )?(\w+)|(\w+)\((?![^]*(?:->|;)))/;
/** Macros that declare the variable named by their first argument, by a widespread convention. */
const declaresVariable = /^DEFINE_(?!PER_CPU|EVENT|SHOW)|_HEAD$|^DECLARE_(BITMAP|RWSEM|COMPLETION|\w*WORK)$/;

interface FileState {
  fragments: Fragments;
  usesByBody: Map<number, MacroUse>;
}
const states = new WeakMap<Reader, FileState>();

/** Reads a file's tree together with the preprocessor lines that were taken out of it. */
export const translationUnit: Rule = (root, reader) => {
  if (root !== reader.tree.root) return reader.visitChildren(root);
  const { includes, defines, uses, unparsed, unusual, foreign } = preprocess(
    reader.original,
    reader.facts.dialect === 'cpp',
  );
  if (reader.facts.problem && /^@(?:interface|protocol|class|import)\b/m.test(reader.source))
    reader.facts.problem = 'it is an Objective-C header, of which Clew reads only the C';
  const fragments = new Fragments(reader.original);
  states.set(reader, { fragments, usesByBody: new Map(uses.flatMap((use) => (use.body ? [[use.body, use]] : []))) });
  for (const { specifier, start, end } of includes) {
    const node = fragments.node(start, end);
    reader.import('*', node, reader.module(node, specifier));
  }
  const macros = withoutRegisterTables(defines, reader);
  let next = 0;
  const defineUpTo = (offset: number): void => {
    for (; next < macros.length && macros[next].start < offset; next++) declareMacro(macros[next], reader, fragments);
  };
  for (const child of root.children) {
    defineUpTo(child.start);
    reader.visit(child);
  }
  defineUpTo(Infinity);
  readMacroUses(uses, macros, reader, fragments);
  readUnparsed(unparsed, true, reader, fragments);
  // A respelling takes a macro out as a comment.
  const skipped = reader.tree.comments.filter(({ text }) => !text.startsWith('/*') && !text.startsWith('//'));
  readUnparsed(skipped, false, reader, fragments);
  reader.owner = reader.facts.decls[0];
  markAlternatives(reader.facts.decls, unusual, foreign);
};

/** Reads the parts of functions' bodies that the parser did not see. */
function readUnparsed(spans: Span[], callsOnly: boolean, reader: Reader, fragments: Fragments): void {
  if (spans.length === 0) return;
  const functions = reader.facts.decls
    .filter((decl) => isCallable(decl.kind) && decl.bodyStart < decl.end)
    .sort((a, b) => a.bodyStart - b.bodyStart);
  let next = 0;
  let locals: Set<string> | undefined;
  for (const span of [...spans].sort((a, b) => a.start - b.start)) {
    for (; next < functions.length && functions[next].end < span.end; next++) locals = undefined;
    if (next === functions.length || functions[next].bodyStart >= span.start) continue;
    reader.owner = functions[next];
    locals ??= new Set(reader.owner.children.map((local) => local.name));
    readLoosely(span, locals, callsOnly, reader, fragments);
  }
}

function withoutRegisterTables(defines: Define[], reader: Reader): Define[] {
  const bodyOf = (define: Define): string => reader.original.slice(define.bodyStart, define.end);
  // An include guard is no symbol, and `#define f f` only tells other headers that `f` exists.
  const isGuard = (define: Define): boolean =>
    define === defines[0] && /_H|INCLUDED/i.test(define.name) && /^\s*1?\s*$/.test(bodyOf(define));
  const macros = defines.filter((define) => !isGuard(define) && bodyOf(define).trim() !== define.name);
  if (macros.length <= maxNumberMacros) return macros;
  const others = macros.filter((define) => define.parameters || !plainNumber.test(bodyOf(define)));
  const numbers = macros.length - others.length;
  if (numbers <= maxNumberMacros) return macros;
  reader.facts.problem ||= `its ${numbers} macros that are plain numbers are left out`;
  return others;
}

function declareMacro(define: Define, reader: Reader, fragments: Fragments): void {
  const { name, at, start, end, bodyStart, parameters } = define;
  const flags = Flag.Exported | (parameters ? CFlag.TakesArguments : 0);
  const body = fragments.node(parameters ? bodyStart : end, end);
  const decl = reader.declare('macro', fragments.node(at, at + name.length), fragments.node(start, end), {
    flags,
    body,
  });
  const text = reader.original.slice(bodyStart, end);
  if (text === '' || plainNumber.test(text)) return;
  reader.within(decl, () => {
    const string = parameters ? undefined : plainString.exec(text)?.[1];
    if (string !== undefined) decl.values = [reader.string(body, string)];
    else {
      readLoosely({ start: bodyStart, end }, new Set([name, ...(parameters ?? none)]), false, reader, fragments);
      describeResult(decl, text, parameters ?? none, reader);
    }
  });
}

/** A macro that is a cast, a `container_of` or one call gives a value whose fields can be followed. */
function describeResult(macro: Decl, body: string, parameters: readonly string[], reader: Reader): void {
  const [, cast, contained, called] = resultPattern.exec(body) ?? [];
  const name = cast ?? contained ?? called;
  if (!name || parameters.includes(name)) return;
  const { exprs } = reader.facts;
  for (let i = exprs.length - 1; i >= 0 && exprs[i].owner === macro; i--) {
    const expr = exprs[i];
    if (called && expr.kind === 'call' && expr.target?.name === name) macro.values = [expr];
    else if (!called && expr.kind === 'name' && expr.name === name) macro.type = reader.mark(expr, 'type');
  }
}

/** Finds the calls and names in tokens that need not be valid code. A member's receiver stays unknown. */
function readLoosely(
  span: Span,
  bound: ReadonlySet<string>,
  callsOnly: boolean,
  reader: Reader,
  fragments: Fragments,
): void {
  const cplusplus = reader.facts.dialect === 'cpp';
  const { texts, starts, ends } = tokensOf(reader.original, span.start, span.end);
  const locals = new Set(['__VA_ARGS__', '__VA_OPT__', 'defined']);
  let closers: Int32Array | undefined;
  let previous: Expr | undefined;
  for (let i = 0; i < texts.length; i++) {
    const [before, word, after] = [texts[i - 1], texts[i], texts[i + 1]];
    const qualifier = before === '::' ? previous : undefined;
    if (word !== '::') previous = undefined;
    if (kindOf(word, cplusplus) !== 'name' || before === '##' || after === '##' || before === '#') continue;
    if (word.startsWith('__attribute')) i = (closers ??= closersOf(texts))[i + 1] || i;
    if (word.startsWith('__attribute') || typeOperators.has(word) || locals.has(word) || bound.has(word)) continue;
    const kindBefore = kindOf(before, cplusplus);
    const isDeclared =
      kindBefore === 'type' ||
      (kindBefore === 'name' && !isUpperCase(word)) ||
      before === 'goto' ||
      (before === '*' && after === '=');
    const isMember =
      before === '.' || before === '->' || (before === '::' && !qualifier && kindOf(texts[i - 2], true) === 'name');
    if (isDeclared) locals.add(word);
    if (isDeclared || (after !== '(' && after !== '::' && (callsOnly || isMember))) continue;
    const node = fragments.node(starts[i], ends[i]);
    previous =
      isMember || qualifier ? reader.member(qualifier ?? reader.expr('unknown', node), node) : reader.name(node);
    if (after === '(') reader.call(node, previous, [reader.expr('spread', node, reader.expr('unknown', node))]);
    else if (kindBefore === 'tag') previous.use = 'type';
  }
}

function readMacroUses(uses: MacroUse[], macros: Define[], reader: Reader, fragments: Fragments): void {
  const makers = new Map(uses.length > 0 ? macros.map((macro) => [macro.name, macro]) : []);
  const types = reader.facts.decls.filter(({ kind }) => kind === 'struct' || kind === 'class' || kind === 'namespace');
  let opened = 0;
  for (const use of uses) {
    while (opened < types.length && types[opened].bodyStart < use.start) opened++;
    const holder = enclosing(types[opened - 1], ({ end }) => use.end < end) ?? reader.facts.decls[0];
    const inType = holder.kind === 'struct' || holder.kind === 'class';
    const declared = use.body === undefined && declaresVariable.test(use.name) ? use.words[0] : undefined;
    reader.owner = holder;
    if (declared) {
      const at = reader.original.indexOf(declared, use.start + use.name.length);
      const flags = use.isStatic ? Flag.Private : Flag.Exported;
      reader.declare(
        inType ? 'field' : 'variable',
        fragments.node(at, at + declared.length),
        fragments.node(use.start, use.end),
        { flags },
      );
    }
    const maker = inType || use.body !== undefined ? undefined : makers.get(use.name);
    const made = maker ? functionsMadeBy(maker, use, reader.original) : [];
    for (const { name, isStatic } of made) {
      reader.declare('function', name, fragments.node(use.start, use.end), {
        flags: isStatic ? Flag.Private : Flag.Exported,
      });
    }
    readLoosely(
      use,
      new Set(use.body === undefined ? [declared ?? '', ...made.map(({ name }) => name)] : use.words),
      false,
      reader,
      fragments,
    );
  }
}

/** Reads `MACRO(a, b) { ... }` as a function, if the node is one. `enter` may put it inside another declaration. */
export function macroFunctionAt(
  node: SyntaxNode,
  reader: Reader,
  enter?: (use: MacroUse, read: () => void) => void,
): boolean {
  const state = states.get(reader);
  const body = node.child('body');
  const use = body && state?.usesByBody.get(body.start);
  if (!state || !use) return false;
  const isCpp = reader.facts.dialect === 'cpp';
  const isTest = use.name.includes('TEST');
  const isSyscall = use.name.includes('SYSCALL_DEFINE');
  const prefix = use.name.startsWith('COMPAT') ? 'compat_sys_' : 'sys_';
  const name = isSyscall
    ? prefix + use.words[0]
    : isTest && use.words.length === 1 && !isCpp
      ? use.words[0]
      : `${use.name}(${use.words.slice(0, isTest ? 2 : 1).join(', ')})`;
  const read = (): void => {
    const decl = reader.declare(reader.owner.kind === 'extension' ? 'method' : 'function', name, node, { body });
    reader.within(decl, () => {
      for (const word of isTest ? none : use.words.slice(1)) {
        if (!isTypeArgument(word, use)) reader.declare('parameter', word, node);
      }
      reader.visitChildren(body);
    });
  };
  if (enter) enter(use, read);
  else read();
  return true;
}

const isTypeArgument = (word: string, use: MacroUse): boolean =>
  use.name.includes('SYSCALL') && /_t$|^[us]\d+$/.test(word);

/** Flags what the usual build leaves out, and joins a file's alternative definitions so that they share their callers. */
function markAlternatives(decls: Decl[], unusual: Span[], foreign: Span[]): void {
  const definitions = new Map<string, Decl>();
  for (const decl of decls) {
    if (has(decl, Flag.Local) || !decl.parent) continue;
    if (isWithin(decl.at, unusual)) decl.flags |= CFlag.Unusual | (isWithin(decl.at, foreign) ? CFlag.Foreign : 0);
    if (!isCallable(decl.kind) || decl.parent.parent || (decl.kind !== 'macro' && decl.file.dialect === 'cpp'))
      continue;
    const earlier = definitions.get(decl.name);
    definitions.set(decl.name, decl);
    if (earlier) for (const alternative of [earlier, decl]) alternative.flags |= Flag.Partial;
  }
  for (const decl of decls) {
    // A forward declaration of one of the file's own functions would only list it twice.
    const isForward =
      decl.kind === 'function' && has(decl, Flag.Prototype) && has(decl, Flag.Private) && has(decl, Flag.Partial);
    if (isForward) decl.flags |= Flag.Hidden;
  }
}

function isWithin(offset: number, spans: Span[]): boolean {
  let [low, high] = [0, spans.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (spans[middle].end <= offset) low = middle + 1;
    else high = middle;
  }
  return low < spans.length && spans[low].start <= offset;
}
