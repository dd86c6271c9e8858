import { addDecl, addExpr } from '../../facts/create';
import { Flag, type Decl, type Expr, type FileFacts } from '../../facts/facts';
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

/** In the order of their files. */
export function registered(registry: string, key: string, evaluation: Evaluation): Registration[] {
  return evaluation
    .registrations(nameOf(registry, key))
    .map(({ type, values: [value] }) => ({ subject: type, value: value.flow ?? value }));
}

/** What a test or a story registers, such as a double or a spy, holds only in that file. */
export function isInEffect({ value }: Registration, user: FileFacts): boolean {
  const { path } = value.owner.file;
  return path === user.path || !(isTestPath(path.slice(path.indexOf('/') + 1)) || /\.stories\.\w+$/.test(path));
}
