// The test runners: which files are each one's, where it is run, and how it is told which tests to run.
import { decoratorNamed, isClassLike } from '../../facts/facts';
import type { SourceFile, SymbolRef } from '../../graph/model';
import { folderOf } from '../../languages/kit/paths';
import { groupBy } from '../../protocol/group-by';
import type { Codebase } from '../../resolve/codebase';
import { casesIn } from './conventions';
import { anyOf, filesAbove, folderWith, textOf, type Runner, type Target } from './runner';
import { scriptRunners } from './script-runners';

/** For a runner of some languages that is run beside the nearest file with such a name. */
const beside =
  (languages: string[], name: RegExp): Runner['folderFor'] =>
  (file, codebase) =>
    languages.includes(file.language) ? folderWith(codebase, file.key, name) : undefined;

const functionsOf = ({ file, only }: Target, codebase: Codebase): SymbolRef[] =>
  only?.flatMap(({ symbol }) => symbol ?? []) ?? casesIn(codebase, file);

/** The classes to run, by their full names, each with its methods to run or with none for all. */
function classesOf(targets: Target[], codebase: Codebase, nesting: string): { name: string; methods: string[] }[] {
  const { graph } = codebase;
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
      name: fullName(type),
      methods: target.only ? (methods.get(type) ?? []).map((one) => graph.nameOf(one).replaceAll('`', '')) : [],
    }));
  });
}

const pythonConfig = /^(\.?pytest\.(ini|toml)|pyproject\.toml|tox\.ini|setup\.(cfg|py))$/;

function usesPytest({ key }: SourceFile, codebase: Codebase): boolean {
  const signs = [...filesAbove(codebase, key, pythonConfig), ...filesAbove(codebase, key, /^conftest\.py$/), key];
  return signs.some((sign) => /pytest|conftest/.test(sign.slice(sign.lastIndexOf('/')) + textOf(codebase, sign)));
}

const django: Runner = {
  folderFor: (file, codebase) =>
    file.language === 'python' && !usesPytest(file, codebase)
      ? folderWith(codebase, file.key, /^manage\.py$/)
      : undefined,
  command: (targets) => [
    ...['python', 'manage.py', 'test'],
    ...targets.flatMap(({ path, only }) => {
      const module = path.replace(/(\/__init__)?\.py$/, '').replaceAll('/', '.');
      return only?.map(({ name }) => `${module}.${name}`) ?? module;
    }),
  ],
};

const pytest: Runner = {
  folderFor: (file, codebase) =>
    file.language === 'python' ? (folderWith(codebase, file.key, pythonConfig) ?? file.repo) : undefined,
  // With `-m`, the current folder is on the import path.
  command: (targets) => [
    ...['python', '-m', 'pytest'],
    ...targets.flatMap(({ path, only }) => only?.map(({ name }) => `${path}::${name.replaceAll('.', '::')}`) ?? path),
  ],
};

const go: Runner = {
  folderFor: beside(['go'], /^go\.mod$/),
  groupOf: ({ file }) => folderOf(file.key),
  command(targets, folder, codebase) {
    const names = targets.map((target) => functionsOf(target, codebase).map((one) => codebase.graph.nameOf(one)));
    const inPackage = codebase.program.tree.filesIn(folderOf(targets[0].file.key));
    const isAll =
      targets.every(({ only }) => !only) && targets.length === inPackage.filter((key) => /_test\.go$/.test(key)).length;
    // A file without test functions adds to another file's suite, as with Ginkgo.
    const filter = isAll || names.some(({ length }) => length === 0) ? [] : ['-run', `^${anyOf(names.flat())}$`];
    const tags = targets.flatMap(({ file }) => /^\/\/go:build (\w+)\s*$/m.exec(textOf(codebase, file.key))?.[1] ?? []);
    const tagged = tags.length > 0 ? ['-tags', [...new Set(tags)].join(',')] : [];
    return ['go', 'test', `.${folderOf(targets[0].file.key).slice(folder.length)}`, ...tagged, ...filter];
  },
};

const jvmLanguages = ['java', 'kotlin', 'scala'];
const jvmBuildOf = ({ key, language }: SourceFile, codebase: Codebase): string =>
  (jvmLanguages.includes(language) && filesAbove(codebase, key, /^(pom\.xml|build\.gradle(\.kts)?)$/).at(0)) || '';
const wrapperOr = (program: string, wrapper: string, folder: string, { files }: Codebase): string =>
  files.has(`${folder}/${wrapper}`) ? `./${wrapper}` : program;

const maven: Runner = {
  folderFor(file, codebase) {
    const build = jvmBuildOf(file, codebase);
    if (!build.endsWith('pom.xml')) return undefined;
    const reactors = filesAbove(codebase, build, /^pom\.xml$/).filter((pom) => /<module>/.test(textOf(codebase, pom)));
    return folderOf(reactors.at(-1) ?? build);
  },
  command(targets, folder, codebase) {
    const modules = new Set(targets.map(({ file }) => `.${folderOf(jvmBuildOf(file, codebase)).slice(folder.length)}`));
    const tests = classesOf(targets, codebase, '$').map(({ name, methods }) =>
      methods.length > 0 ? `${name}#${methods.join('+')}` : name,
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
  const inProject = file.key.slice(folderOf(build).length + 1);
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
    ...classesOf(targets, codebase, '$')
      .flatMap(({ name, methods }) => (methods.length > 0 ? methods.map((method) => `${name}.${method}`) : name))
      .flatMap((test) => ['--tests', test]),
  ],
};

const dotnet: Runner = {
  folderFor: beside(['csharp'], /\.csproj$/),
  command(targets, _folder, codebase) {
    // NUnit puts a case's arguments into its name, so the name is searched for and not compared.
    const names = classesOf(targets, codebase, '+').flatMap(({ name, methods }) =>
      (methods.length > 0 ? methods : ['']).map((method) => `FullyQualifiedName~${name}.${method}`),
    );
    const [project] = filesAbove(codebase, targets[0].file.key, /\.csproj$/);
    return ['dotnet', 'test', `.${project.slice(folderOf(project).length)}`, '--filter', names.join('|')];
  },
};

/** The options that select the crate of a file, and the path of its module in that crate. */
function crateOf({ file, path }: Target, { files }: Codebase): { options: string[]; module: string[] } {
  const steps = path.replace(/(\/(mod|lib|main))?\.rs$/, '').split('/');
  const has = (root: string): boolean => files.has(file.key.slice(0, -path.length) + root);
  if (steps[0] === 'tests' && (has(`tests/${steps[1]}.rs`) || has(`tests/${steps[1]}/main.rs`)))
    return { options: [`--test=${steps[1]}`], module: steps.slice(2) };
  if (steps[1] === 'bin' && steps.length > 2) return { options: [`--bin=${steps[2]}`], module: steps.slice(3) };
  if (steps[0] !== 'src') return { options: ['--tests'], module: steps.slice(1) };
  const isInLibrary = has('src/lib.rs') && path !== 'src/main.rs';
  const options = [isInLibrary ? '--lib' : [], has('src/main.rs') || !isInLibrary ? '--bins' : []].flat();
  return { options, module: steps.slice(1) };
}

const cargo: Runner = {
  folderFor: beside(['rust'], /^Cargo\.toml$/),
  groupOf: (target, codebase) => crateOf(target, codebase).options.join(),
  command(targets, _folder, codebase) {
    const { graph, program } = codebase;
    const { options } = crateOf(targets[0], codebase);
    const tests = targets.flatMap((target) =>
      functionsOf(target, codebase).map((one) => ({
        name: [...crateOf(target, codebase).module, ...graph.qualifiedName(one).split('.')].join('::'),
        // Other macros make a module of cases under the function's name.
        isExact: decoratorNamed(program.declOf(one), /^test$/) !== undefined,
      })),
    );
    const exact = tests.every(({ isExact }) => isExact) && options[0] !== '--tests' ? ['--exact'] : [];
    return [
      'cargo',
      'test',
      ...options,
      ...(tests.length > 0 ? ['--', ...exact, ...tests.map(({ name }) => name)] : []),
    ];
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
        `${anyOf([name.replaceAll('.', '\\')])}::${methods.length > 0 ? `${anyOf(methods)}\\b` : ''}`,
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

const atLines = (targets: Target[]): string[] =>
  targets.map(({ path, only = [] }) => [path, ...only.map(({ line }) => line)].join(':'));

const rspec: Runner = {
  folderFor: (file, codebase) =>
    file.path.endsWith('_spec.rb') ? (folderWith(codebase, file.key, /^(\.rspec|Gemfile)$/) ?? file.repo) : undefined,
  command: (targets, folder, codebase) => [
    ...(folderWith(codebase, `${folder}/`, /^Gemfile$/) ? ['bundle', 'exec'] : []),
    ...['rspec', ...atLines(targets)],
  ],
};

const rails: Runner = {
  folderFor(file, codebase) {
    const folder = beside(['ruby'], /^Gemfile$/)(file, codebase);
    return folder && codebase.files.has(`${folder}/config/application.rb`) ? folder : undefined;
  },
  command: (targets) => ['bin/rails', 'test', ...atLines(targets)],
};

/** A file is run by the first that takes it. */
export const runners = [
  ...scriptRunners,
  django,
  pytest,
  go,
  maven,
  gradle,
  dotnet,
  cargo,
  pest,
  phpunit,
  rspec,
  rails,
];
