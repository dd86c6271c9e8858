// For each kind of project: where its functions start, how to break one, and which tests pass. None of it uses Clew.
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import ts from 'typescript';

const firstStatements = `
import ast, json, sys
print(json.dumps([
    {"file": file, "line": min(one.lineno for one in [body[0], *getattr(body[0], "decorator_list", [])])}
    for file in sys.argv[1:]
    for node in ast.walk(ast.parse(open(file, encoding="utf8").read()))
    if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef))
    for body in [node.body[1:] if ast.get_docstring(node) else node.body]
    if body and body[0].lineno > node.lineno and ast.unparse(body[0]) != "..."
]))`;

const pytest = {
  failure: 'raise SystemError("broken")',
  isSource: (file) => file.endsWith('.py') && !/(^|\/)tests?\//.test(file),
  functionsIn: (cwd, files) => JSON.parse(execFileSync('python3', ['-c', firstStatements, ...files], { cwd })),
  passing(cwd) {
    const flags = '-q -rpfE --tb=no --assert=plain -p no:cacheprovider --continue-on-collection-errors'.split(' ');
    const { stdout } = spawnSync('python3', ['-m', 'pytest', ...flags], {
      cwd,
      env: {
        ...process.env,
        PYTHONPATH: [path.join(cwd, 'src'), process.env.PYTHONPATH ?? []].flat().join(path.delimiter),
        // Python judges its cached bytecode by a file's size and second, which two quick rewrites can share.
        PYTHONDONTWRITEBYTECODE: '1',
        PYTEST_DISABLE_PLUGIN_AUTOLOAD: '1',
      },
      encoding: 'utf8',
      maxBuffer: 2 ** 30,
      timeout: 300_000,
    });
    const named = (outcome) =>
      [...stdout.matchAll(new RegExp(`^(?:${outcome}) (\\S+?)::([\\w:]+)`, 'gm'))].map(
        ([, file, name]) => `${file}::${name.replaceAll('::', '.')}`,
      );
    const failed = new Set(named('FAILED|ERROR'));
    return [...new Set(named('PASSED'))].filter((test) => !failed.has(test));
  },
};

const linesOf = (root, file) => fs.readFileSync(path.join(root, file), 'utf8').split('\n');

const go = {
  failure: 'panic("broken")',
  isSource: (file) => file.endsWith('.go') && !file.endsWith('_test.go'),
  functionsIn: (root, files) =>
    files.flatMap((file) =>
      linesOf(root, file).flatMap((text, i) => (/^func .*\{$/.test(text) ? [{ file, line: i + 2 }] : [])),
    ),
  // A panic ends the whole test program, so each test gets a process of its own.
  passing(root, files) {
    const program = path.join(root, '../package.test');
    const testFiles = files.filter((file) => file.endsWith('_test.go'));
    return [...new Set(testFiles.map(path.dirname))].flatMap((folder) => {
      const options = { cwd: path.join(root, folder), encoding: 'utf8' };
      execFileSync('go', ['test', '-c', '-vet=off', '-ldflags=-s -w', '-o', program], options);
      const passes = (name) =>
        spawnSync(program, ['-test.v', '-test.timeout=20s', `-test.run=^${name}$`], options).stdout.includes(
          `--- PASS: ${name} `,
        );
      return testFiles
        .filter((file) => path.dirname(file) === folder)
        .flatMap((file) =>
          linesOf(root, file)
            .flatMap((text) => /^func ((?:Test|Example|Fuzz)\w*)\(/.exec(text)?.[1] ?? [])
            .filter(passes)
            .map((name) => `${file}::${name}`),
        );
    });
  },
};

const mocha = {
  failure: 'throw new Error("broken");',
  isSource: (file) => /\.[cm]?js$/.test(file) && !/(^|\/)tests?\//.test(file),
  functionsIn: (root, files) =>
    files.flatMap((file) => {
      const source = ts.createSourceFile(file, linesOf(root, file).join('\n'), ts.ScriptTarget.Latest);
      const lineOf = (node) => source.getLineAndCharacterOfPosition(node.getStart(source)).line + 1;
      const found = [];
      (function visit(node) {
        const first = ts.isFunctionLike(node) && node.body?.statements?.[0];
        if (first && lineOf(first) > lineOf(node.body)) found.push({ file, line: lineOf(first) });
        ts.forEachChild(node, visit);
      })(source);
      return found;
    }),
  // The package's test script must be one command that runs Mocha.
  passing(cwd) {
    const report = path.join(cwd, '../report.json');
    fs.rmSync(report, { force: true });
    const flags = ['--exit', '--reporter', 'json', '--reporter-option', `output=${report}`];
    const { scripts } = JSON.parse(fs.readFileSync(path.join(cwd, 'package.json'), 'utf8'));
    const script = scripts.test.replace(/--reporter \S+|--bail/g, '');
    const { error } = spawnSync('sh', ['-c', `exec ${script} "$@"`, 'sh', ...flags], {
      cwd,
      env: { ...process.env, PATH: [path.join(cwd, '../node_modules/.bin'), process.env.PATH].join(path.delimiter) },
      stdio: 'ignore',
      timeout: 300_000,
    });
    if (error) throw error;
    // An error while the tests load leaves no report.
    const { passes } = fs.existsSync(report) ? JSON.parse(fs.readFileSync(report, 'utf8')) : { passes: [] };
    return [...new Set(passes.map((test) => `${path.relative(cwd, test.file)}::${test.title}\n${test.fullTitle}`))];
  },
};

export const suites = { pytest, go, mocha };
