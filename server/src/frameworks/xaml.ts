import { addExpr } from '../facts/create';
import { classAround, Flag, has, isClassLike, parametersOf, type Decl, type FileFacts } from '../facts/facts';
import { languageNamed } from '../languages';
import { choosePackageMembers, namespaceOf } from '../languages/csharp/scopes';
import { originOf } from '../languages/csharp/semantics';
import type { Evaluation } from '../languages/kit/evaluation';
import { inOneRepo, nearest } from '../languages/kit/paths';
import { external, instance, resolvedToDecls, substitute, unknown, type Type } from '../languages/kit/types';
import { classSites, type ClassModel } from './kit/class-sites';
import type { Framework, Provider } from './kit/framework';
import { register, registered } from './kit/registrations';
import { declareElement } from './kit/xml';
import { contextOfCode, readXaml } from './xaml-reader';

const qualifiedName = (decl: Decl): string => [namespaceOf(decl), decl.name].filter(Boolean).join('.');

function classNamed(name: string, from: FileFacts, ev: Evaluation): Type {
  const dot = name.lastIndexOf('.');
  const namesakes = ev.packageMembers(languageNamed('csharp'), name.slice(0, Math.max(0, dot)), name.slice(dot + 1));
  const parts = choosePackageMembers(namesakes, from, ev).filter((one) => isClassLike(one.kind) && !ev.isStandard(one));
  const decl = parts.find(({ file }) => file.path === `${from.path}.cs`) ?? parts.at(0);
  return decl ? instance(decl) : external(`#${name}`);
}

/** What a view's own code assigns to its data context, if it does so once. */
function assignedContext(from: FileFacts, ev: Evaluation): Type {
  const values = registered('data context', from.namespace, ev).filter(
    ({ value }) => value.owner.file.path === `${from.path}.cs`,
  );
  return values.length === 1 ? ev.bound(ev.typeOf(values[0].value)) : unknown;
}

const model: ClassModel = {
  typeNamed: (name, from, ev) => (name === contextOfCode ? assignedContext(from, ev) : classNamed(name, from, ev)),
  property(type, name, _, ev) {
    const member = ev.memberOf(type, name, 'value')?.members.find(({ decl }) => !isClassLike(decl.kind));
    return member && { decl: originOf(member.decl), type: substitute(ev.typeOfDecl(member.decl), member.env) };
  },
  // Any attribute's value may be a handler's name, so it must have a handler's sender and arguments.
  methods: (type, name, ev) =>
    ev.memberOf(type, name, 'call')?.members.filter(({ decl }) => parametersOf(decl).length === 2) ?? [],
};

const views = classSites({
  tag: 'xaml',
  model,
  reads: ({ dialect }) => dialect === 'xaml',
  read(text, sites, facts) {
    const { className, named } = readXaml(text, sites);
    facts.namespace = className;
    for (const { name, type, element } of className ? named : []) {
      const field = declareElement(facts, 'field', name, element);
      field.values = [addExpr(field, 'special', type, name.line, name.at)];
      register('named element', `${className}.${name.text}`, field);
    }
  },
});

const codeBehind: Provider = {
  declare({ exprs }) {
    for (const { kind, target, args, owner } of exprs) {
      if (kind !== 'assign' || !/^(Data|Binding)Context$/.test(target?.name ?? '')) continue;
      const view = !target?.target || target.target.kind === 'this' ? classAround(owner) : undefined;
      if (view) register('data context', qualifiedName(view), args[0]);
    }
  },
  /** An element with a name is a field of the view's class. */
  resolve({ kind, name, use, target, owner }, ev) {
    if ((use !== 'read' && use !== 'write') || (kind !== 'name' && target?.kind !== 'this')) return undefined;
    const view = classAround(owner);
    if (!view || !has(view, Flag.Partial)) return undefined;
    const fields = registered('named element', `${qualifiedName(view)}.${name}`, ev)
      .flatMap(({ value }) => value.decl ?? [])
      .filter(({ file }) => inOneRepo(file.path, view.file.path));
    return resolvedToDecls(nearest(fields, view.file.path, ({ file }) => file.path).slice(0, 1));
  },
  typeOfDecl({ file, values }, ev) {
    return file.dialect === 'xaml' && values.length > 0 ? classNamed(values[0].name, file, ev) : undefined;
  },
};

export const xaml: Framework = { name: 'xaml', languages: ['markup', 'csharp'], providers: [views, codeBehind] };
