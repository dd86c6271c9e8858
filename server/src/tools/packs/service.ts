import type { Engine } from '../../engine/engine';
import { repoOf } from '../../languages/kit/paths';
import type { ToolAnswer } from '../../protocol/tool-definition';
import type { PackOrigin } from '../../workspace/repositories';
import type { Loader } from './loader';

const maxNamedPacks = 4;
const dayMs = 86_400_000;

export const hasPacks = (engine: Engine): boolean => engine.mounts.all.size > 0 || engine.packSources.length > 0;

/**
 * Brings in what a question needs of the tracked packs, and returns what it had to do without, in sentences. It lets
 * updates through, so a reader calls it before looking at the graph. Without packs it loads no code.
 */
export async function loadPacks(
  engine: Engine,
  task: (loader: Loader, questions: typeof import('./questions')) => Promise<unknown> | undefined,
  signal?: AbortSignal,
  answered?: Promise<void>,
): Promise<string[]> {
  if (!hasPacks(engine)) return [];
  const [{ Loader }, questions] = await Promise.all([import('./loader'), import('./questions')]);
  return Loader.run(engine, (loader) => task(loader, questions), signal, answered);
}

/** What the tool of this name would need for this input. */
export const loadPacksFor = (
  engine: Engine,
  tool: string,
  input: object,
  signal?: AbortSignal,
  answered?: Promise<void>,
): Promise<string[]> =>
  loadPacks(engine, (loader, { questions }) => questions.get(tool)?.(loader, input as never), signal, answered);

/** Gives a task the promise of its own end. Packs that are loaded with it stay until then, whatever else is asked. */
export function keepingPacks<Result>(task: (answered: Promise<void>) => Promise<Result>): Promise<Result> {
  let end = (): void => undefined;
  return task(new Promise((resolve) => (end = resolve))).finally(end);
}

export const ageInDays = (committedAt: number, now = Date.now()): number =>
  Math.max(0, Math.floor((now - committedAt * 1000) / dayMs));

export function describeOrigin({ commit, committedAt }: Pick<PackOrigin, 'commit' | 'committedAt'>): string {
  const days = ageInDays(committedAt);
  return commit
    ? `at ${commit.slice(0, 7)}, ${days === 0 ? 'under a day' : days === 1 ? '1 day' : `${days} days`} old`
    : 'of no commit';
}

export const describePack = (name: string, pack: Parameters<typeof originRecord>[1]): string =>
  `${name} ${describeOrigin(pack)}${pack.hasSource ? '' : ', without source'}`;

export const originRecord = (
  repo: string,
  { commit, committedAt, hasSource }: Pick<PackOrigin, 'commit' | 'committedAt' | 'hasSource'>,
) => ({
  ...{ repo, commit, hasSource },
  ...(commit && { committedAt: new Date(committedAt * 1000).toISOString(), ageDays: ageInDays(committedAt) }),
});

function reposIn(value: unknown, found: Set<string>): Set<string> {
  if (typeof value !== 'object' || value === null) return found;
  for (const [name, inner] of Object.entries(value)) {
    if (typeof inner !== 'string') reposIn(inner, found);
    else if (name === 'repo' || name === 'id') found.add(repoOf(inner));
  }
  return found;
}

/** Ends an answer with the commit and the age of the packs that it draws on, the oldest first. */
export function withPackOrigins(engine: Engine, answer: ToolAnswer): ToolAnswer {
  const origins = [...reposIn(answer.data, new Set())]
    .flatMap((repo) => engine.mounts.all.get(repo)?.repository ?? [])
    .sort((a, b) => a.pack.committedAt - b.pack.committedAt);
  if (origins.length === 0 || 'packs' in answer.data) return answer;
  const named = origins.slice(0, maxNamedPacks).map(({ name, pack }) => describePack(name, pack));
  const more = origins.length > maxNamedPacks ? `; ${origins.length - maxNamedPacks} newer` : '';
  return {
    ...answer,
    text: `${answer.text}\nRead-only packs: ${named.join('; ')}${more}.`,
    data: { ...answer.data, packs: origins.map(({ name, pack }) => originRecord(name, pack)) },
  };
}
