import type { FileFacts } from '../../facts/facts';
import type { Evaluation } from '../../languages/kit/evaluation';
import { callsIn } from '../kit/calls';
import type { ProvidedEdge } from '../kit/framework';
import { calleeOf } from '../kit/libraries';
import type { Models } from './models';
import type { Targets } from './targets';

/** Other generic classes, such as a page of results, hold rows and run no query. */
const repository = /Repo(sitory)?(?![a-z])|Dao(?![a-z])|DAO|Crud|CRUD/;
const writing = /^(create|add|insert|save|upsert|update|patch|delete|remove)/i;

/** A call on the workspace's own generic repository, as on a `Repository<Boat>`, uses the table of its model. */
export function* repositoryCalls(
  facts: FileFacts,
  models: Models,
  targets: Targets,
  ev: Evaluation,
): Iterable<ProvidedEdge> {
  for (const call of callsIn(facts)) {
    const site = call.kind === 'call' ? calleeOf(call) : undefined;
    const method = site?.kind === 'member' ? ev.resolve(site)?.members.at(0) : undefined;
    if (!site || !method || method.env.size === 0) continue;
    const { parent, file } = method.decl;
    if (file.origin !== 'workspace' || !repository.test(parent?.name ?? '')) continue;
    const given = [...method.env.values()].flatMap(
      (type) => (type.is === 'instance' && models.of(type.decl, ev)?.table) || [],
    );
    if (new Set(given).size === 1) yield* targets.edgeTo(given[0], site, writing.test(site.name));
  }
}
