import { decoratorNamed, enclosing, Flag, has, isCallable, lastName, type Decl, type Expr } from '../facts/facts';
import type { Evaluation } from '../languages/kit/evaluation';
import { folderOf, foldersUp, inOneRepo } from '../languages/kit/paths';
import { staticOf, union, unknown, type Type } from '../languages/kit/types';
import { isTestPath } from '../workspace/file-roles';
import { callsNamed } from './kit/calls';
import type { Framework, Provider } from './kit/framework';
import { register, registered } from './kit/registrations';
import { classesOf } from './python/classes';
import { moduleNamed } from './python/dotted-paths';
import { providedBy } from './python/provided-values';
import { argumentOf, itemsOf, keywordOf, positionalOf, siteOf, textOf } from './python/syntax';

const fixtureMark = (decl: Decl): Expr | undefined => decoratorNamed(decl, /^(yield_)?fixture$/);
const isTest = ({ name, flags, file }: Decl): boolean =>
  name.startsWith('test') && !has({ flags }, Flag.Local) && isTestPath(file.path);

const namesIn = (names: Expr | undefined): string[] =>
  itemsOf(names).flatMap(
    (one) =>
      textOf(one)
        ?.split(/[\s,]+/)
        .filter(Boolean) ?? [],
  );

/** The names that `parametrize` fills itself, on a test, its classes or its module. */
function isParametrized({ name, parent }: Decl, ev: Evaluation): boolean {
  const marks: Expr[] = [];
  for (let outer = parent; outer; outer = outer.parent) {
    if (outer.parent) ev.project.useBody(outer);
    const shared = ev.ownMembers(outer, 'pytestmark').flatMap(({ values }) => values.flatMap(itemsOf));
    marks.push(...outer.decorators, ...shared);
  }
  return marks.some((mark) => {
    if (mark.kind !== 'call' || lastName(mark) !== 'parametrize') return false;
    const indirect = keywordOf(mark, 'indirect');
    const isIndirect = indirect?.name === 'bool' || namesIn(indirect).includes(name);
    return !isIndirect && namesIn(argumentOf(mark, 0, 'argnames')).includes(name);
  });
}

function asksForFixture(parameter: Decl, ev: Evaluation): boolean {
  const { kind, parent } = parameter;
  if (kind !== 'parameter' || !parent || has(parameter, Flag.Receiver | Flag.Rest | Flag.Optional)) return false;
  return (
    isCallable(parent.kind) && (isTest(parent) || fixtureMark(parent) !== undefined) && !isParametrized(parameter, ev)
  );
}

/** The `conftest.py` files above a folder, the nearest first, and then the plugins that they name. */
function sharedModules(ev: Evaluation, folder: string): Decl[] {
  const modules = new Set(
    foldersUp(folder).flatMap((above) => ev.project.facts(`${above}/conftest.py`)?.decls[0] ?? []),
  );
  for (const module of modules) {
    const names = ev.ownMembers(module, 'pytest_plugins').flatMap(({ values }) => values.flatMap(itemsOf));
    for (const plugin of names.map(({ name }) => moduleNamed(name, module.file, ev)))
      if (plugin.is === 'static' && !ev.isStandard(plugin.decl)) modules.add(plugin.decl);
  }
  return [...modules];
}

/** The fixture that a name means to a test or to another fixture, in pytest's order of scopes. */
function fixtureNamed(name: string, user: Decl, ev: Evaluation): Decl | undefined {
  const all = registered('pytest fixture', name, ev).flatMap(({ value }) => value.decl ?? []);
  if (all.length === 0) return undefined;
  const holder = enclosing(user, ({ kind }) => kind === 'class');
  const scopes: Decl[] = [];
  for (let outer = holder; outer?.kind === 'class'; outer = outer.parent) scopes.push(...classesOf(outer, ev));
  scopes.push(user.file.decls[0], ...ev.remember(sharedModules, folderOf(user.file.path), []));
  const offers = (scope: Decl, fixture: Decl): boolean =>
    fixture.parent === scope ||
    (scope.kind === 'module' &&
      fixture.file !== scope.file &&
      ev.memberOf(staticOf(scope), fixture.name)?.members.at(0)?.decl === fixture);
  // A fixture that asks for its own name gets the one that it overrides.
  const others = all.filter((fixture) => fixture !== user);
  for (const scope of scopes) {
    const found = others.findLast((fixture) => offers(scope, fixture));
    if (found) return found;
  }
  // Fixtures outside the tests are a plugin's, which an entry point may load.
  const inPlugins = others.filter(
    ({ file, parent }) => parent?.kind === 'module' && !isTestPath(file.path) && inOneRepo(file.path, user.file.path),
  );
  return inPlugins.length === 1 ? inPlugins[0] : undefined;
}

const valueOf = (fixture: Decl | undefined, user: Decl, ev: Evaluation): Type | undefined =>
  fixture && providedBy(ev.typeOfDecl(fixture), user, ev);

const takesFixtureNames = /^(usefixtures|getfixturevalue|lazy_fixture)$/;

/** Asking for a fixture calls it, and gives what it returns or yields. */
const fixtures: Provider = {
  declare({ decls }) {
    for (const decl of decls.filter(fixtureMark))
      register('pytest fixture', textOf(keywordOf(fixtureMark(decl), 'name')) ?? decl.name, decl);
  },
  *edges(facts, ev) {
    const names = callsNamed(facts, takesFixtureNames).flatMap(({ args }) => args.filter(textOf));
    for (const site of [...facts.decls.filter((decl) => asksForFixture(decl, ev)), ...names].map(siteOf)) {
      const to = fixtureNamed(site.name, site.owner, ev);
      if (to) yield { kind: 'calls', site, to };
    }
  },
  typeOf({ kind, target, args, owner }, ev) {
    const name = kind === 'call' && target?.name === 'getfixturevalue' ? textOf(args[0]) : undefined;
    return name === undefined ? undefined : valueOf(fixtureNamed(name, owner, ev), owner, ev);
  },
  typeOfDecl(decl, ev) {
    if (decl.type || !decl.parent || !asksForFixture(decl, ev)) return undefined;
    return valueOf(fixtureNamed(decl.name, decl.parent, ev), decl, ev);
  },
};

const isSequence = (expr: Expr | undefined): expr is Expr =>
  expr?.kind === 'tuple' || (expr?.kind === 'literal' && expr.name === 'list');

/** A parameter has the types of its column in the table that is written above its test. */
const parameters: Provider = {
  typeOfDecl({ kind, name, parent, type }, ev) {
    if (kind !== 'parameter' || type || !parent || !isTest(parent)) return undefined;
    ev.project.useBody(parent);
    for (const mark of parent.decorators) {
      if (mark.kind !== 'call' || lastName(mark) !== 'parametrize' || keywordOf(mark, 'indirect')) continue;
      const [written, rows] = [argumentOf(mark, 0, 'argnames'), argumentOf(mark, 1, 'argvalues')];
      const names = namesIn(written);
      if (!names.includes(name) || !isSequence(rows)) continue;
      const cellsOf = (row: Expr): readonly Expr[] => {
        if (row.kind === 'call' && lastName(row) === 'param') return positionalOf(row);
        return textOf(written) === name ? [row] : isSequence(row) ? row.args : [];
      };
      const typeIn = (cells: readonly Expr[]): Type =>
        cells.length === names.length && cells.every((cell) => cell.kind !== 'spread')
          ? ev.typeOf(cells[names.indexOf(name)])
          : unknown;
      const column = union(rows.args.map(cellsOf).map(typeIn));
      return column.is === 'unknown' || column.is === 'null' ? undefined : column;
    }
    return undefined;
  },
};

export const pytest: Framework = { name: 'pytest', languages: ['python'], providers: [fixtures, parameters] };
