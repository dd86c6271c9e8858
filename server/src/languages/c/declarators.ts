import type { Reader } from '../kit/reader';
import type { SyntaxNode } from '../kit/syntax-node';

/** What a declarator says of its name. Pointers, arrays and function pointers all count as the type they lead to. */
export interface Declarator {
  name: SyntaxNode | undefined;
  /** Set if the name is a function, not a pointer to one. */
  signature: SyntaxNode | undefined;
  isPointer: boolean;
  value: SyntaxNode | undefined;
  /** Array sizes and the parameters of function pointers. */
  extras: SyntaxNode[];
}

const unfielded = new Set([
  'parenthesized_declarator',
  'attributed_declarator',
  'reference_declarator',
  'variadic_declarator',
]);

export function unwrap(node: SyntaxNode | undefined): Declarator {
  const found: Declarator = { name: undefined, signature: undefined, isPointer: false, value: undefined, extras: [] };
  while (node?.type.endsWith('_declarator') && node.type !== 'structured_binding_declarator') {
    if (node.type === 'init_declarator') found.value = node.child('value');
    else if (node.type === 'function_declarator' || node.type.includes('pointer') || node.type.includes('array')) {
      const extra = found.signature?.child('parameters');
      const size = node.child('size');
      if (extra) found.extras.push(extra);
      if (size) found.extras.push(size);
      found.signature = node.type === 'function_declarator' ? node : undefined;
      found.isPointer ||= !found.signature;
    }
    node = unfielded.has(node.type)
      ? node.children.find((child) => child.type !== 'ms_call_modifier')
      : node.child('declarator');
  }
  if (node && node.end > node.start) found.name = node;
  return found;
}

/** Whether the preprocessing took a macro away from around this name. */
export const wasWrapped = ({ start }: SyntaxNode, { original, source }: Reader): boolean =>
  original[start - 1] === '(' && source[start - 1] === ' ';

export const hasSpecifier = (node: SyntaxNode, word: string): boolean =>
  node.children.some(
    (child) => (child.type === 'storage_class_specifier' || child.type === 'type_qualifier') && child.text === word,
  );
