import type { Expr } from '../facts/facts';
import type { Evaluation } from '../languages/kit/evaluation';
import { callsNamed } from './kit/calls';
import type { Framework, ProvidedEdge, Provider } from './kit/framework';
import { attributeEdges, isDottedPath, pathEdges } from './python/dotted-paths';
import { argumentOf, siteOf } from './python/syntax';

export const patches = /^(patch|object|multiple|dict|spy|setattr|delattr)$/;

/** `patch`, also as `mocker.patch`, and the methods of pytest's `monkeypatch`. The built-in `setattr` has no receiver. */
function isPatch({ name, target }: Expr): boolean {
  if (name === 'patch') return true;
  if (name === 'spy') return target?.name.endsWith('mocker') === true;
  return name.endsWith('attr') ? target !== undefined : target?.name === 'patch';
}

function patchedBy(call: Expr, ev: Evaluation): ProvidedEdge[] {
  const target = argumentOf(call, 0, 'target');
  if (!target || !call.target || !isPatch(call.target)) return [];
  if (target.kind === 'string') return isDottedPath(target) ? pathEdges(target, ev, true) : [];
  if (call.target.name === 'patch' || call.target.name === 'dict') return [];
  const attribute = argumentOf(call, 1, call.target.name === 'object' ? 'attribute' : 'name');
  const names =
    call.target.name === 'multiple'
      ? call.args.filter(({ kind }) => kind === 'keyword')
      : attribute?.kind === 'string'
        ? [attribute]
        : [];
  return names.flatMap((name) => attributeEdges(ev.typeOf(target), [siteOf(name)], ev));
}

/** A test that replaces something by name uses it. */
const patching: Provider = {
  edges: (facts, ev) => callsNamed(facts, patches).flatMap((call) => patchedBy(call, ev)),
};

export const mock: Framework = { name: 'mock', languages: ['python'], providers: [patching] };
