// Added lines that ask another file for what it does not have yet: a member, an export or a parameter.
import { Flag, has, isCallable, type Decl, type Expr } from '../../facts/facts';
import type { Evaluation } from '../../languages/kit/evaluation';
import { folderOf } from '../../languages/kit/paths';
import { alternativesOf } from '../../languages/kit/types';
import type { Codebase } from '../../resolve/codebase';
import { misfitOf } from '../arguments';
import type { Edit } from './edits';
import { wordsIn } from './fingerprints';
import type { Tally } from './signals';
import type { Holders } from './text-signals';

/** Each is evaluated again. */
const maxSitesInFile = 400;

export function addUndefinedNames(tally: Tally, codebase: Codebase, edits: Edit[], holders: Holders): void {
  const { graph, program } = codebase;
  for (const { key, hunks } of edits) {
    const file = graph.file(key);
    const facts = file && program.factsOf(file);
    if (!facts) continue;
    const lines = new Set(hunks.flatMap(({ line, added }) => added.map((_, i) => line + i)));
    const evaluation = program.evaluator();
    const edgeOf = ({ at }: Expr) => graph.edgesAt(file, at).find(({ to }) => to >= 0);
    const seen = new Set<string>();
    const isFirst = (text: string): boolean => seen.size < seen.add(text).size;
    const calls = new Set<Expr>();
    for (const expr of facts.exprs.filter(({ line }) => lines.has(line)).slice(0, maxSitesInFile)) {
      for (const one of [expr, expr.parent]) if (one?.kind === 'call' || one?.kind === 'new') calls.add(one);
      if (expr.kind !== 'member' || !expr.target || edgeOf(expr)) continue;
      // `export default new Settings()` declares no symbol.
      if (expr.name === 'default' || evaluation.resolve(expr)?.members.length) continue;
      const owners = ownersOf(codebase, evaluation, expr.target);
      // A name that much other code has is more likely one of a library's that was not recognised.
      const hash = [...wordsIn(expr.name).keys()].at(0);
      // Nobody counts who has a name as short as `pk`.
      if (hash === undefined) continue;
      const strength = 1 / Math.sqrt(1 + (holders.get(hash)?.length ?? 0));
      if (isFirst(`${expr.name} ${owners.join()}`))
        tally.spread(
          owners,
          'lacksMember',
          strength,
          () => `does not declare ${expr.name}, which ${key}:${expr.line} uses`,
        );
    }
    for (const call of calls) {
      const edge = call.target && edgeOf(call.target);
      // A framework calls a listener with arguments of its own.
      const symbol = edge && !edge.framework ? edge.to : -1;
      const callee = symbol < 0 ? undefined : program.declOf(symbol);
      if (!callee || !isCallable(callee.kind) || has(callee, Flag.Getter)) continue;
      const misfit = misfitOf(call, callee);
      if (!misfit || !isFirst(`${symbol}`)) continue;
      const others = codebase.calls.dispatch.implementationsOf(symbol);
      const keys = [symbol, ...others].map((one) => graph.fileOf(one).key);
      tally.spread(keys, 'lacksArgument', 1, () => `declares ${callee.name}, and ${key}:${call.line} ${misfit}`);
    }
  }
}

/** The files in which a member of this value would be declared. */
function ownersOf({ graph, calls, program }: Codebase, evaluation: Evaluation, receiver: Expr): string[] {
  return alternativesOf(evaluation.bound(evaluation.typeOf(receiver))).flatMap((type) => {
    if (type.is === 'package') {
      // The files of the package that this file already uses stand for it.
      const user = graph.file(receiver.owner.file.path);
      const edges = user ? graph.edgesIn(user).filter(({ to }) => to >= 0) : [];
      const keys = edges.map(({ to }) => graph.fileOf(to).key);
      return keys.filter((key) => folderOf(key).endsWith(`/${type.name.split(/[/.]/).at(-1) ?? ''}`));
    }
    if (!('decl' in type)) return [];
    const decl: Decl = type.decl;
    const symbol = decl.kind === 'module' ? -1 : program.symbolOf(decl);
    // Go and Rust declare a type's methods in any file.
    const members = symbol < 0 ? [] : calls.dispatch.membersOf(symbol);
    return [decl.file.path, ...members.map((member) => graph.fileOf(member).key)];
  });
}
