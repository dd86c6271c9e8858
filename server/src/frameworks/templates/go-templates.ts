import { childrenNamed, lastName, type Decl, type Expr, type FileFacts } from '../../facts/facts';
import { languageNamed } from '../../languages';
import { contentsOf } from '../../languages/go/types';
import type { Evaluation } from '../../languages/kit/evaluation';
import { baseNameOf, inOneRepo, nearest } from '../../languages/kit/paths';
import { indexOrEnd } from '../../languages/kit/template-text';
import { unknown } from '../../languages/kit/types';
import { addedEntriesOf, entriesOf, stringOf } from '../kit/entries';
import type { Framework, Provider } from '../kit/framework';
import { register, registered } from '../kit/registrations';
import { modulesAt, renderings, wholeContext, type Rendering, type Variable } from '../kit/renderings';
import { nodeOf, nodesOf, TemplateReader } from '../kit/template-expressions';
import { declsOfHelper, helpersNamed, nearestHelpers, registerHelper } from '../kit/template-helpers';
import { builtIn, meaningOfDecls, templateSites } from '../kit/template-sites';

const blocks = 'go template block';
const functions = 'go template function';
const isTemplate = ({ dialect }: FileFacts): boolean => dialect === 'go-template' || dialect === 'go-page';
const keywords = /^(nil|true|false|break|continue)$/;
const standardFunctions = /^(and|or|not|eq|ne|lt|le|gt|ge|len|index|slice|print|printf|println|html|js|urlquery|call)$/;
const endings = ['.html', '.gohtml', '.tmpl', '.gotmpl', '.tpl'];

function readActions(facts: FileFacts, text: string): void {
  const reader = new TemplateReader(facts, text, { keywords, hasDot: true });
  const open: string[] = [];
  /** A pipeline, which may declare variables. The last of them takes the value, or in a `range` its item. */
  const pipeline = (at: number, isRange = false): Expr => {
    const names = reader.has(':=') ? reader.namesBefore(':=') : [];
    const whole = reader.value();
    const value = isRange ? reader.node('item', '', at, whole) : whole;
    names.forEach((name, i) => reader.bind(name, i === names.length - 1 ? value : reader.unknown(at)));
    return value;
  };
  for (let start = text.indexOf('{{'), end; start >= 0; start = text.indexOf('{{', end)) {
    const isComment = /^-? ?\/\*/.test(text.slice(start + 2, start + 6));
    end = indexOrEnd(text, isComment ? '*/' : '}}', start + 2);
    if (isComment) continue;
    reader.open(start + 2, end).accept('-');
    if (reader.accept('else') && /^(range|with)$/.test(open.at(-1) ?? '')) reader.scopes.at(-1)?.delete('.');
    const isElse = reader.peek(-1)?.text === 'else';
    const action = /^(if|range|with|define|block|template|end)$/.exec(reader.peek()?.text ?? '')?.[0];
    if (action) reader.take();
    if (action === 'end') {
      const closed = open.pop();
      if (closed === 'define' || closed === 'block') reader.endBlock(Math.min(text.length, end + 2));
      reader.leave();
      continue;
    }
    const name = action && /^(define|block|template)$/.test(action) ? reader.take() : undefined;
    if (action && action !== 'template' && !isElse) {
      open.push(action);
      reader.enter();
    }
    const value = pipeline(start, action === 'range');
    if (action === 'range' || action === 'with') reader.bind('.', value);
    if (name?.kind !== 'string') continue;
    const written = name.text.slice(1, -1);
    if (action !== 'define') reader.node('renders', written, name.at, value);
    if (action !== 'template') register(blocks, written, reader.beginBlock(written, name.at + 1, start, end));
  }
}

/** `dict "name" value ...` is the usual helper for passing several values. */
function variablesPassed(value: Expr): Variable[] {
  if (nodeOf(value.target).name !== 'dict') return [{ name: wholeContext, value }];
  return value.args.flatMap((key, i) =>
    i % 2 === 0 && value.args[i + 1] ? { name: key.name, value: value.args[i + 1] } : [],
  );
}

function variablesOfData(data: Expr | undefined, receiver: Expr | undefined): Variable[] {
  const entries = [...(receiver?.kind === 'name' ? addedEntriesOf(receiver) : []), ...entriesOf(data)];
  // A struct's fields are found through its type, and only a map's keys are variables.
  const keys = entries.filter(
    ({ value }) => !('owner' in value) || value.parent?.kind !== 'keyword' || value.parent.args.length > 0,
  );
  return keys.length > 0 || !data ? keys : [{ name: wholeContext, value: data }];
}

/** The first file that a template was parsed from, as far as this file shows. */
function parsedFileOf(template: Expr | undefined): Expr | undefined {
  for (let step = 0; template && step < 12; step++) {
    const { kind, name, target, args, decl, owner }: Expr = template;
    if (kind === 'call' && /^Parse(Files|FS)$/.test(target?.name ?? '')) return args.find(stringOf);
    if (kind === 'name') template = (decl ?? childrenNamed(owner.file.decls[0], name).at(0))?.values.at(0);
    else template = kind === 'call' && target?.name === 'Must' ? args.at(0) : target;
  }
  return undefined;
}

function* renderingsIn(facts: FileFacts): Iterable<Rendering> {
  for (const site of isTemplate(facts) ? nodesOf(facts, 'renders') : []) {
    const value = site.target as Expr;
    const inherits = nodeOf(value).name === wholeContext;
    yield { name: nodeOf(site).name, site, inherits, variables: () => (inherits ? [] : variablesPassed(value)) };
  }
  if (facts.dialect !== 'go') return;
  for (const { kind, target: callee, args } of facts.exprs) {
    if (kind !== 'call' || !callee || !/^(Execute|HTML$|[rR]ender|Parse)/.test(callee.name)) continue;
    const site = args.find(stringOf);
    const parsed = callee.name === 'Execute' ? parsedFileOf(callee.target) : undefined;
    if (parsed) yield { name: parsed.name, site: callee, variables: () => variablesOfData(args.at(1), undefined) };
    else if (/^Parse(Files|FS)$/.test(callee.name))
      yield* args.filter(stringOf).map((file): Rendering => ({ name: file.name, site: file, kind: 'references' }));
    else if (site && /^(ExecuteTemplate|HTML|[rR]ender\w*)$/.test(callee.name) && /^[\w./-]+$/.test(site.name))
      yield { name: site.name, site, variables: () => variablesOfData(args.at(args.indexOf(site) + 1), callee.target) };
  }
}

/** Many pages define a block of one name, each for the set that it is parsed into, and then the name proves none. */
function find(written: string, from: Decl, ev: Evaluation): Decl[] {
  const { path } = from.file;
  const name = written.replace(/^(\.{0,2}\/)+/, '');
  const defined = registered(blocks, name, ev).flatMap(({ value }) => value.decl ?? []);
  const files = (
    endings.some((ending) => name.endsWith(ending)) ? [name] : endings.map((ending) => name + ending)
  ).flatMap((file) => ev.project.filesNamed(baseNameOf(file)).filter((key) => key.endsWith(`/${file}`)));
  const inRepo = (decls: Decl[]): Decl[] => decls.filter(({ file }) => inOneRepo(file.path, path));
  const own = defined.filter(({ file }) => file.path === path);
  const candidates = [own, inRepo(defined), inRepo(modulesAt(files, ev))].find((decls) => decls.length > 0) ?? [];
  const closest = nearest(candidates, path, ({ file }) => file.path);
  return closest.length === 1 ? closest : [];
}

const funcMaps: Provider = {
  declare(facts, text) {
    if (facts.dialect !== 'go' || !/Func(Map|s)|AddFunc/.test(text)) return;
    for (const expr of [...facts.exprs]) {
      const { kind, target, args, holder, owner } = expr;
      const name = kind === 'new' || kind === 'call' ? lastName(target) : '';
      const entries =
        name === 'FuncMap'
          ? entriesOf(expr)
          : name === 'Funcs' && args[0]?.kind === 'new' && lastName(args[0].target) !== 'FuncMap'
            ? entriesOf(args[0])
            : [];
      if (name === 'FuncMap' && holder?.kind === 'variable')
        entries.push(...addedEntriesOf({ name: holder.name, owner }));
      if (name === 'AddFunc' && args.length === 2 && stringOf(args[0]))
        entries.push({ name: args[0].name, value: args[1] });
      for (const entry of entries) registerHelper(functions, entry.name, entry.value);
    }
  },
};

const templates = renderings({
  registry: 'go template',
  renderings: renderingsIn,
  find,
  typeOf: (value, ev) => sites.typeOf(value, ev),
});

const sites: ReturnType<typeof templateSites> = templateSites({
  host: 'go',
  given(template, name, ev) {
    const { types, holders } = templates.given(template, name, ev);
    // An exported name that no renderer shows may be any struct's field.
    const isOpen = /^[A-Z]/.test(name) && types.some(({ is }) => is === 'unknown');
    return { types, holders: isOpen ? [...holders, unknown] : holders };
  },
  helper(kind, name, node, ev) {
    if (kind !== 'function') return undefined;
    const found = nearestHelpers(helpersNamed(functions, name, ev), node.owner);
    if (found.length > 0)
      return meaningOfDecls(
        found.flatMap((one) => declsOfHelper(one, ev)),
        ev,
      );
    return standardFunctions.test(name) ? builtIn : undefined;
  },
  callsMethods: true,
  resultOf: (name, subject, ev) => (name === '[]' ? contentsOf(subject, languageNamed('go'), ev).value : undefined),
});

const actions: Provider = {
  declare: (facts, text) => void (isTemplate(facts) && readActions(facts, text)),
  *edges(facts, ev) {
    if (!isTemplate(facts)) return;
    yield* sites.edges(facts, ev);
    // Rendering a page runs the blocks that it defines for its layout.
    const [owner] = facts.decls;
    for (const to of owner.children)
      if (to.kind === 'macro' && !templates.isRendered(to, ev)) yield { kind: 'calls', site: { ...to, owner }, to };
  },
};

export const goTemplates: Framework = {
  name: 'go-template',
  languages: ['go', 'typescript', 'markup'],
  providers: [actions, templates, funcMaps],
};
