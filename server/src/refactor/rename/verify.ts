/** Resolves the edited files in a copy of the graph, and requires that both names mean everywhere what they did. */
import { extractPacked } from '../../extract/extractor';
import type { Decl, Expr } from '../../facts/facts';
import { readOutline } from '../../facts/pack';
import { nodesOf } from '../../frameworks/kit/template-expressions';
import { copyGraph } from '../../graph/snapshot';
import type { Codebase } from '../../resolve/codebase';
import { Linker } from '../../resolve/linker';
import type { Program } from '../../resolve/program';
import { Refusal, type FileChange } from '../plan';
import { isOwn, NameIndex, refuse } from './name-index';

async function programAfter({ graph, program: { sources } }: Codebase, changes: FileChange[]): Promise<Program> {
  const edited = new Map<string, { text: string; packed: Uint8Array }>();
  const linker = new Linker(copyGraph(graph), {
    ...sources,
    readText: (key) => edited.get(key)?.text ?? sources.readText(key),
    packedFacts: ({ key }) => {
      const file = graph.file(key);
      return edited.get(key)?.packed ?? (file && sources.packedFacts(file));
    },
  });
  for (const { key, after } of changes) {
    const file = graph.file(key);
    if (!file) continue;
    const packed = await extractPacked(file.path, after);
    const outline = readOutline(packed);
    if (outline.problem && file.status === 'indexed')
      throw new Refusal(key, 1, `the result would not parse: ${outline.problem}`);
    edited.set(key, { text: after, packed });
    linker.setFile(file, outline);
  }
  return linker.program;
}

/** Anything inside a replacement is at the start of what it replaced. */
function originalOffset({ edits }: FileChange, offset: number): number {
  for (const { start, end, text } of edits) {
    if (offset < start) break;
    if (offset < start + text.length) return start;
    offset -= text.length - (end - start);
  }
  return offset;
}

/** A template's own variables are bound as it is read, so a use that one captures drops out of its free variables. */
function assertStillFree(old: NameIndex, renamed: NameIndex, change: FileChange): void {
  const freeIn = ({ ev }: NameIndex): Expr[] => {
    const facts = ev.project.facts(change.key);
    return facts ? [...nodesOf(facts, 'variable')] : [];
  };
  const after = new Set(freeIn(renamed).map(({ at }) => originalOffset(change, at)));
  const captured = freeIn(old).find(({ at }) => !after.has(at));
  if (captured) refuse(captured, `${old.name} would be captured here by the template's ${renamed.name}`);
}

/** `indexes` are those of the old name and of the new one. */
export async function assertSameBindings(
  codebase: Codebase,
  indexes: NameIndex[],
  changes: FileChange[],
): Promise<void> {
  const program = await programAfter(codebase, changes);
  const changed = new Map(changes.map((change) => [change.key, change]));
  const bindingsIn = (all: NameIndex[], isEdited: boolean) => {
    const placeOf = (key: string, at: number): string => {
      const change = isEdited ? changed.get(key) : undefined;
      return `${key}:${change ? originalOffset(change, at) : at}`;
    };
    const bindings = new Map<string, { site: Expr; decls: Decl[]; places: string[] }>();
    for (const index of all) {
      for (const site of index.sites) {
        const decls = index.meaningOf(site);
        const places = decls.filter(isOwn).map(({ file, at }) => placeOf(file.path, at));
        bindings.set(`${placeOf(site.owner.file.path, site.at)} ${site.kind}`, { site, decls, places });
      }
    }
    return bindings;
  };
  const [old, added] = indexes;
  const renamed = new NameIndex(program, old.language, old.rules, added.name);
  const after = bindingsIn([new NameIndex(program, old.language, old.rules, old.name, renamed.ev), renamed], true);
  for (const change of changes) assertStillFree(old, renamed, change);
  for (const [id, { site, places }] of bindingsIn(indexes, false)) {
    const now = after.get(id);
    if (!now) continue;
    const captor = now.decls.filter(isOwn).find((_, i) => !places.includes(now.places[i]));
    if (captor && site.name === added.name)
      refuse(site, `${added.name} is used here for something else, and would then mean the renamed ${old.name}`);
    if (captor)
      refuse(site, `${old.name} would be captured here by the ${captor.name} at ${captor.file.path}:${captor.line}`);
    if (places.length > 0 && now.places.length === 0)
      refuse(site, `${site.name} would no longer mean here what it does now`);
  }
}
