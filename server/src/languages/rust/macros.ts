import { Flag, none, type Expr } from '../../facts/facts';
import { Fragments } from '../kit/fragments';
import type { Reader, Rule, Rules } from '../kit/reader';
import type { SyntaxNode } from '../kit/syntax-node';
import { RustFlag } from './flags';
import { readPath, step } from './paths';

// A macro's arguments are only tokens to the grammar. Most are ordinary code, so they are parsed again as such.

/** Macros inside macros are parsed once for each level. */
const maxNesting = 8;
const opaque = new Set(['cfg', 'stringify', 'quote', 'quote_spanned', 'parse_quote', 'compile_error']);
const unwraps = /match \$\w+ \{\s*[\w:$]*(?:Some|Ok)\((\w+)\) => \1,/;
const states = new WeakMap<Reader, { fragments: Fragments; nesting: number }>();

function stateOf(reader: Reader): { fragments: Fragments; nesting: number } {
  const state = states.get(reader) ?? { fragments: new Fragments(reader.source), nesting: 0 };
  states.set(reader, state);
  return state;
}

export const fragmentsOf = (reader: Reader): Fragments => stateOf(reader).fragments;

/** Parses text that stands for the source at `offset`; undefined unless it is valid. */
function parseAt(offset: number, text: string, reader: Reader): SyntaxNode | undefined {
  const { fragments, nesting } = stateOf(reader);
  const tree = nesting < maxNesting ? reader.parse(text) : undefined;
  return tree?.problem === '' ? fragments.placed(tree.root, offset) : undefined;
}

function nested<Result>(reader: Reader, read: () => Result): Result {
  stateOf(reader).nesting++;
  const result = read();
  stateOf(reader).nesting--;
  return result;
}

const contentOf = (tokens: SyntaxNode): string => tokens.text.slice(1, -1);

/** Reads the tokens as a list of values, or else as much of them as looks like calls. */
export function readMacroArguments(tokens: SyntaxNode, reader: Reader): readonly Expr[] {
  if (tokens.children.length === 0) return none;
  const list = parseAt(tokens.start, `[${contentOf(tokens)}];`, reader)?.first?.first;
  if (list?.type !== 'array_expression') {
    nested(reader, () => readLoosely(tokens, reader));
    return none;
  }
  const readArgument = (node: SyntaxNode): Expr => {
    const name = node.type === 'assignment_expression' ? node.child('left') : undefined;
    return name?.type === 'identifier'
      ? reader.expr('keyword', name, reader.read(node.child('right')), none, name.text)
      : reader.read(node);
  };
  return nested(reader, () => list.children.map(readArgument));
}

/** Reads the tokens as items or statements, as in `lazy_static!` and a crate's own feature gates. */
function readAsItems(tokens: SyntaxNode, macro: string, reader: Reader, condition?: string): boolean {
  if (macro === 'cfg_if') return readBranches(tokens, reader);
  const text = macro === 'lazy_static' ? contentOf(tokens).replace(/\bstatic ref\b/g, 'static    ') : contentOf(tokens);
  const isComplete = ';}'.includes(text.trimEnd().at(-1) ?? ';');
  const root =
    isComplete || macro.endsWith('thread_local')
      ? parseAt(tokens.start + 1, isComplete ? text : `${text};`, reader)
      : undefined;
  if (!root) return false;
  const { owner } = reader;
  const first = owner.children.length;
  nested(reader, () => reader.visitChildren(root));
  // What a crate's own gate asks is in its definition, so its items only count as conditional.
  const gate = condition ?? (macro.startsWith('cfg_') ? 'all()' : undefined);
  for (const decl of owner.children.slice(first)) {
    if (gate)
      decl.decorators = [...decl.decorators, reader.expr('special', tokens, reader.string(tokens, gate), none, 'cfg')];
    if (macro.endsWith('thread_local') && decl.type) decl.type = reader.builtin(tokens, 'LocalKey', [decl.type]);
  }
  return true;
}

/** `if #[cfg(a)] { ... } else { ... }` */
function readBranches(tokens: SyntaxNode, reader: Reader): boolean {
  const earlier: string[] = [];
  let condition = '';
  for (const part of tokens.children.filter(({ type }) => type === 'token_tree')) {
    if (part.text.startsWith('[')) condition = part.text.slice('[cfg'.length, -1).replace(/\s+/g, '').slice(1, -1);
    else {
      if (!readAsItems(part, '', reader, `all(not(any(${earlier.join()})),${condition})`)) readLoosely(part, reader);
      earlier.push(condition);
      condition = '';
    }
  }
  return true;
}

/** Reads `matches!(value, pattern if guard)` as the `match` that it stands for. */
function readAsMatch(tokens: SyntaxNode, reader: Reader): boolean {
  const isInGroup = (at: number): boolean => tokens.children.some(({ start, end }) => start <= at && at < end);
  let comma = reader.source.indexOf(',', tokens.start);
  while (comma >= 0 && comma < tokens.end && isInGroup(comma)) comma = reader.source.indexOf(',', comma + 1);
  if (comma < 0 || comma >= tokens.end) return false;
  const arm = reader.source.slice(comma + 1, tokens.end - 1).replace(/,\s*$/, '');
  const text = `match ${reader.source.slice(tokens.start + 1, comma)}{${arm}=>0}`;
  const root = parseAt(tokens.start + 1 - 'match '.length, text, reader);
  if (root) nested(reader, () => reader.visitChildren(root));
  return root !== undefined;
}

/** Follows `a::b(c).d(e)` through tokens that are not valid code, such as a macro's own body. */
function readLoosely(tokens: SyntaxNode, reader: Reader): void {
  let chain: Expr | undefined;
  const parts = tokens.children;
  const gapBefore = (i: number): string =>
    i < parts.length ? reader.source.slice(parts[i - 1]?.end ?? tokens.start, parts[i].start).trim() : '';
  parts.forEach((part, i) => {
    const [gap, next] = [gapBefore(i), gapBefore(i + 1)];
    const isCalled = next === '' && reader.source[parts[i + 1]?.start] === '(';
    if (part.type === 'token_tree' || part.type === 'token_repetition') {
      const values =
        gap === '' && chain && part.text.startsWith('(') && !part.text.includes('$')
          ? readMacroArguments(part, reader)
          : readLoosely(part, reader);
      chain = gap === '' && chain && part.text.startsWith('(') ? reader.call(part, chain, values ?? none) : undefined;
    } else if (!['identifier', 'self', 'crate', 'super'].includes(part.type) && part.text !== '$crate')
      chain = undefined;
    else if (/(^|[^.])\.$/.test(gap)) {
      const receiver =
        gap === '?.' && chain ? reader.expr('special', part, chain, none, '?') : gap === '.' ? chain : undefined;
      chain = reader.member(receiver ?? reader.expr('unknown', part), part);
    } else if (gap.endsWith('::')) chain = step((gap === '::' && chain) || reader.expr('unknown', part), part, reader);
    else if (part.type === 'self' && next !== '::') chain = reader.expr('this', part);
    else if (next === '!') chain = void macroName(part, reader);
    else
      chain =
        (isCalled && !/\b(fn|struct)$/.test(gap)) || next === '::' || next.endsWith('.')
          ? reader.name(part)
          : undefined;
  });
}

/** Macros have names of their own, so what is called is the `special` form `macro` around the name. */
function macroName(node: SyntaxNode, reader: Reader, values: () => readonly Expr[] = () => none): Expr {
  const name =
    (node.type === 'identifier' ? undefined : readPath(node, reader)) ??
    reader.expr('name', node, undefined, none, node.text);
  return reader.expr('call', node, reader.expr('special', node, reader.mark(name, 'call'), none, 'macro'), values());
}

/** `format!("{}/{id}", base)` as the text that it makes. */
function formatted(node: SyntaxNode, [pattern, ...values]: readonly Expr[], reader: Reader): Expr | undefined {
  if (pattern?.kind !== 'string') return undefined;
  let next = 0;
  const parts = pattern.name.split(/(\{\{|\}\}|\{[^{}]*\})/).flatMap((piece, i) => {
    if (piece === '') return [];
    if (i % 2 === 0 || piece === '{{' || piece === '}}') return reader.string(node, i % 2 === 0 ? piece : piece[0]);
    const key = /^\{(\w*)/.exec(piece)?.[1] ?? '';
    const given = /^\d*$/.test(key)
      ? values.at(key === '' ? next++ : Number(key))
      : values.find((value) => value.kind === 'keyword' && value.name === key);
    return (given?.kind === 'keyword' ? given.target : given) ?? reader.name(node, key);
  });
  return reader.expr('template', node, undefined, parts);
}

const invocation: Rule = (node, reader) => {
  const path = node.child('macro');
  const tokens = node.ofType('token_tree');
  if (!path || !tokens) return undefined;
  const macro = (path.child('name') ?? path).text;
  const mayHoldItems = tokens.text.startsWith('{') || reader.scope.kind === 'members' || macro.endsWith('thread_local');
  const call = macroName(path, reader, () =>
    opaque.has(macro) ||
    (macro.endsWith('matches') && readAsMatch(tokens, reader)) ||
    (mayHoldItems && readAsItems(tokens, macro, reader))
      ? none
      : readMacroArguments(tokens, reader),
  );
  if (macro === 'format') return formatted(node, call.args, reader) ?? reader.literal(node, 'String');
  if (macro === 'concat') return reader.expr('template', node, undefined, call.args);
  if (macro === 'vec') return reader.literal(node, 'Vec', call.args);
  return ['panic', 'unreachable', 'todo', 'unimplemented', 'bail'].includes(macro) ? reader.expr('null', node) : call;
};

export const macroRules: Rules = {
  macro_invocation: invocation,
  macro_definition: (node, reader) => {
    const decl = reader.declare('macro', node.child('name'), node, {
      body: node.ofType('macro_rule'),
      flags: Flag.Exported | (unwraps.test(node.text) ? RustFlag.Unwraps : 0),
    });
    reader.within(decl, () => {
      for (const rule of node.allOfType('macro_rule'))
        for (const body of rule.childrenIn('right')) readLoosely(body, reader);
    });
  },
};
