import { has, type Decl, type Expr, type FileFacts } from '../../facts/facts';
import type { Evaluation } from '../kit/evaluation';
import { folderOf } from '../kit/paths';
import { resolvedToType, type Resolution, type Type } from '../kit/types';
import { byBuild } from './builds';
import { GuessedName } from './declarations';
import { packageOf } from './modules';

const isTest = (file: FileFacts): boolean => file.path.endsWith('_test.go');
/** A folder may also hold tests, and programs that its build leaves out. */
export function choosePackageMembers(candidates: readonly Decl[], from: FileFacts): readonly Decl[] {
  const visible = candidates.filter(({ file }) => {
    if (folderOf(file.path) !== folderOf(from.path)) return !isTest(file) && file.namespace !== 'main';
    if (isTest(file) && !isTest(from)) return false;
    return file.namespace === from.namespace || file.namespace !== 'main';
  });
  const own = visible.filter(({ file }) => file === from);
  return own.length > 0 ? own : byBuild(visible, from);
}

/** The declarations of a function or method for all platforms and build tags, the likeliest first. */
export function versionsOf(decl: Decl, site: Expr, evaluation: Evaluation): readonly Decl[] {
  const { parent, file, name } = decl;
  const from = site.owner.file;
  if (!parent || file === from || evaluation.isStandard(decl)) return [decl];
  const language = evaluation.languageOf(file);
  const packageName = packageOf(file.path, file.namespace);
  if (parent.kind === 'module')
    return choosePackageMembers(evaluation.packageMembers(language, packageName, name), from);
  if (parent.kind !== 'extension') return [decl];
  const methods = evaluation
    .extensionsNamed(language, parent.name, packageName)
    .flatMap((holder) => evaluation.ownMembers(holder, name));
  return methods.length > 1
    ? byBuild(
        methods.filter((method) => method.file.namespace === file.namespace),
        from,
      )
    : [decl];
}

function declaresName(imported: Type, name: string, { project }: Evaluation): boolean {
  if (imported.is !== 'package') return false;
  return project
    .filesIn(imported.name.slice(0, -1))
    .some((key) => key.endsWith('.go') && project.facts(key)?.namespace === name);
}

/** The import of a package whose name does not follow from its path. */
export function missingName(expr: Expr, evaluation: Evaluation): Resolution | undefined {
  if (expr.parent?.kind !== 'member' || expr.parent.target !== expr) return undefined;
  const { file } = expr.owner;
  const guessed = file.decls[0].children.filter((decl) => decl.kind === 'import' && has(decl, GuessedName));
  const types = guessed.map((decl) => evaluation.typeOf(decl.values[0]));
  const declaring = types.find((type) => declaresName(type, expr.name, evaluation));
  if (declaring) return resolvedToType(declaring);
  const spelled = types.filter((type) => type.is === 'external' && type.path.replaceAll('-', '').includes(expr.name));
  return spelled.length === 1 ? resolvedToType(spelled[0]) : undefined;
}
