// How far a change reaches: its dependants and what it broke, gathered by service, pack or folder.
import type { Dependant } from '../../../context/dependants';
import type { ContractReport, Finding } from '../../../contracts/model';
import type { Engine } from '../../../engine/engine';
import { cached } from '../../../protocol/cached';
import type { ChangePlace, Reach, ReachedArea, ReachLink } from '../../../protocol/messages-change';
import { contractLabel } from '../../../protocol/messages-explorer';
import { symbolIcon } from '../../../protocol/messages-icons';
import { placeOfKey } from '../../../review/model';
import type { ChangeReport } from '../../../tools/change/report';
import { contractIndexOf } from '../../../tools/contracts/service';
import { isTestPath } from '../../../workspace/file-roles';
import { checkoutsOf, packOf } from '../../../workspace/repositories';
import { spotOf } from '../places';
import { isGenerated, listOf, mostPlaces } from './items';

type Area = Pick<ReachedArea, 'name' | 'kind'>;

/** A first folder that only gathers others says nothing by itself. */
const topFolder = /^((src|lib|pkg|internal|packages|apps)\/)?[^/]+\//;

function areaOf(engine: Engine, key: string): Area {
  const { repo, path } = placeOfKey(key);
  if (packOf(engine.repositories, repo)) return { name: repo, kind: 'pack' };
  const services = contractIndexOf(engine).topology?.services;
  // A lone application would be a single box.
  const isLone = checkoutsOf(engine.repositories).length === 1 && (services?.homeOf(key) ?? repo) === repo;
  if (isLone) return { name: topFolder.exec(path)?.[0] ?? `${repo}/`, kind: 'folder' };
  return { name: services?.nameOf(key) ?? repo, kind: 'service' };
}

function dependantPlace({ graph }: Engine, { symbol, edge, distance }: Dependant): ChangePlace {
  const kind = graph.kindOf(symbol);
  const how = edge.contract
    ? `, through ${contractLabel(edge.contract)}`
    : distance > 1
      ? `, ${distance} steps away`
      : '';
  const label = `${kind === 'module' ? 'Top-level code' : graph.qualifiedName(symbol)}${how}`;
  return { spot: spotOf(edge), label, icon: symbolIcon(kind) };
}

const isProduct = (key: string): boolean => !isTestPath(placeOfKey(key).path);

/** `before` has the contracts of the base, where a provider that is gone can still be found. */
export function reachOf(engine: Engine, report: ChangeReport, before: ContractReport | undefined): Reach {
  const areas = new Map<string, Area & { changed: number; broken: number; users: Dependant[] }>();
  const links = new Map<string, ReachLink>();
  const byKey = new Map<string, Area>();
  const at = (key: string) => {
    const area = cached(byKey, key, () => areaOf(engine, key));
    return cached(areas, area.name, () => ({ ...area, changed: 0, broken: 0, users: [] }));
  };
  function join(fromKey: string, toKey: string, contract: string | undefined, isBroken = false): void {
    const [from, to] = [at(fromKey).name, at(toKey).name];
    if (from === to) return;
    const link = cached(links, `${from}\0${to}`, (): ReachLink => ({ from, to, contracts: [], count: 0, isBroken }));
    link.count++;
    link.isBroken ||= isBroken;
    const label = contract && contractLabel(contract);
    if (label && !link.contracts.includes(label)) link.contracts.push(label);
  }

  for (const key of report.changes.map((change) => (change.after ?? change.before).key))
    if (isProduct(key) && !isGenerated(key)) at(key).changed++;
  for (const dependant of report.dependants) {
    const { file, to, contract } = dependant.edge;
    // Generated code is passed through, but not counted.
    if (isGenerated(file.key)) continue;
    at(file.key).users.push(dependant);
    let step = dependant;
    while (step.through && isGenerated(step.through.edge.file.key)) step = step.through;
    const source = engine.graph.fileOf(step === dependant ? to : step.edge.to);
    join(source.key, file.key, contract ?? step.edge.contract);
  }
  for (const { file, lost } of report.unfinished.filter(({ isCertain, file }) => isCertain && isProduct(file.key))) {
    at(file.key).broken++;
    const cause = lost && report.changes.find((change) => change.before?.decl.name === lost.name)?.before;
    if (cause) join(cause.key, file.key, undefined, true);
  }
  const changed = new Set(report.keys);
  const otherEnds = ({ id, site, related }: Finding): string[] => [
    ...related.map((other) => other.site.key),
    ...(before?.links ?? []).flatMap((link) =>
      link.id === id && link.consumer.site.key === site.key ? link.provider.site.key : [],
    ),
  ];
  for (const finding of report.brokenContracts.filter(({ severity }) => severity === 'error')) {
    const { id, site } = finding;
    at(site.key).broken++;
    const ends = otherEnds(finding);
    const other = ends.find((key) => changed.has(key)) ?? ends.at(0);
    if (other === undefined) continue;
    if (changed.has(site.key) && !changed.has(other)) join(site.key, other, id, true);
    else join(other, site.key, id, true);
  }
  return {
    areas: Array.from(areas.values(), ({ users, ...area }) => ({
      ...area,
      dependants: listOf(users, (user) => dependantPlace(engine, user), mostPlaces),
    })),
    links: [...links.values()],
    steps: report.depth,
  };
}
