import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { version } from '../../../package.json';
import { isCallable, isClassLike, type DeclKind } from '../facts/facts';
import type { Edge, SourceFile, SymbolRef } from '../graph/model';
import { familyOfDialect } from '../languages';
import { docOf, signatureOf, sourceOf, type SourceText } from '../lookup/source';
import { cached } from '../protocol/cached';
import type { Codebase } from '../resolve/codebase';
import { implicitEdges } from '../usages/implicit-edges';
import { checkoutsOf } from '../workspace/repositories';
import { Encoding, indexMessage, kindCodes, Role } from './schema';
import type { Document, Index, Information, Occurrence } from './schema';
import { printDescriptor, printSymbol } from './symbols';

/** SCIP's names, where they are not Clew's with a capital. */
const languageNames: Partial<Record<string, string>> = {
  typescript: 'TypeScript',
  tsx: 'TypeScriptReact',
  javascript: 'JavaScript',
  csharp: 'CSharp',
  cpp: 'CPP',
  php: 'PHP',
  bash: 'ShellScript',
  html: 'HTML',
  sql: 'SQL',
  proto: 'Protobuf',
};

const languageOf = ({ language }: SourceFile): string =>
  languageNames[language] ?? language[0].toUpperCase() + language.slice(1);

function suffixOf(kind: DeclKind): string {
  if (isCallable(kind)) return kind === 'macro' ? '!' : '(';
  if (isClassLike(kind) || kind === 'type' || kind === 'extension' || kind === 'table') return '#';
  return kind === 'namespace' ? '/' : '.';
}

function rangeOf(source: SourceText, start: number, end: number): number[] {
  const [line, endLine] = [source.lineAt(start), source.lineAt(end)];
  const [from, to] = [start - source.startOf(line), end - source.startOf(endLine)];
  // The end of a text that ends with a line feed lies after its last line.
  const last = Math.max(line === endLine ? from : 0, Math.min(to, source.line(endLine).length));
  return line === endLine ? [line - 1, from, last] : [line - 1, from, endLine - 1, last];
}

/** A name may be quoted, or not be written at all, as a default export's is. Then the token there stands for it. */
function rangeOfName(source: SourceText, at: number, name: string): number[] {
  const token = /^(?:(["'`]).*?\1|[\p{L}\p{N}_$#]+)/u;
  const isWritten = source.text.startsWith(name, at) && !name.includes('\n');
  return rangeOf(source, at, at + ((isWritten ? name : token.exec(source.text.slice(at, at + 300))?.[0])?.length ?? 0));
}

class Exporter {
  readonly externals = new Map<string, Information>();
  private readonly names = new Map<SymbolRef, string>();
  private readonly taken = new Set<string>();
  /** The structural interfaces that each type satisfies. */
  private readonly implicit = new Map<SymbolRef, SymbolRef[]>();

  constructor(private readonly codebase: Codebase) {
    for (const file of codebase.graph.files()) for (const symbol of file.symbols) this.name(symbol, file);
  }

  document(file: SourceFile, relativePath: string): Document {
    const { graph } = this.codebase;
    const source = sourceOf(this.codebase, file.key);
    const listed = [...file.symbols].filter((symbol, i) => i === 0 || graph.isListed(symbol));
    const definitions = listed.map((symbol, i): Occurrence => {
      const { name, at, docStart, end } = graph.info(symbol);
      const range = i === 0 ? [0, 0, 0] : rangeOfName(source, at, name);
      const enclosingRange = rangeOf(source, Math.min(docStart, at), Math.max(end, at));
      return { range, symbol: this.nameOf(symbol), roles: Role.Definition, enclosingRange };
    });
    const references = new Map<string, Occurrence>();
    for (const edge of graph.edgesIn(file)) {
      if (edge.confidence === 'possible' || edge.kind === 'belongs' || edge.kind === 'overrides') continue;
      const symbol = edge.to >= 0 ? this.targetOf(edge.to) : this.externalOf(edge);
      const roles = edge.kind === 'imports' ? Role.Import : edge.writes ? Role.Write : 0;
      if (symbol)
        cached(references, `${edge.at} ${symbol}`, () => ({
          ...{ symbol, roles },
          range: rangeOfName(source, edge.at, edge.name),
        }));
    }
    return {
      relativePath,
      language: languageOf(file),
      positionEncoding: Encoding.Utf16,
      occurrences: [...definitions, ...references.values()].sort(
        ({ range: a }, { range: b }) => a[0] - b[0] || a[1] - b[1],
      ),
      symbols: listed.map((symbol) => this.information(symbol, file)),
    };
  }

  private information(symbol: SymbolRef, file: SourceFile): Information {
    const { codebase } = this;
    const { graph, calls } = codebase;
    const [kind, doc] = [graph.kindOf(symbol), docOf(codebase, symbol)];
    const parts = [symbol, ...graph.edgesTo(symbol).flatMap((edge) => (edge.kind === 'belongs' ? edge.from : []))];
    const bases = parts
      .flatMap((part) => graph.edgesFrom(part))
      .filter((edge) => /^(extends|implements|overrides)$/.test(edge.kind) && edge.confidence !== 'possible')
      .flatMap(({ to }) => (to >= 0 ? to : []));
    const implicit = kind === 'method' ? calls.dispatch.overriddenBy(symbol) : (this.implicit.get(symbol) ?? []);
    return {
      symbol: this.nameOf(symbol),
      kind: kindCodes[kind]?.[0],
      displayName: graph.nameOf(symbol),
      documentation: doc ? [doc] : [],
      signature: kind === 'module' ? null : { language: languageOf(file), text: signatureOf(codebase, symbol) },
      relationships: [...new Set([...bases, ...implicit])]
        .flatMap((base) => this.targetOf(base) ?? [])
        .map((base) => ({ symbol: base, isImplementation: true, isReference: isCallable(kind) })),
    };
  }

  private nameOf(symbol: SymbolRef): string {
    return this.names.get(symbol) as string;
  }

  private targetOf(symbol: SymbolRef): string | undefined {
    const { graph } = this.codebase;
    return graph.isListed(symbol) || graph.parentOf(symbol) < 0 ? this.nameOf(symbol) : undefined;
  }

  private name(symbol: SymbolRef, file: SourceFile): void {
    const { graph, program } = this.codebase;
    const [parent, kind, name] = [graph.parentOf(symbol), graph.kindOf(symbol), graph.nameOf(symbol)];
    const suffix = suffixOf(kind);
    const spell = (count: number): string => {
      const mark = count > 0 ? printDescriptor({ name: String(count), suffix: ':' }) : '';
      if (parent >= 0 && suffix === '(')
        return this.nameOf(parent) + printDescriptor({ name, suffix, overload: count > 0 ? `+${count}` : '' });
      if (parent >= 0) return this.nameOf(parent) + mark + printDescriptor({ name, suffix });
      const owner = program.packages.packageOf(file.key);
      const steps = (owner.name ? file.key.slice(owner.folder.length + 1) : file.path).split('/');
      const descriptors = steps.map((step) => ({ name: step, suffix: '/' }));
      const { ecosystem: manager, version } = owner;
      return printSymbol({ manager, package: owner.name || file.repo, version, descriptors }) + mark;
    };
    let count = 0;
    // The members of an extension are named as those of its type.
    if (kind !== 'extension') while (this.taken.size === this.taken.add(spell(count)).size) count++;
    this.names.set(symbol, spell(count));
    for (const { from } of implicitEdges(this.codebase, symbol)) cached(this.implicit, from, () => []).push(symbol);
  }

  /** Only a path of plain names says which declaration is meant; what a call returns does not. */
  private externalOf(edge: Edge): string | undefined {
    const [, module = '', steps = ''] = /^([^#.][^#]*)(?:#([\p{L}\p{N}_$.]+))?$/u.exec(edge.external ?? '') ?? [];
    if (!module) return undefined;
    const manager = this.codebase.program.packages.packageOf(edge.file.key).ecosystem;
    const separator = familyOfDialect(edge.file.language) === 'python' ? '.' : '/';
    const modules = manager === 'golang' ? [module] : module.split(separator);
    const packageName = modules.splice(0, module.startsWith('@') ? 2 : 1).join('/');
    const names = steps ? steps.split('.') : [];
    const descriptors = [{ name: module, suffix: '/' }, ...names.map((name) => ({ name, suffix: '.' }))];
    const symbol = printSymbol({ manager, package: packageName, version: '', descriptors });
    this.externals.set(symbol, { symbol, displayName: names.at(-1) ?? module });
    return symbol;
  }
}

/** The checkouts as one SCIP index, a document at a time. Its root is the nearest folder that holds them all. */
export function* exportScip(codebase: Codebase): Generator<Uint8Array> {
  const encode = (part: Partial<Index>): Uint8Array => indexMessage.encode(part).finish();
  const roots = new Map(checkoutsOf(codebase.repositories).map(({ name, root }) => [name, root]));
  let [top = path.sep] = roots.values();
  const isOutside = (root: string): boolean => path.relative(top, root).split(path.sep)[0] === '..';
  while ([...roots.values()].some(isOutside)) top = path.dirname(top);
  const projectRoot = pathToFileURL(top).href;
  yield encode({ metadata: { toolInfo: { name: 'clew', version }, projectRoot, textEncoding: Encoding.Utf8 } });
  const exporter = new Exporter(codebase);
  for (const file of codebase.graph.files()) {
    const root = roots.get(file.repo);
    if (root === undefined || file.symbols.length === 0) continue;
    const relativePath = path.relative(top, path.join(root, file.path)).replaceAll(path.sep, '/');
    yield encode({ documents: [exporter.document(file, relativePath)] });
  }
  yield encode({ externalSymbols: [...exporter.externals.values()] });
}
