import type { Decl, Expr } from '../../facts/facts';
import type { Reader } from '../kit/reader';
import type { SyntaxNode } from '../kit/syntax-node';
import { isFunctionNode, Wrapped } from './flags';
import { readFunction, type FunctionOptions } from './functions';

// In `const save = useCallback(() => {})` the function is `save`, just as it would be without the wrapper.

const wrapper =
  /^(useCallback|use(Debounced|Throttled|Event|Stable)Callback|useEffectEvent|useEvent|useMemoizedFn|use(Debounce|Throttle)Fn|memo|forwardRef|observer|debounce|throttle)$/;
const maxWrappers = 4;

/** The function that is written inside one or more wrappers. */
export function wrappedFunctionIn(node: SyntaxNode | undefined): SyntaxNode | undefined {
  for (let depth = 0; node?.type === 'call_expression' && depth < maxWrappers; depth++) {
    const callee = node.child('function');
    const name = callee?.type === 'identifier' ? callee : callee?.child('property');
    if (!name || !wrapper.test(name.text)) return undefined;
    const inner = node.child('arguments')?.first;
    if (isFunctionNode(inner)) return inner;
    node = inner;
  }
  return undefined;
}

/** Reads nothing unless the value is such a function. */
export function readWrappedFunction(
  reader: Reader,
  name: SyntaxNode | string,
  value: SyntaxNode | undefined,
  options: FunctionOptions,
): Decl | undefined {
  const inner = wrappedFunctionIn(value);
  if (!inner || !value) return undefined;
  const decl = readFunction(reader, 'function', name, inner, { ...options, flags: (options.flags ?? 0) | Wrapped });
  const read = (node: SyntaxNode): Expr => {
    if (node === inner) return reader.declExpr(node, decl);
    const typeArguments = reader.readTypes(node.child('type_arguments')?.children);
    const callee = reader.apply(node, reader.read(node.child('function')), typeArguments);
    const [first, ...others] = node.child('arguments')?.children ?? [];
    return reader.call(node, callee, [read(first), ...reader.readAll(others)]);
  };
  read(value);
  return decl;
}
