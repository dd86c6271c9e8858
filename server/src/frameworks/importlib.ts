import type { Expr } from '../facts/facts';
import { isSetting } from './django/settings';
import type { Framework } from './kit/framework';
import { namingStrings } from './kit/strings';
import { patches } from './mock';
import { callAround, isDottedPath, pathEdges } from './python/dotted-paths';

const imports =
  /^(import_module|__import__|import_string|import_from_string|import_object|resolve_name|from_object|locate)$/;
/** A logger is named after a module, but does not use it. The others have edges of their own kind. */
const notImports = /^(get_?[lL]ogger|assertLogs|at_level|set_level|send_task|signature|enqueue\w*)$/;

const isImported = (literal: Expr): boolean =>
  imports.test(callAround(literal)?.target?.name ?? '') || literal.owner.name === 'pytest_plugins';

/** Elsewhere `orders.create` is as likely an event or a permission, so only a longer path or one with a colon counts. */
function mayBePath(literal: Expr): boolean {
  if (!isDottedPath(literal) || isSetting(literal) || literal.holder?.name === 'task') return false;
  const callee = callAround(literal)?.target?.name ?? '';
  if (notImports.test(callee) || patches.test(callee)) return false;
  return isImported(literal) || /\..*\.|\..*:/.test(literal.name) || (callee === 'run' && literal.name.includes(':'));
}

const dottedPaths = namingStrings({
  strings: ({ exprs }) => exprs.filter(mayBePath),
  named(literal, ev) {
    const edges = pathEdges(literal, ev);
    if (isImported(literal)) return edges;
    // A task's own name is often its path.
    const isOwnName = edges.some(({ to }) => to === literal.owner);
    return isOwnName ? [] : edges.filter(({ to }) => to?.kind !== 'module');
  },
});

export const importlib: Framework = { name: 'importlib', languages: ['python'], providers: [dottedPaths] };
