import { childrenNamed, type Expr, type FileFacts } from '../../facts/facts';
import { indexOrEnd, matchAt, offsetAfter } from '../../languages/kit/template-text';
import type { Evaluation } from '../../languages/kit/evaluation';
import { register, registered } from '../kit/registrations';
import { modulesAt, type Rendering, type RenderingTable } from '../kit/renderings';
import { nodeOf, nodesOf, TemplateReader, variablesOf } from '../kit/template-expressions';
import { builtIn, meaningOfDecls, type Meaning } from '../kit/template-sites';

// The syntax that Django's templates, Jinja and Twig share.

const opener = /\{[{%#]/g;
const keywords =
  /^(and|or|not|in|is|if|else|as|with|only|[Tt]rue|[Ff]alse|[Nn]one|null|ignore|missing|without|reversed|recursive|matches|starts|ends)$/;
const rawEnd = /\{%[-+~]?\s*end(?:comment|verbatim|raw)\b/g;
/** Their words are no expressions. */
const inertTags =
  /^(block|autoescape|templatetag|now|lorem|trans|translate|csrf_token|debug|spaceless|plural|empty|else)$/;
const plainTags =
  /^(if|elif|elseif|ifchanged|do|call|url|static|firstof|cycle|regroup|widthratio|cache|blocktrans|blocktranslate)$/;
const macros = 'template macro';

function readRendering(reader: TemplateReader, tag: string): void {
  const names = reader.operands('with', 'only', 'import', 'as');
  const isImport = tag === 'import' || tag === 'from';
  const isAlone = isImport || reader.has('only');
  const locals = isAlone ? [] : [...new Map(reader.scopes.flatMap((scope) => [...scope]))].slice(-maxPassedLocals);
  const passed = isImport
    ? []
    : [...locals.map(([name, value]) => reader.node('entry', name, value.at, value)), ...reader.operands()];
  const written = names.flatMap((name) => (nodeOf(name).kind === 'group' ? name.args : name));
  const templates = written
    .filter(({ kind }) => kind === 'string')
    .map(({ name, at }) =>
      reader.node('renders', `${isImport ? 'imports' : isAlone ? 'only' : 'inherits'} ${name}`, at, undefined, passed),
    );
  if (!isImport) return;
  // What is imported is bound to the template's node, or to a function that has that node as its target.
  const [template = reader.unknown(names.at(0)?.at ?? 0)] = templates;
  reader.take();
  for (let token = reader.take(); token && !/^with(out)?$/.test(token.text); token = reader.take()) {
    if (token.kind !== 'name') continue;
    const alias = reader.accept('as') ? reader.take() : token;
    reader.bind(alias?.text ?? '', reader.node('group', tag === 'from' ? token.text : '*', token.at, template));
  }
}

const maxPassedLocals = 24;

class JinjaReader extends TemplateReader {
  /** Each use of an imported macro is a site of its own. */
  override local(name: string): Expr | undefined {
    const value = super.local(name);
    const { kind, name: imported } = nodeOf(value);
    if (kind !== 'group' || !value?.target) return value;
    const token = imported === '*' && this.accept('.') ? this.take() : this.peek(-1);
    return this.node('function', imported === '*' ? (token?.text ?? '') : imported, token?.at ?? value.at, undefined, [
      value.target,
    ]);
  }
}

function readTag(reader: TemplateReader, start: number, end: number): void {
  const { text: tag = '', at = start } = reader.take() ?? {};
  const bindEntries = (operands: Expr[]): void => {
    for (const { name, value } of variablesOf(operands)) reader.bind(name, value as Expr);
    if (reader.accept('as')) reader.bind(reader.take()?.text ?? '', operands.at(-1) ?? reader.unknown(at));
  };
  if (/^end(for|with|macro)$/.test(tag)) reader.leave();
  if (tag === 'endmacro') reader.endBlock(end);
  if (tag.startsWith('end') || inertTags.test(tag)) return;
  if (/^(include|extends|embed|use|import|from)$/.test(tag)) readRendering(reader, tag);
  else if (tag === 'load') {
    const libraries = reader.has('from')
      ? (reader.namesBefore('from'), reader.namesBefore(''))
      : reader.namesBefore('');
    for (const library of libraries) reader.node('attribute', `load ${library}`, at);
  } else if (tag === 'for') {
    const names = reader.namesBefore('in');
    const item = reader.node('item', '', at, reader.value('if'));
    reader.enter();
    for (const name of names) reader.bind(name, names.length === 1 ? item : reader.unknown(at));
    reader.operands();
  } else if (tag === 'with') {
    const operands = reader.operands('as');
    reader.enter();
    bindEntries(operands);
  } else if (tag === 'set') {
    const names = reader.namesBefore('=');
    const value = reader.value();
    for (const name of names) reader.bind(name, names.length === 1 ? value : reader.unknown(at));
  } else if (tag === 'macro') {
    const name = reader.take();
    if (name) register(macros, name.text, reader.beginBlock(name.text, name.at, start, end));
    reader.enter();
    for (const parameter of reader.namesBefore('')) reader.bind(parameter, reader.unknown(at));
  } else if (tag === 'filter' || tag === 'apply') {
    const name = reader.take();
    if (name) reader.node('filter', name.text, name.at);
  } else {
    const result = plainTags.test(tag) ? reader.unknown(at) : reader.node('tag', tag, at);
    const args = reader.operands('as');
    if (tag === 'url') reader.node('call', '', at, reader.node('group', tag, at), args);
    bindEntries([result]);
  }
}

export function readJinja(facts: FileFacts, text: string): void {
  const reader = new JinjaReader(facts, text, { keywords });
  for (let found = matchAt(opener, text, 0); found;) {
    const { 0: written, index } = found;
    const close = indexOrEnd(text, written === '{{' ? '}}' : `${written[1]}}`, index + 2);
    // `{#` also starts a rule in a minified style sheet, where nothing closes it.
    let next = written === '{#' && close === text.length ? offsetAfter(text, '{%', index) - 2 : close + 2;
    if (written !== '{#') reader.open(index + 2 + Number(/[-+~]/.test(text.charAt(index + 2))), close);
    if (written === '{{') reader.operands();
    else if (written === '{%' && /^(comment|verbatim|raw)$/.test(reader.peek()?.text ?? ''))
      next = matchAt(rawEnd, text, close)?.index ?? text.length;
    else if (written === '{%') readTag(reader, index, Math.min(text.length, close + 2));
    found = matchAt(opener, text, Math.max(next, index + 2));
  }
  // Twig's `include()` is a function.
  for (const { target, args } of nodesOf(facts, 'call')) {
    if (!/^(include|source)$/.test(nodeOf(target).name) || args[0]?.kind !== 'string') continue;
    reader.owner = args[0].owner;
    reader.node('renders', `inherits ${args[0].name}`, args[0].at, undefined, args.slice(1));
  }
}

function splitRendering(node: Expr): { mode: string; name: string } {
  const { name } = nodeOf(node);
  return { mode: name.slice(0, name.indexOf(' ')), name: name.slice(name.indexOf(' ') + 1) };
}

export const includesOf = (facts: FileFacts): Rendering[] =>
  nodesOf(facts, 'renders').map((site) => {
    const { mode, name } = splitRendering(site);
    if (mode === 'imports') return { name, site, kind: 'references' };
    return { name, site, variables: () => variablesOf(site.args), inherits: mode === 'inherits' };
  });

export const librariesLoadedBy = (_: Evaluation, facts: FileFacts): string[] =>
  nodesOf(facts, 'attribute').flatMap((node) => /^load (.+)/.exec(nodeOf(node).name)?.[1] ?? []);

/** A macro that is imported, or that the template itself declares. */
export function macroOf(node: Expr, name: string, find: RenderingTable['find'], ev: Evaluation): Meaning | undefined {
  const { kind } = nodeOf(node);
  const { file } = node.owner;
  const own = childrenNamed(file.decls[0], name).filter((decl) => decl.kind === 'macro');
  if (kind === 'variable') return own.length > 0 ? meaningOfDecls(own, ev) : undefined;
  if (kind !== 'function') return undefined;
  const [source] = node.args;
  const templates = nodeOf(source).kind
    ? find(splitRendering(source).name, node.owner, ev)
    : modulesAt([file.path], ev);
  const declared = registered(macros, name, ev).flatMap(({ value }) => value.decl ?? []);
  const found = declared.filter((decl) => templates.includes(decl.file.decls[0]));
  return found.length > 0 ? meaningOfDecls(found, ev) : builtIn;
}
