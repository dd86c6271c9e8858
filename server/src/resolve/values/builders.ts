import { enclosing, Flag, has, isCallable, type Decl, type Expr } from '../../facts/facts';
import type { Values } from '.';
import type { Frame, Instance, Value } from './model';

// In `request(url).withMethod('PUT').send()`, the setters of the chain say what the fields hold.

const isSelf = ({ kind, decl }: Expr): boolean => kind === 'this' || (decl !== undefined && has(decl, Flag.Receiver));
const isSetter = (method: Decl | undefined): boolean =>
  method?.kind === 'method' && method.values.length > 0 && method.values.every(isSelf);
const methodAround = ({ owner }: Expr): Decl | undefined =>
  enclosing(owner, ({ kind, name }) => isCallable(kind) && name !== '');

/** What a call gives, with the call noted if that is its own receiver. */
export const afterStep = (result: Value, step: Frame): Value =>
  result.is === 'instance' && isSetter(step.callee) ? { ...result, steps: [...(result.steps ?? []), step] } : result;

/** What the last setter of an instance's chain gave a field; undefined if none did. */
export function setInChain(values: Values, self: Instance, writes: readonly Expr[], use: Expr): Value[] | undefined {
  const bySetters = writes.filter((write) => isSetter(methodAround(write)));
  const reader = methodAround(use);
  // The chain is seen at the calls of the method that reads the field.
  if (bySetters.length > 0 && !self.call && reader) values.context.callOf(reader, 'parameter');
  const step = self.steps?.findLast(({ callee }) => bySetters.some((write) => methodAround(write) === callee));
  return step && bySetters.flatMap((write) => (methodAround(write) === step.callee ? values.of(write, step) : []));
}

/** Whether a write is that of a setter which a known chain does not call. */
export const isSkipped = (self: Instance | undefined, write: Expr): boolean =>
  self?.steps !== undefined && isSetter(methodAround(write));
