import { placeOfSite } from '../../contracts/model';
import type { Engine } from '../../engine/engine';
import { compareText } from '../../graph/graph';
import { pathFilter } from '../../lookup/paths';
import { groupBy } from '../../protocol/group-by';
import { InputError } from '../../protocol/input-error';
import type { ToolAnswer } from '../../protocol/tool-definition';
import { findUnusedDefinition } from '../../protocol/tools/unused';
import { findUnused, type Listing, type Unused } from '../../unused';
import { checkoutsOf } from '../../workspace/repositories';
import { contractIndexOf, knownContracts } from '../contracts/service';
import { AnswerWriter, plural } from '../shared/answer-writer';
import { coverageNote } from '../shared/coverage';
import { shownPath, symbolRecord } from '../shared/describe';
import { readWhole } from '../text/service';
import { implementTool, type InputOf } from '../tool';

const maxNotes = 3;
const leftOutWords = [
  ['public', 'a public API'],
  ['framework', 'a framework or a convention'],
  ['unread', 'a file read in part'],
  ['mention', 'an unproved site or a mention'],
  ['elsewhere', 'unused code outside this path'],
] as const;

export const findUnusedTool = implementTool(findUnusedDefinition, answer, {
  needs: (engine) => [contractIndexOf(engine)],
});

type Input = InputOf<typeof findUnusedDefinition>;

/** Only checkouts are judged. The caller has derived the contracts. */
export function unusedIn(engine: Engine, { path, repo }: Input, signal?: AbortSignal): Promise<Unused> {
  const orPack = engine.trackedPacks > 0 ? ' outside the packs, which are not judged' : '';
  const names = checkoutsOf(engine.repositories).map(({ name }) => name);
  if (repo !== undefined && !names.includes(repo))
    throw new InputError(`There is no repository ${JSON.stringify(repo)}${orPack}; there are: ${names.join(', ')}.`);
  const isUnder = pathFilter(engine, path);
  const isWanted = (key: string): boolean =>
    !engine.files.get(key)?.isPacked && isUnder(key) && (repo === undefined || key.startsWith(`${repo}/`));
  if (path !== undefined && ![...engine.files.keys()].some(isWanted))
    throw new InputError(`There is no file at or under ${JSON.stringify(path)}${orPack}.`);
  const read = (key: string) => readWhole(engine, key);
  return findUnused(engine, { contracts: knownContracts(engine), isWanted, read, signal });
}

async function answer(engine: Engine, input: Input, signal?: AbortSignal): Promise<ToolAnswer> {
  const found = await unusedIn(engine, input, signal);
  const [unused, testOnly] = [rowsOf(engine, found.unused), rowsOf(engine, found.testOnly)];

  const writer = new AnswerWriter(input.budget);
  const kinds = [...groupBy(unused, ({ kind }) => (/^(file|route|column)$/.test(kind) ? kind : 'symbol'))];
  writer.write(
    unused.length > 0
      ? `Unused: ${kinds.map(([kind, rows]) => plural(rows.length, kind)).join(', ')}. Some may use each other, so delete them together.`
      : `Nothing is proved unused among ${plural(found.judged, 'declaration')}.`,
  );
  for (const note of footnotes(found)) writer.footer(note);
  if (unused.length === 0) writer.footer(coverageNote(engine));
  const heading = `Used only by tests (${testOnly.length}):`;
  const cut = (left: number): string => `… ${left} more; narrow with path or raise budget`;
  const line = ({ kind, id, name, repo, path, line }: Row): string => {
    const file = shownPath(engine, { key: `${repo}/${path}`, path });
    if (kind === 'file') return `${file} (whole file)`;
    return `${file}:${line} ${kind} ${kind === 'route' ? name : id.slice(`${repo}/${path}#`.length)}`;
  };
  writer.list(unused, line, cut, testOnly.length > 0 ? 30 : 0);
  if (testOnly.length > 0 && writer.add(heading)) writer.list(testOnly, line, cut);
  return { text: writer.toString(), data: { unused, testOnly, leftOut: found.leftOut, notes: found.notes } };
}

type Row = ReturnType<typeof rowsOf>[number];

/** Whole files first, then by place. */
function rowsOf({ graph }: Engine, { symbols, routes }: Listing) {
  const rows = [
    ...symbols.map((symbol) => {
      const { kind, startLine, endLine } = graph.info(symbol);
      return { ...symbolRecord(graph, symbol), kind: kind === 'module' ? 'file' : kind, startLine, endLine };
    }),
    ...routes.map(({ id, site }) => {
      return { id, name: id.replace(/^http::(\w+)::/, '$1 '), kind: 'route', ...placeOfSite(site) };
    }),
  ];
  return rows.sort(
    (a, b) =>
      Number(b.kind === 'file') - Number(a.kind === 'file') ||
      compareText(`${a.repo}/${a.path}`, `${b.repo}/${b.path}`) ||
      a.line - b.line,
  );
}

function footnotes({ leftOut, notes }: Unused): string[] {
  const kept = leftOutWords.flatMap(([reason, words]) => (leftOut[reason] ? `${leftOut[reason]} by ${words}` : []));
  const more = notes.length - maxNotes;
  return [
    ...(kept.length > 0 ? [`Left out as reached: ${kept.join(', ')}.`] : []),
    'Fields, enum members, constructors and overrides are not judged.',
    ...notes.slice(0, maxNotes),
    ...(more > 0 ? [`… and ${plural(more, 'more note')}; the structured result has all.`] : []),
  ];
}
