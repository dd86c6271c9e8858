import type { Decl } from '../../facts/facts';
import { instance } from '../../languages/kit/types';
import type { Scan } from './scan';

// What Rails and Laravel share: resources, and controllers that are found by name.

/** The actions of a resource: the method, whether the route names one object, and what follows. */
export const resourceActions: [action: string, method: string, isMember: boolean, tail: string][] = [
  ['index', 'GET', false, ''],
  ['create', 'POST', false, ''],
  ['new', 'GET', false, 'new'],
  ['show', 'GET', true, ''],
  ['edit', 'GET', true, 'edit'],
  ['update', 'PUT', true, ''],
  ['update', 'PATCH', true, ''],
  ['destroy', 'DELETE', true, ''],
];

/** The service's class of this name, and among namesakes the one whose file's path has `hint`. */
export function controllerNamed(scan: Scan, name: string, hint: string): Decl | undefined {
  const { graph, program } = scan.workspace.codebase;
  const keyOf = (symbol: number): string => graph.fileOf(symbol).key;
  const types = graph.named(name).filter((symbol) => scan.workspace.services.of(keyOf(symbol)) === scan.service);
  const symbol = types.find((one) => keyOf(one).toLowerCase().includes(hint.toLowerCase())) ?? types.at(0);
  if (symbol !== undefined) scan.values.reads.files.add(keyOf(symbol));
  return symbol === undefined ? undefined : program.declOf(symbol);
}

export const actionOf = (scan: Scan, controller: Decl | undefined, action: string): Decl | undefined =>
  controller && scan.values.evaluation.memberOf(instance(controller), action, 'call')?.members[0]?.decl;
