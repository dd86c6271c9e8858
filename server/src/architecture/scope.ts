import type { Services } from '../contracts/services';
import type { SourceFile } from '../graph/model';
import { repoOf } from '../languages/kit/paths';
import type { Directory } from '../packs/directory';
import { groupBy } from '../protocol/group-by';
import type { ArchitectureQuery, Part } from '../protocol/messages-architecture';
import type { Codebase } from '../resolve/codebase';
import { roleOf } from '../search/file-role';
import { checkoutsOf } from '../workspace/repositories';
import { divide, type Holder } from './divide';

export interface Scope {
  trail: Part[];
  inside: Holder[];
  /** What stands beside each step of the trail, so the further away something is, the larger its part. */
  outside: Holder[];
  /** The files whose sites count. Of the packs, only the one that is looked into has any. */
  files: SourceFile[];
  /** How many files of the scope are left out as tests, examples or generated code, and how many were not indexed. */
  hidden: number;
  skipped: number;
}

/** Whether `id` names the part or something in it. */
const leadsTo = ({ part, symbol }: Holder, id: string): boolean =>
  id === part.id || (id.startsWith(part.id) && (symbol === undefined ? '/#' : '.').includes(id[part.id.length]));

export const holderOf = (holders: Holder[], id: string): Holder | undefined =>
  holders.filter((one) => leadsTo(one, id)).sort((a, b) => b.part.id.length - a.part.id.length)[0];

/** Walks down from the workspace, as far as the query's scope still exists. */
export function findScope(
  { graph, repositories }: Codebase,
  services: Services,
  directory: Directory | undefined,
  { scope, withTests }: ArchitectureQuery,
): Scope {
  const all = groupBy(
    graph.files().filter(({ symbols }) => symbols.length > 0),
    ({ repo }) => repo,
  );
  const shownIn = (repo: string): SourceFile[] => {
    const files = all.get(repo) ?? [];
    const product = withTests ? files : files.filter((file) => roleOf(file) === 'source');
    return product.length > 0 ? product : files;
  };
  const checkouts = checkoutsOf(repositories).map(({ name }): Holder => {
    const files = shownIn(name);
    return { part: { id: name, name, kind: 'repository', size: files.length }, files };
  });
  const packs = [...(directory?.packs.values() ?? [])]
    .filter(({ isNewest }) => isNewest)
    .map(({ repo, files: size }): Holder => {
      const files = repo === repoOf(scope) ? shownIn(repo) : (all.get(repo) ?? []);
      return { part: { id: repo, name: repo, kind: 'pack', size, remote: true }, files };
    });

  let inside = [...checkouts, ...packs];
  const isAlone = inside.length === 1 && checkouts.length === 1;
  const trail: Part[] = isAlone ? [] : [{ id: '', name: 'Workspace', kind: 'workspace', size: inside.length }];
  const outside: Holder[] = [];
  let files = checkouts.flatMap((one) => one.files);
  for (let next = isAlone ? inside[0] : holderOf(inside, scope); next; next = holderOf(inside, scope)) {
    if (next.part.size === 0 && trail.length > 0) break;
    if (next.part.kind === 'pack') ({ files } = next);
    trail.push(next.part);
    for (const one of inside) if (one !== next) outside.push(one);
    inside = divide(graph, services, next);
  }
  const shown = new Set(files);
  const { id } = trail[trail.length - 1];
  const repos = new Set(id === '' ? checkouts.map(({ part }) => part.id) : [repoOf(id)]);
  const missing = graph
    .files()
    .filter((file) => repos.has(file.repo) && !shown.has(file) && (id === '' || file.key.startsWith(`${id}/`)));
  const skipped = missing.filter(({ symbols }) => symbols.length === 0).length;
  return { trail, inside, outside, files, hidden: missing.length - skipped, skipped };
}
