// The test runners of the JVM, .NET and PHP, which are told a test by its class and method.
import { isClassLike, lastName } from '../../facts/facts';
import type { SourceFile, SymbolRef } from '../../graph/model';
import { folderOf } from '../../languages/kit/paths';
import { sourceOf } from '../../lookup/source';
import { groupBy } from '../../protocol/group-by';
import type { Codebase } from '../../resolve/codebase';
import { anyOf, beside, filesAbove, folderWith, functionsOf, textOf, type Runner, type Target } from './runner';

interface TestClass {
  type: SymbolRef;
  /** Its full name. */
  name: string;
  /** The methods to run; none for all. */
  methods: { name: string; hasParameters: boolean }[];
}

function classesOf(targets: Target[], codebase: Codebase, nesting: string): TestClass[] {
  const { graph, program } = codebase;
  const fullName = (type: SymbolRef): string => {
    const outer = graph.parentOf(type);
    if (isClassLike(graph.kindOf(outer))) return fullName(outer) + nesting + graph.nameOf(type);
    if (graph.kindOf(outer) === 'namespace') return graph.qualifiedName(type);
    return [graph.fileOf(type).namespace, graph.nameOf(type)].filter(Boolean).join('.');
  };
  const isOutermost = (one: SymbolRef): boolean =>
    graph.kindOf(one) === 'class' && /^(module|namespace)$/.test(graph.kindOf(graph.parentOf(one)));
  return targets.flatMap((target) => {
    const methods = groupBy(functionsOf(target, codebase), (one) => graph.parentOf(one));
    const types = new Set([...(target.only ? [] : target.file.symbols.filter(isOutermost)), ...methods.keys()]);
    return [...types].map((type) => ({
      type,
      name: fullName(type),
      methods: (target.only ? (methods.get(type) ?? []) : []).map((one) => ({
        name: graph.nameOf(one).replaceAll('`', ''),
        hasParameters: program.declOf(one)?.children.some(({ kind }) => kind === 'parameter') ?? false,
      })),
    }));
  });
}

const jvmLanguages = ['java', 'kotlin', 'scala'];
const jvmBuildOf = ({ key, language }: SourceFile, codebase: Codebase): string =>
  (jvmLanguages.includes(language) && filesAbove(codebase, key, /^(pom\.xml|build\.gradle(\.kts)?)$/).at(0)) || '';
const wrapperOr = (program: string, wrapper: string, folder: string, { files }: Codebase): string =>
  files.has(`${folder}/${wrapper}`) ? `./${wrapper}` : program;

/** Each class with the patterns for its methods. JUnit 4's runners for parameters add `[0]` and the like to a name. */
function jvmTests(targets: Target[], codebase: Codebase): { name: string; patterns: string[] }[] {
  return classesOf(targets, codebase, '$').map(({ type, name, methods }) => {
    const decl = codebase.program.declOf(type);
    const head = decl ? sourceOf(codebase, codebase.graph.fileOf(type).key).text.slice(decl.docStart, decl.at) : '';
    const endings = /@RunWith\b.*Param/.test(head) ? ['', '[*]'] : [''];
    return { name, patterns: methods.flatMap((method) => endings.map((ending) => method.name + ending)) };
  });
}

const maven: Runner = {
  folderFor(file, codebase) {
    const build = jvmBuildOf(file, codebase);
    if (!build.endsWith('pom.xml')) return undefined;
    const reactors = filesAbove(codebase, build, /^pom\.xml$/).filter((pom) => /<module>/.test(textOf(codebase, pom)));
    return folderOf(reactors.at(-1) ?? build);
  },
  command(targets, folder, codebase) {
    const modules = new Set(targets.map(({ file }) => `.${folderOf(jvmBuildOf(file, codebase)).slice(folder.length)}`));
    // Surefire cannot escape its separators, which a Kotlin name may hold, but `?` matches them.
    const tests = jvmTests(targets, codebase).map(({ name, patterns }) =>
      patterns.length > 0 ? `${name}#${patterns.map((one) => one.replace(/[,+#!]/g, '?')).join('+')}` : name,
    );
    // The modules that `-am` builds along have none of these tests.
    const reactor = ['-pl', [...modules].join(','), '-am', '-Dsurefire.failIfNoSpecifiedTests=false'];
    const program = wrapperOr('mvn', 'mvnw', folder, codebase);
    return [program, 'test', `-Dtest=${tests.join(',')}`, ...(modules.has('.') ? [] : reactor)];
  },
};

/** Such as `app:integrationTest`, from the project's folder and the file's source set. */
function gradleTask({ file, path }: Target, codebase: Codebase): string {
  const build = jvmBuildOf(file, codebase);
  // A project may have no build file, or one that is named after it.
  const inProject = file.key.slice(folderOf(build).length + 1).replace(/^.*?\/(?=src\/(test|\w+Test)\/)/, '');
  const sourceSet = /^src\/(\w+Test)\//.exec(inProject)?.[1].replace(/^common/, 'jvm');
  const task = sourceSet ?? (/^android\s*\{/m.test(textOf(codebase, build)) ? 'testDebugUnitTest' : 'test');
  return `:${path.replace(/^\.\//, '').slice(0, -inProject.length).replaceAll('/', ':')}${task}`;
}

const gradle: Runner = {
  folderFor(file, codebase) {
    const build = jvmBuildOf(file, codebase);
    // Android's instrumented tests need a device, and their task takes no filter.
    if (!build || file.path.includes('src/androidTest/')) return undefined;
    return folderWith(codebase, build, /^settings\.gradle(\.kts)?$/) ?? folderOf(build);
  },
  groupOf: gradleTask,
  command: (targets, folder, codebase) => [
    wrapperOr('gradle', 'gradlew', folder, codebase),
    gradleTask(targets[0], codebase),
    ...jvmTests(targets, codebase)
      .flatMap(({ name, patterns }) => (patterns.length > 0 ? patterns.map((one) => `${name}.${one}`) : name))
      .flatMap((test) => ['--tests', test]),
  ],
};

const dotnet: Runner = {
  folderFor: beside(['csharp'], /\.csproj$/),
  command(targets, folder, codebase) {
    // NUnit puts the arguments of a fixture or a case into its name, which can then only be searched for.
    const filters = classesOf(targets, codebase, '+').flatMap(({ type, name, methods }) => {
      const marks = codebase.program.declOf(type)?.decorators ?? [];
      if (marks.some((mark) => /^TestFixture/.test(lastName(mark)) && mark.args.length > 0)) return `~${name}`;
      if (methods.length === 0) return `~${name}.`;
      return methods.map((method) => `${method.hasParameters ? '~' : '='}${name}.${method.name}`);
    });
    // VSTest and Microsoft.Testing.Platform are given a project in different ways, but both find a folder's only one.
    const projects = codebase.program.tree.filesIn(folder).filter((key) => /\.(\w*proj|sln[fx]?)$/.test(key));
    const [project] = filesAbove(codebase, targets[0].file.key, /\.csproj$/);
    const named = projects.length > 1 ? [`.${project.slice(folder.length)}`] : [];
    return ['dotnet', 'test', ...named, '--filter', filters.map((one) => `FullyQualifiedName${one}`).join('|')];
  },
};

const pest: Runner = {
  folderFor(file, codebase) {
    const folder = beside(['php'], /^composer\.json$/)(file, codebase);
    return folder && textOf(codebase, `${folder}/composer.json`).includes('"pestphp/pest"') ? folder : undefined;
  },
  command: (targets) => ['vendor/bin/pest', ...targets.map(({ path }) => path)],
};

const phpunit: Runner = {
  folderFor: beside(['php'], /^(phpunit(\.dist)?\.xml(\.dist)?|composer\.json)$/),
  command(targets, folder, codebase) {
    const tests = classesOf(targets, codebase, '.').map(
      ({ name, methods }) =>
        `${anyOf([name.replaceAll('.', '\\')])}::${methods.length > 0 ? `${anyOf(methods.map((one) => one.name))}\\b` : ''}`,
    );
    // Older versions take only one path, so several files are found in the folder that they share.
    const [first, ...others] = targets.map(({ path }) => path.split('/'));
    const shared = first.slice(
      0,
      [...first, ''].findIndex((step, i) => !step || others.some((one) => one[i] !== step)),
    );
    const home = folderWith(codebase, `${folder}/`, /^composer\.json$/) ?? folder;
    const program = `${'../'.repeat(folder.slice(home.length).split('/').length - 1)}vendor/bin/phpunit`;
    const filter = others.length > 0 || targets[0].only ? ['--filter', `/^(${tests.join('|')})/`] : [];
    return [program, ...filter, ...(shared.length > 0 ? [shared.join('/')] : [])];
  },
};

export const classRunners = [maven, gradle, dotnet, pest, phpunit];
