import { Flag, isClassLike, none, type Decl, type Expr } from '../../facts/facts';
import type { Reader } from '../kit/reader';
import type { SyntaxNode } from '../kit/syntax-node';
import { isInSingleton } from './definitions';

// What a call in a type's body declares: mixins, accessors and delegates, and Rails' associations, scopes and callbacks.

/** A method whose value is the call that declares it, such as `has_many`. Its blocks run on the associated rows. */
export const AssociationFlag = Flag.FirstOfLanguage;
export const ScopeFlag = Flag.FirstOfLanguage << 1;

const association = /^(belongs_to|has_one|has_many|has_and_belongs_to_many|embeds_one|embeds_many|embedded_in)$/;
const namesMethods =
  /^(((skip|prepend|append)_)?(before|after|around)_\w+|validate|helper_method|private_class_method|layout)$/;
/** Options whose symbols are methods, in any macro. */
const namingOptions = /^(if|unless|with|guard|before|after|(before|after)_(add|remove))$/;
const takesOptions = /^(validate\w*|rescue_from|has_\w+|event|transitions|rate_limit|protect_from_forgery)$/;

/** The blocks of these are part of the body around them. */
export const continuesBody = (reader: Reader, name: string): boolean =>
  isClassLike(reader.owner.kind) && /^(included|prepended|class_methods|concerning|with_options)$/.test(name);

const textOf = (symbol: SyntaxNode): string => symbol.text.replace(/^:/, '');
const symbolsIn = (node: SyntaxNode | undefined): readonly SyntaxNode[] =>
  node?.type === 'simple_symbol'
    ? [node]
    : node?.type === 'array' || node?.type === 'symbol_array'
      ? node.children.filter(({ type }) => type === 'simple_symbol' || type === 'bare_symbol')
      : none;
const keyOf = (pair: SyntaxNode): string => (pair.type === 'pair' && pair.first ? textOf(pair.first) : '');
const optionIn = (nodes: readonly SyntaxNode[], key: string): SyntaxNode | undefined =>
  nodes.find((node) => keyOf(node) === key)?.child('value');

function declareAt(reader: Reader, symbol: SyntaxNode, name = textOf(symbol), flags = 0): Decl {
  const isInType = isClassLike(reader.owner.kind);
  flags |= (isInSingleton(symbol) ? Flag.Static : 0) | (isInType ? Flag.Exported : Flag.Hidden);
  const decl = reader.declare(isInType ? 'method' : 'function', name, symbol.parent?.parent ?? symbol, { flags });
  return Object.assign(decl, { line: symbol.line, at: symbol.start + 1 });
}

const onSelf = (reader: Reader, symbol: SyntaxNode, name = textOf(symbol)): Expr =>
  reader.member(reader.expr('this', symbol), symbol, name);

/** Declares the method that a macro makes of its block, before that block is read. */
export function declareWithBlock(reader: Reader, name: string, [symbol]: readonly SyntaxNode[]): Decl | undefined {
  if (!isClassLike(reader.owner.kind) || symbol?.type !== 'simple_symbol') return undefined;
  if (name === 'scope') return declareAt(reader, symbol, undefined, Flag.Static | ScopeFlag);
  if (association.test(name)) return declareAt(reader, symbol, undefined, AssociationFlag);
  return name === 'define_method' ? declareAt(reader, symbol) : undefined;
}

function addMixins(reader: Reader, name: string, args: readonly Expr[]): void {
  const { owner } = reader;
  const mixins = args
    .filter(({ kind }) => kind === 'name' || kind === 'member')
    .map((mixin) => reader.mark(mixin, 'extends'));
  owner.bases = name === 'extend' ? [...owner.bases, ...mixins] : [...mixins, ...owner.bases];
}

function declareAccessors(reader: Reader, name: string, symbol: SyntaxNode): void {
  if (!name.endsWith('reader')) declareAt(reader, symbol, `${textOf(symbol)}=`);
  if (!name.endsWith('writer'))
    declareAt(reader, symbol).values = [reader.mark(onSelf(reader, symbol, `@${textOf(symbol)}`), 'none')];
}

/** A method that calls `called` on what `to` names, or else on `self`. */
function declareForward(reader: Reader, symbol: SyntaxNode, name: string, called: SyntaxNode, to?: SyntaxNode): void {
  const receiverOf = (node: SyntaxNode): Expr => {
    const text = textOf(node);
    if (node.type !== 'simple_symbol') return reader.read(node);
    if (/^[A-Z]/.test(text)) return reader.name(node, text);
    return text.startsWith('@') ? onSelf(reader, node) : reader.call(node, onSelf(reader, node), none);
  };
  reader.within(declareAt(reader, symbol, name), () => {
    const receiver = to ? receiverOf(to) : reader.expr('this', called);
    reader.returns(reader.call(called, reader.member(receiver, called, textOf(called)), none));
  });
}

function declareDelegates(
  reader: Reader,
  name: string,
  nodes: readonly SyntaxNode[],
  symbols: readonly SyntaxNode[],
): void {
  const [first, second, third] = [0, 1, 2].map((i) => nodes.at(i));
  if (name === 'delegate') {
    const [to, prefix] = [optionIn(nodes, 'to'), optionIn(nodes, 'prefix')];
    const head =
      !to || !prefix || prefix.type === 'false'
        ? ''
        : `${textOf(prefix.type === 'true' ? to : prefix).replace(/\W/g, '')}_`;
    for (const symbol of to ? symbols : none) declareForward(reader, symbol, head + textOf(symbol), symbol, to);
  } else if (name.endsWith('delegators')) {
    for (const symbol of symbols) if (symbol !== first) declareForward(reader, symbol, textOf(symbol), symbol, first);
  } else if (name === 'alias_method' && first?.type === 'simple_symbol' && second?.type === 'simple_symbol') {
    declareForward(reader, first, textOf(first), second);
  } else if (name.endsWith('delegator') && second?.type === 'simple_symbol') {
    const made = third?.type === 'simple_symbol' ? third : second;
    declareForward(reader, made, textOf(made), second, first);
  }
}

/** `made` is what `declareWithBlock` gave. */
export function noteMacro(reader: Reader, name: string, nodes: readonly SyntaxNode[], call: Expr, made?: Decl): void {
  const symbols = nodes.filter(({ type }) => type === 'simple_symbol');
  const blockValues = (): readonly Expr[] => call.args.at(-1)?.decl?.values ?? [reader.expr('unknown', nodes[0])];
  if (!isClassLike(reader.owner.kind)) {
    if (/^(let!?|subject)$/.test(name) && symbols.length > 0) declareAt(reader, symbols[0]).values = blockValues();
    return;
  }
  if (made)
    made.values = association.test(name)
      ? [call]
      : name === 'scope'
        ? [reader.expr('unknown', nodes[0])]
        : blockValues();
  if (name === 'include' || name === 'prepend' || name === 'extend') addMixins(reader, name, call.args);
  else if (/^attr_(reader|accessor|writer)$/.test(name))
    for (const symbol of symbols) declareAccessors(reader, name, symbol);
  else if (/^(delegate|def_(instance_)?delegators?|alias_method)$/.test(name))
    declareDelegates(reader, name, nodes, symbols);
  else if (namesMethods.test(name) || takesOptions.test(name)) {
    const options = nodes.filter((node) => namingOptions.test(keyOf(node))).map((pair) => pair.child('value'));
    for (const symbol of [...(namesMethods.test(name) ? nodes : none), ...options].flatMap(symbolsIn))
      onSelf(reader, symbol);
  }
}
