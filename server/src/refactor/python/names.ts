/** Which names in a Python file are locals, and which reach the top level. */
import type { Decl } from '../../facts/facts';
import type { SyntaxNode } from '../../languages/kit/syntax-node';
import { holderOf, localAt } from '../locals';
import { contains, descendants, lineage, remembered, words, type Reference } from '../syntax';

export const functionTypes = words('function_definition lambda');
export const comprehensions = words(
  'list_comprehension set_comprehension dictionary_comprehension generator_expression',
);
export const importTypes = words('import_statement import_from_statement future_import_statement');
const targetParts = words(
  'pattern_list tuple_pattern list_pattern list_splat_pattern tuple list parenthesized_expression',
);
const isScope = ({ type }: SyntaxNode): boolean =>
  functionTypes.has(type) || type === 'class_definition' || comprehensions.has(type);

/** Whether an identifier is given a value here. */
export function isBinding(name: SyntaxNode): boolean {
  let node = name;
  while (node.parent && targetParts.has(node.parent.type)) node = node.parent;
  const { parent, field } = node;
  if (!parent) return false;
  if (field === 'left') return /^(?:assignment|augmented_assignment|for_statement|for_in_clause)$/.test(parent.type);
  if (field === 'name') return /^(?:named_expression|function_definition|class_definition)$/.test(parent.type);
  if (parent.type === 'dotted_name')
    return parent.children.length === 1 && /^(?:case|keyword)_pattern$/.test(parent.parent?.type ?? '');
  if (parent.type === 'type') return parent.field === 'left';
  return (
    /^(?:as_pattern_target|splat_pattern|delete_statement)$/.test(parent.type) ||
    (parent.type === 'as_pattern' && parent.last === node)
  );
}

export function parameterName(parameter: SyntaxNode): SyntaxNode | undefined {
  if (parameter.type === 'identifier') return parameter;
  const inner = parameter.child('name') ?? parameter.first;
  return inner && parameterName(inner);
}

/** The identifiers that a module, class or function binds in its own scope, imports apart. */
export function bindingsIn(body: SyntaxNode): SyntaxNode[] {
  return descendants(body, (node) => !isScope(node) && !importTypes.has(node.type)).flatMap((node) => {
    if (comprehensions.has(node.type))
      return descendants(node).flatMap((inner) => (inner.type === 'named_expression' && inner.child('name')) || []);
    if (isScope(node)) return node.child('name') ?? [];
    return node.type === 'identifier' && isBinding(node) ? node : [];
  });
}

/** The names that an import statement binds. */
export const importedBy = (statement: SyntaxNode): string[] =>
  statement.childrenIn('name').map((item) => (item.child('alias') ?? item.first ?? item).text);

const globalsOf = remembered((scope) =>
  descendants(scope, (node) => !isScope(node)).flatMap((node) =>
    node.type === 'global_statement' ? node.children : [],
  ),
);

const assignedIn = remembered((scope) => {
  const parameters = scope.child('parameters')?.children.flatMap((one) => parameterName(one) ?? []) ?? [];
  return new Set([...parameters, ...bindingsIn(scope.child('body') ?? scope)].map(({ text }) => text));
});

/** The facts keep what a function imports or defines as its local, even under a `global` statement. */
export function localOf(at: SyntaxNode, name: string): Decl | undefined {
  const local = localAt(at, name);
  const holder = local && holderOf(at, local);
  const scopes = holder ? lineage(at).filter((node) => isScope(node) && contains(holder, node)) : [];
  return scopes.some((scope) => globalsOf(scope).some(({ text }) => text === name)) ? undefined : local;
}

/** Every use of a name, locals included. */
export function namesIn(root: SyntaxNode): SyntaxNode[] {
  return [
    root,
    ...descendants(root, ({ type }) => !importTypes.has(type) && !/^(?:global|nonlocal)_statement$/.test(type)),
  ].filter((node) => {
    const { type, field, parent } = node;
    if (type !== 'identifier' || !parent || field === 'attribute') return false;
    if (/^(?:keyword_argument|default_parameter|typed_default_parameter)$/.test(parent.type)) return field !== 'name';
    if (parent.type === 'member_type' || parent.type === 'dotted_name') return parent.first === node;
    if (parent.type === 'keyword_pattern') return false;
    const list = lineage(node)
      .slice(1, 4)
      .find(({ type: outer }) => !/^(?:typed_parameter|list_splat_pattern|dictionary_splat_pattern)$/.test(outer));
    return !/^(?:lambda_)?parameters$/.test(list?.type ?? '');
  });
}

const isAnnotation = ({ type, parent }: SyntaxNode): boolean =>
  type === 'type' && parent?.type !== 'type_alias_statement';

/** A string that a type checker reads as a type. */
function quotesType(string: SyntaxNode): boolean {
  const around = lineage(string);
  const subscripted = around.flatMap((outer, i) =>
    /^(?:subscript|generic_type)$/.test(outer.type) && around[i - 1] !== outer.first ? (outer.first?.text ?? '') : [],
  );
  if (subscripted.some((name) => /(?:Literal|Annotated)$/.test(name))) return false;
  if (
    around.some(isAnnotation) ||
    subscripted.some((name) =>
      /^(?:\w+\.)?(?:Optional|Union|List|Dict|Set|Tuple|Type|Callable|Iterable|Iterator|Sequence|Mapping|Generic|list|dict|tuple|set|type)$/.test(
        name,
      ),
    )
  )
    return true;
  const call = around.slice(1, 4).find(({ type }) => type === 'call');
  const callee = call?.child('function')?.text.replace(/^\w+\./, '');
  return (
    (callee === 'cast' && call?.child('arguments')?.first === string) ||
    (callee === 'TypeVar' && string.parent?.first?.text === 'bound')
  );
}

/** The statement that assigns or extends `__all__`, if a node is in one. */
export const exportListAround = (node: SyntaxNode): SyntaxNode | undefined => {
  const statement = lineage(node).at(-2);
  return statement?.type === 'expression_statement' && /^__all__\b/.test(statement.text) ? statement : undefined;
};

export const postponesAnnotations = (root: SyntaxNode): boolean =>
  root.allOfType('future_import_statement').some(({ text }) => /\bannotations\b/.test(text));
export const isForTypeCheckers = (node: SyntaxNode): boolean =>
  lineage(node).some(
    ({ field, parent }) =>
      field === 'consequence' && /^(?:\w+\.)?TYPE_CHECKING$/.test(parent?.child('condition')?.text ?? ''),
  );

export function referencesIn(root: SyntaxNode, comments: readonly SyntaxNode[]): Reference[] {
  const isPostponed = postponesAnnotations(root);
  const reference = (node: SyntaxNode, name: string, start: number, isQuoted: boolean): Reference[] => {
    const local = localOf(node, name);
    const scope = local?.kind === 'import' ? holderOf(node, local) : undefined;
    if (local && (!scope || assignedIn(scope).has(name))) return [];
    const scopes = lineage(node).filter(
      (outer, i, all) => functionTypes.has(outer.type) && all[i - 1]?.field === 'body',
    );
    const annotation = lineage(node).findLast(isAnnotation);
    // A local variable's annotation is never evaluated.
    const isUnread =
      annotation !== undefined &&
      (isPostponed ||
        (annotation.parent?.type === 'assignment' && lineage(node).find(isScope)?.type === 'function_definition'));
    const isType = isQuoted || isUnread || isForTypeCheckers(node);
    const isWrite = !isQuoted && isBinding(node);
    return [
      {
        name,
        node,
        start,
        end: start + name.length,
        isType,
        isWrite,
        isEager: !isType && scopes.length === 0,
        scope,
      },
    ];
  };
  const first = new Map(
    bindingsIn(root)
      .reverse()
      .map((name) => [name.text, name]),
  );
  const declares = (node: SyntaxNode): boolean =>
    first.get(node.text) === node || (/_definition$/.test(node.parent?.type ?? '') && node.field === 'name');
  const plain = namesIn(root).flatMap((node) => (declares(node) ? [] : reference(node, node.text, node.start, false)));
  const typeComments = comments.filter(({ text }) => /^# type: (?!ignore)/.test(text));
  const quoted = [
    ...descendants(root).filter((node) => node.type === 'string' && quotesType(node)),
    ...typeComments,
  ].flatMap((string) =>
    [...string.text.matchAll(/(?<![\w.])[A-Za-z_]\w*(?![\w:]|['"]\w)/g)].flatMap(({ 0: name, index }) =>
      index === 0 ? [] : reference(string, name, string.start + index, true),
    ),
  );
  return [...plain, ...quoted];
}
