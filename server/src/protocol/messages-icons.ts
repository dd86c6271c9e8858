/** Codicon names, the same in the explorer, the trees and the pickers. */

const symbolIcons: Record<string, string | undefined> = {
  module: 'symbol-file',
  namespace: 'symbol-namespace',
  class: 'symbol-class',
  interface: 'symbol-interface',
  trait: 'symbol-interface',
  type: 'symbol-interface',
  struct: 'symbol-struct',
  enum: 'symbol-enum',
  function: 'symbol-function',
  macro: 'symbol-function',
  method: 'symbol-method',
  constructor: 'symbol-constructor',
  field: 'symbol-field',
  constant: 'symbol-constant',
  table: 'table',
  column: 'symbol-field',
  repository: 'repo',
  folder: 'folder',
  file: 'file-code',
  implementations: 'type-hierarchy-sub',
  more: 'ellipsis',
};

const contractIcons: Record<string, string | undefined> = {
  http: 'globe',
  grpc: 'plug',
  graphql: 'type-hierarchy',
  topic: 'broadcast',
  ws: 'arrow-swap',
  env: 'settings',
};

export const symbolIcon = (kind: string): string => symbolIcons[kind] ?? 'symbol-variable';
export const contractIcon = (kind: string): string => contractIcons[kind] ?? 'link';
