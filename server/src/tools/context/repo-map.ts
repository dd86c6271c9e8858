import { entryPointsOf, type EntryPoint } from '../../context/entry-points';
import { keySymbolsOf, type KeySymbol } from '../../context/key-symbols';
import type { Package } from '../../context/packages';
import { focusWeights, rankPackages, sizeOf } from '../../context/repo-map';
import type { Engine } from '../../engine/engine';
import { isCallable } from '../../facts/facts';
import type { SourceFile, SymbolRef } from '../../graph/model';
import { pathFilter } from '../../lookup/paths';
import { signatureOf } from '../../lookup/source';
import { groupBy } from '../../protocol/group-by';
import type { ToolAnswer } from '../../protocol/tool-definition';
import { repoMap } from '../../protocol/tools/context';
import { roleOf } from '../../search/file-role';
import { describeService } from '../../contracts/model';
import { knownContracts } from '../contracts/service';
import { AnswerWriter, countedList, plural } from '../shared/answer-writer';
import { coverageNote } from '../shared/coverage';
import { symbolRecord } from '../shared/describe';
import { countTokens } from '../shared/tokens';
import { implementTool, type InputOf } from '../tool';
import { fitSections } from './sections';
import { centralityOf, taskIndexesOf, taskSourcesOf } from './service';

const defaultBudget = 1000;
/** Of the budget, for packages and entry points. */
const overviewShare = 0.5;
const leastTokensPerSymbol = 6;
const maxUsesShown = 3;
const maxSignatureLength = 90;

export const repoMapTool = implementTool(repoMap, answer, {
  needs: (engine, { focus }) => (focus ? taskIndexesOf(engine) : []),
  followsContracts: true,
});

async function answer(
  engine: Engine,
  { focus, path, budget = defaultBudget }: InputOf<typeof repoMap>,
): Promise<ToolAnswer> {
  const { graph } = engine;
  const isUnder = pathFilter(engine, path);
  const all = graph.files().filter((file) => file.symbols.length > 0 && isUnder(file.key));
  const product = all.filter((file) => roleOf(file) === 'source');
  const files = product.length > 0 ? product : all;
  const writer = new AnswerWriter(budget);
  if (files.length === 0) {
    writer.write(
      `No indexed source file is ${path ? `at or under "${path}"` : 'in the workspace'}. ${coverageNote(engine)}`,
    );
    return { text: writer.toString(), data: { packages: [], entryPoints: [], symbols: [] } };
  }

  const sources = () => taskSourcesOf(engine);
  const weights = focus ? await focusWeights(engine, sources, focus, files) : new Map<SymbolRef, number>();
  if (focus && weights.size === 0) writer.footer('Nothing matches the focus, so this is the whole map.');
  const limit = Math.ceil(budget / leastTokensPerSymbol);
  const keySymbols = keySymbolsOf(graph, centralityOf(engine), files, weights, limit);
  const packages = rankPackages(engine, files, keySymbols, weights.size > 0);
  const wanted = new Set(files);
  const entryPoints = entryPointsOf(engine, (file) => wanted.has(file));

  const base = commonFolder(files.map(({ key }) => key));
  const short = (key: string): string => (base ? key.slice(base.length + 1) || '.' : key);
  const languages = [...groupBy(files, ({ language }) => language)].sort((a, b) => b[1].length - a[1].length);
  const others =
    all.length > files.length ? `, and ${plural(all.length - files.length, 'test, example or generated file')}` : '';
  const kinds = languages.slice(0, 4).map(([language]) => language);
  writer.write(
    `${plural(files.length, 'source file')} (${kinds.join(', ')})${others}.${base && ` Paths are under ${base}/.`}`,
  );
  const traffic = trafficOf(engine, isUnder, short);
  const commands = entryPoints.filter(({ what }) => what !== 'package entry' || packages.length <= 4);
  const entryRow = ({ file, line, what }: EntryPoint): string => `${short(file.key)}:${line} ${what}`;
  const sections = [
    {
      title: '## Packages (files) → what they use',
      rows: packages.length > 1 ? packages.map((one) => packageRow(one, short)) : [],
      share: 3,
    },
    { title: '## Calls between services', rows: traffic.links, more: 'contracts', share: 1.5 },
    {
      title: '## Entry points',
      rows: [
        ...commands.filter(({ isMinor }) => !isMinor).map(entryRow),
        ...traffic.served,
        ...commands.filter(({ isMinor }) => isMinor).map(entryRow),
      ],
      share: 1.5,
    },
  ];
  for (const block of fitSections(sections, writer.remaining * (weights.size > 0 ? overviewShare / 3 : overviewShare)))
    writer.add(block);
  const shown = writeKeySymbols(engine, writer, keySymbols, short);

  const data = {
    packages: packages.map(({ folder, files: held, uses }) => ({
      folder,
      files: held.length,
      uses: usedBy({ uses }).map((one) => one.folder),
    })),
    entryPoints: entryPoints.map(({ file, line, what }) => ({ repo: file.repo, path: file.path, line, what })),
    symbols: shown.map(({ symbol }) => symbolRecord(graph, symbol)),
  };
  return { text: writer.toString(), data };
}

function commonFolder(keys: string[]): string {
  const [first, last] = [keys[0], keys[keys.length - 1]].map((key) => key.split('/').slice(0, -1));
  const differing = first.findIndex((folder, i) => folder !== last[i]);
  return (differing < 0 ? first : first.slice(0, differing)).join('/');
}

const usedBy = ({ uses }: Pick<Package, 'uses'>): Package[] =>
  [...uses].sort((a, b) => b[1] - a[1]).map(([used]) => used);

function packageRow(one: Package, short: (key: string) => string): string {
  const used = usedBy(one).map(({ folder }) => short(folder));
  return `${short(one.folder)} (${one.files.length})${used.length > 0 ? ` → ${countedList(used, maxUsesShown)}` : ''}`;
}

/** Which services call which, and which files take requests or messages. */
function trafficOf(engine: Engine, isUnder: (key: string) => boolean, short: (key: string) => string) {
  const { contracts, links } = knownContracts(engine);
  const crossing = links.filter(({ consumer, provider, confidence }) => {
    const isCode = consumer.origin === 'code' && provider.kind !== 'env' && confidence !== 'possible';
    return (
      isCode &&
      consumer.serviceName !== provider.serviceName &&
      (isUnder(consumer.site.key) || isUnder(provider.site.key))
    );
  });
  const isPushed = (kind: string): boolean => kind === 'topic' || kind === 'ws';
  const pairs = groupBy(crossing, ({ consumer, provider }) => {
    const [from, to] = isPushed(provider.kind) ? [provider, consumer] : [consumer, provider];
    return `${describeService(from)} → ${describeService(to)} by ${provider.kind}`;
  });
  const entries = contracts.filter(({ kind, role, origin, site }) => {
    return origin === 'code' && kind !== 'env' && (role === 'consumer') === isPushed(kind) && isUnder(site.key);
  });
  const bySize = <Item>(groups: Map<string, Item[]>): [string, Item[]][] =>
    [...groups].sort((a, b) => b[1].length - a[1].length);
  return {
    links: bySize(pairs).map(([pair, some]) => `${pair} (${new Set(some.map(({ id }) => id)).size})`),
    // Where each route has a file of its own, the amount of code tells the main ones from the rest.
    served: [...groupBy(entries, ({ site }) => site.key)]
      .map(([key, some]) => ({ key, some, weight: some.length * Math.sqrt(sizeOf(engine.graph.file(key))) }))
      .sort((a, b) => b.weight - a.weight)
      .map(({ key, some }) => {
        // The shortest name is usually the one that the others extend.
        const [{ id, site }, ...rest] = some.toSorted((a, b) => a.id.length - b.id.length);
        return `${short(key)}:${site.line} ${id}${rest.length > 0 ? ` +${rest.length}` : ''}`;
      }),
  };
}

/** Adds the best symbols that fit, grouped by file, and returns them. */
function writeKeySymbols(
  engine: Engine,
  writer: AnswerWriter,
  symbols: KeySymbol[],
  short: (key: string) => string,
): KeySymbol[] {
  const { graph } = engine;
  const [title, more] = ['## Key symbols', '… more with focus, path or a larger budget'];
  const rows = new Map<SourceFile, { line: number; text: string }[]>();
  let left = writer.remaining - countTokens(`${title}\n${more}\n`) - 2;
  let count = 0;
  for (; count < symbols.length; count++) {
    const { symbol, members } = symbols[count];
    const { file, line, kind, name } = graph.info(symbol);
    const owner = graph.qualifiedName(symbol).slice(0, -name.length);
    const signature = isCallable(kind) ? signatureOf(engine, symbol) : '';
    const fromName = signature.slice(Math.max(0, signature.indexOf(name)));
    const head = !signature ? `${kind} ${name}` : fromName.length > maxSignatureLength ? `${name}(…)` : fromName;
    const names = [...new Set(members.map((member) => graph.nameOf(member)))];
    const text = ` ${line} ${signature && owner}${head}${names.length > 0 ? `: ${names.join(', ')}` : ''}`;
    left -= countTokens(`${text}\n`) + (rows.has(file) ? 0 : countTokens(`${short(file.key)}\n`));
    if (left < 0) break;
    rows.set(file, [...(rows.get(file) ?? []), { line, text }]);
  }
  if (count > 0) writer.add(title);
  for (const [file, held] of rows) {
    writer.add([short(file.key), ...held.sort((a, b) => a.line - b.line).map(({ text }) => text)].join('\n'));
  }
  if (count < symbols.length) writer.add(more);
  return symbols.slice(0, count);
}
