/** Which declarations mean the same in another file. */
import { folderOf } from '../../languages/kit/paths';
import type { SyntaxNode } from '../../languages/kit/syntax-node';
import type { Draft } from '../drafts';
import { meaningOf } from '../modules/meanings';
import { descendants, lineage } from '../syntax';
import { isCommonJs, isEsModule } from './imports';
import type { TypeScriptModules } from './modules';
import { declarationIn, declaredBy, functionTypes } from './names';
import { isScript, isTypeScript } from './specifiers';

export function movable(modules: TypeScriptModules, origin: Draft, name: string, destination: Draft): SyntaxNode[] {
  const declared =
    modules.declarations(origin).get(name)?.statements ??
    origin.refuse(undefined, `${name} is not a declaration that can stand in another file`);
  const [first] = declared;
  for (const draft of [origin, destination]) {
    if (!isScript(draft.key) || /\.d\.[cm]?ts$/.test(draft.key))
      draft.refuse(undefined, 'only plain modules can give or take a declaration');
    if (
      draft.root.first &&
      !isEsModule(draft.root) &&
      !isCommonJs(draft.root) &&
      (draft === origin || /\.js$/.test(draft.key)) &&
      modules.specifiers.packageOf(draft.key).manifest.type !== 'module' &&
      isUsedAsGlobal(modules, draft)
    ) {
      draft.refuse(
        undefined,
        'other files use the names of this script as globals, which would end if it became a module',
      );
    }
  }
  if (isTypeScript(origin.key) && !isTypeScript(destination.key))
    origin.refuse(first, 'TypeScript cannot move into a JavaScript file');
  if (modules.styleOf(origin).isCommonJs !== modules.styleOf(destination).isCommonJs)
    destination.refuse(undefined, 'one file is CommonJS and the other an ES module');
  const shared = declared.find((statement) => declaredBy(statement).length > 1);
  if (shared) origin.refuse(shared, `this statement declares more than ${name}; split it first`);
  const inside = declared.flatMap((statement) => descendants(statement));
  const isJsx = (key: string): boolean => /\.(?:[jt]sx|js)$/.test(key);
  const misfit = inside.find(({ type }) =>
    isJsx(destination.key) ? type === 'type_assertion' : type.startsWith('jsx_'),
  );
  if (misfit) origin.refuse(misfit, `${destination.key} has the wrong extension for this syntax`);
  const placed = inside.find(
    ({ text, parent, type }) =>
      /^(?:meta_property|identifier|member_expression)$/.test(type) &&
      (/^(?:__filename|exports|module\.exports|require\.main)$/.test(text) ||
        (/^(?:__dirname|import\.meta)$/.test(text) &&
          !/^import\.meta\.env/.test(parent?.text ?? '') &&
          (text !== '__dirname' || folderOf(origin.key) !== folderOf(destination.key)))),
  );
  if (placed) origin.refuse(placed, `${placed.text} depends on the file that it is in`);
  const resource = inside.find(
    ({ type, text }) => type === 'property_identifier' && /^(?:template|style)Urls?$/.test(text),
  );
  if (resource && folderOf(origin.key) !== folderOf(destination.key))
    origin.refuse(resource, `${resource.text} is relative to the folder that it is in`);
  assertSameThis(modules, origin, name, destination, inside);
  const directive = (draft: Draft): string | undefined =>
    /^['"](use (?:client|server))/.exec(draft.root.first?.text ?? '')?.[1];
  if (destination.root.first && directive(origin) !== directive(destination))
    destination.refuse(undefined, `only one of the two files says "${directive(origin) ?? directive(destination)}"`);
  // What is assigned to its properties at the top level is part of a function or class.
  const isProperty = ({ type, first: inner }: SyntaxNode): boolean =>
    type === 'expression_statement' && inner?.type === 'assignment_expression' && inner.text.startsWith(`${name}.`);
  const isPlainValue = declared.some((one) => declarationIn(one).last?.child('value')?.type === 'object');
  return origin.root.children.filter(
    (statement) => declared.includes(statement) || (!isPlainValue && isProperty(statement)),
  );
}

/** In CommonJS a function's `this` may be its module, and depends on `'use strict'`, as do undeclared variables. */
function assertSameThis(
  modules: TypeScriptModules,
  origin: Draft,
  name: string,
  destination: Draft,
  inside: SyntaxNode[],
): void {
  if (!modules.importsInOrder(origin)) return;
  const isMethod = (node: SyntaxNode): boolean => node.type === 'class_body' || node.type === 'object';
  const self = inside.find((node) => node.type === 'this' && !lineage(node).some(isMethod));
  const owners = self ? lineage(self).filter(({ type }) => functionTypes.has(type) && type !== 'arrow_function') : [];
  const isCalledOnModule = (): boolean =>
    owners.length === 1 &&
    /^[a-z]/.test(name) &&
    [...modules.exports(origin).values()].includes(name) &&
    modules.drafts.mentioning([`.${name}(`]).length > 0;
  if (self && (owners.length === 0 || isCalledOnModule()))
    origin.refuse(self, '`this` may be the module that it is in');
  const isStrict = ({ root }: Draft): boolean =>
    root.children.slice(0, 2).some(({ text }) => /^['"]use strict/.test(text));
  if (!destination.root.first || isStrict(origin) === isStrict(destination)) return;
  const undeclared = modules
    .references(origin)
    .find((one) => one.isWrite && inside.includes(one.node) && !meaningOf(modules, origin, one.name));
  const affected = self ?? undeclared ?? inside.find(({ type }) => type === 'with_statement');
  if (affected) origin.refuse(affected, 'this depends on "use strict", which only one of the two files says');
}

function isUsedAsGlobal(modules: TypeScriptModules, script: Draft): boolean {
  const names = [...modules.declarations(script).keys()];
  return modules.drafts
    .mentioning(names)
    .some(
      (other) =>
        other !== script &&
        modules.references(other).some(({ name }) => names.includes(name) && !meaningOf(modules, other, name)),
    );
}
