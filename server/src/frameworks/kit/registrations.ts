import { addDecl, addExpr } from '../../facts/create';
import { Flag, none, type Decl, type Expr, type FileFacts } from '../../facts/facts';
import type { Evaluation } from '../../languages/kit/evaluation';
import { isTestPath } from '../../workspace/file-roles';

// A registration lets other files find something by a key, as a sender finds the handlers of its message.

export interface Registration {
  /** What the key was taken from, for checking that it really is the same thing and not a namesake. */
  subject: Expr | undefined;
  /** The registered declaration, or an expression that names it. */
  value: Expr;
}

/** No identifier has a space, so no lookup of a name finds a registration. */
const nameOf = (registry: string, key: string): string => `${registry} ${key}`;

export function register(registry: string, key: string, target: Decl | Expr, subject?: Expr): void {
  const owner = 'owner' in target ? target.owner : target;
  const decl = addDecl(owner.file, 'registration', nameOf(registry, key), Flag.Hidden, owner.file.decls[0]);
  const value = addExpr(decl, 'owner' in target ? 'typeof' : 'name', '', target.line, target.at);
  if ('owner' in target) value.flow = target;
  else value.decl = target;
  decl.type = subject;
  decl.values = [value];
}

const read = ({ type, values: [value] }: Decl): Registration => ({ subject: type, value: value.flow ?? value });

/** In the order of their files. */
export const registered = (registry: string, key: string, evaluation: Evaluation): Registration[] =>
  evaluation.registrations(nameOf(registry, key)).map(read);

const isProductPath = (path: string): boolean => !isTestPath(path) && !/\.stories\.\w+$/.test(path);
const inProduct = (evaluation: Evaluation, name: string): readonly Registration[] =>
  evaluation.registrations(name, isProductPath).map(read);

/** Those that hold for a file. What a test or a story registers, such as a double or a spy, holds only in that file. */
export function inEffect(
  registry: string,
  key: string,
  user: FileFacts,
  evaluation: Evaluation,
): readonly Registration[] {
  const name = nameOf(registry, key);
  const shared = evaluation.remember(inProduct, name, none);
  const own = evaluation.ownMembers(user.decls[0], name);
  return own.length === 0 || isProductPath(user.path.slice(user.path.indexOf('/') + 1))
    ? shared
    : [...shared, ...own.map(read)];
}
