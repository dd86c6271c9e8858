import { has, type Decl, type Expr, type FileFacts } from '../../facts/facts';
import type { Evaluation } from '../kit/evaluation';
import { baseNameOf, folderOf } from '../kit/paths';
import { foundType, type Found, type Type } from '../kit/types';
import { GuessedName } from './declarations';

const isTest = (file: FileFacts): boolean => file.path.endsWith('_test.go');
const suffixesOf = (file: FileFacts): string[] => baseNameOf(file.path).slice(0, -'.go'.length).split('_').slice(1);

/** Of one name's versions for several platforms, the user's own comes first, and then the most general. */
function rank(decl: Decl, from: FileFacts): number {
  if (decl.file === from) return 0;
  const suffixes = suffixesOf(decl.file);
  if (suffixes.some((suffix) => suffix !== 'test' && suffixesOf(from).includes(suffix))) return 1;
  return suffixes.length === 0 ? 2 : suffixes.includes('linux') || suffixes.includes('unix') ? 3 : 4;
}

/** A folder may also hold tests, and programs that its build leaves out. */
export function choosePackageMembers(candidates: readonly Decl[], from: FileFacts): readonly Decl[] {
  const visible = candidates.filter(({ file }) => {
    if (folderOf(file.path) !== folderOf(from.path)) return !isTest(file) && file.namespace !== 'main';
    if (isTest(file) && !isTest(from)) return false;
    return file.namespace === from.namespace || file.namespace !== 'main';
  });
  const own = visible.filter(({ file }) => file === from);
  return own.length > 0 ? own : visible.sort((a, b) => rank(a, from) - rank(b, from));
}

function declaresName(imported: Type, name: string, { project }: Evaluation): boolean {
  if (imported.is !== 'package') return false;
  return project
    .filesIn(imported.name.slice(0, -1))
    .some((key) => key.endsWith('.go') && project.facts(key)?.namespace === name);
}

/** The import of a package whose name does not follow from its path. */
export function missingName(expr: Expr, evaluation: Evaluation): Found | undefined {
  if (expr.parent?.kind !== 'member' || expr.parent.target !== expr) return undefined;
  const { file } = expr.owner;
  const guessed = file.decls[0].children.filter((decl) => decl.kind === 'import' && has(decl, GuessedName));
  const types = guessed.map((decl) => evaluation.typeOf(decl.values[0]));
  const declaring = types.find((type) => declaresName(type, expr.name, evaluation));
  if (declaring) return foundType(declaring);
  const spelled = types.filter((type) => type.is === 'external' && type.path.replaceAll('-', '').includes(expr.name));
  return spelled.length === 1 ? foundType(spelled[0]) : undefined;
}
