// The test runners: which files are each one's, where it is run, and how it is told which tests to run.
import { decoratorNamed } from '../../facts/facts';
import type { SourceFile } from '../../graph/model';
import { folderOf } from '../../languages/kit/paths';
import type { Codebase } from '../../resolve/codebase';
import { classRunners } from './class-runners';
import { anyOf, beside, filesAbove, folderWith, functionsOf, textOf, type Runner, type Target } from './runner';
import { scriptRunners } from './script-runners';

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

/** The toolchain sets these tags itself, and `-tags windows` on Linux would compile the files of both. */
const platformTag =
  /^(aix|android|darwin|dragonfly|\w+bsd|illumos|ios|js|linux|plan9|solaris|unix|wasip1|windows|386|amd64|arm|arm64|loong64|mips\w*|ppc64\w*|riscv64|s390x|wasm|cgo|gc|gccgo|race|ignore|go1\.\d+)$/;

/** The tags that a file's build constraint asks for, in the first of its alternatives. */
function tagsOf({ file }: Target, codebase: Codebase): string[] {
  const constraint = /^\/\/go:build (.*)/m.exec(textOf(codebase, file.key))?.[1] ?? '';
  const [first] = constraint.replace(/!\([^)]*\)|![\w.]+/g, '').split('||');
  return (first.match(/[\w.]+/g) ?? []).filter((tag) => !platformTag.test(tag));
}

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
    const tags = targets.flatMap((target) => tagsOf(target, codebase));
    const tagged = tags.length > 0 ? ['-tags', [...new Set(tags)].join(',')] : [];
    return ['go', 'test', `.${folderOf(targets[0].file.key).slice(folder.length)}`, ...tagged, ...filter];
  },
};

/** The options that select the crate of a file, and the path of its module in that crate. */
function crateOf({ file, path }: Target, codebase: Codebase): { options: string[]; module: string[] } {
  const steps = path.replace(/(\/(mod|lib|main))?\.rs$/, '').split('/');
  const folder = file.key.slice(0, -path.length);
  const has = (root: string): boolean => codebase.files.has(folder + root);
  const manifest = textOf(codebase, `${folder}Cargo.toml`);
  // Where the manifest lays out the test crates itself, all are searched.
  if (steps[0] !== 'src' && manifest.includes(`"${path}"`)) return { options: ['--tests'], module: [] };
  if (steps[0] === 'tests' && /^autotests\s*=\s*false/m.test(manifest))
    return { options: ['--tests'], module: steps.slice(1).slice(-1) };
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
export const runners = [...scriptRunners, django, pytest, go, cargo, ...classRunners, rspec, rails];
