/** Each program uses all its code in some way that no plain call shows, except for what is named `dead`. */
import { describe, expect, test } from 'vitest';
import { app, unusedIn } from './support';

type Program = Record<string, string>;

function keepsAllButDead(base: Program, programs: Record<string, Program>): void {
  test.each(Object.entries(programs))('%s', async (_, files) => {
    const { unused, testOnly } = await unusedIn(app({ ...base, ...files }));
    expect([...unused, ...testOnly]).toEqual([expect.stringMatching(/dead/i)]);
  });
}

describe('TypeScript', () => {
  const main = (code: string): Program => ({ 'src/index.ts': `${code}\nfunction deadCode() {}\nexport {};\n` });
  const tools = { 'src/tools.ts': 'export function sharpen() {}\n' };
  const store =
    'class Store {\n  warmUp() {}\n  lookUp() {}\n}\nfunction open() {\n  const store = new Store();\n  store.warmUp();\n  return store;\n}\n';
  keepsAllButDead(
    { 'package.json': '{ "private": true }' },
    {
      'a namespace that is indexed': { ...tools, ...main("import * as all from './tools';\nall[process.argv[2]]();") },
      'a namespace that a barrel names': {
        ...tools,
        'src/kit.ts': "export * as all from './tools';\n",
        ...main("import { all } from './kit';\nconsole.log(Object.values(all));"),
      },
      'a dynamic import': { ...tools, ...main("void import('./tools').then(console.log);") },
      'a computed import': {
        'src/locales/welsh.ts': 'export const greeting = 1;\n',
        ...main('void import(`./locales/${process.argv[2]}.ts`);'),
      },
      'a thread started by its path': { ...tools, ...main("new Worker(new URL('./tools.ts', import.meta.url));") },
      "a page's script": { ...tools, ...main(''), 'index.html': '<script type="module" src="/src/tools.ts"></script>' },
      'an import that is not resolved': { ...tools, ...main("import { sharpen } from '~x/tools';\nsharpen();") },
      'a type of a whole module': { ...tools, ...main("let all: typeof import('./tools');\nconsole.log(all);") },
      'a file that only starts others': { ...main(''), 'src/boot.ts': "import './index';\n" },
      'a value that does something': main("import { serve } from 'lib';\nconst server = serve();"),
      'a tagged template': main("import { injectGlobal } from 'lib';\nconst styles = injectGlobal`a {}`;"),
      'a static block': main('class Registered {\n  static {\n    console.log(1);\n  }\n}'),
      'an interface that merges': main(
        'interface Options { a: 1 }\ninterface Options { b: 1 }\nconsole.log({} as Options);',
      ),
      'a method of an argument': main(`import { use } from 'lib';\n${store}use({ cache: open() });`),
      'a method of a value with an outside type': main(
        `import type { Cache } from 'lib';\n${store}const cache: Cache = open();\nconsole.log(cache.size);`,
      ),
      'a method of a value that is assigned outside': main(`import lib from 'lib';\n${store}lib.cache = open();`),
      'a method of a result with an outside type': main(
        `import type { Cache } from 'lib';\n${store}function cache(): Cache {\n  return open();\n}\ncache();`,
      ),
      'a method of what a callback returns': main(`import { use } from 'lib';\n${store}use(() => open());`),
      'a method of a value that a wrapper hands over': main(
        `import { use } from 'lib';\n${store}function install(cache: unknown) {\n  use(cache);\n}\ninstall(open());`,
      ),
      'a method of what a framework file exports': {
        ...main(''),
        'src/store.ts': `${store}export { open };\n`,
        'next.config.ts': "import { open } from './src/store';\nexport default { cache: open() };\n",
      },
      "Nuxt's automatic imports": {
        ...main(''),
        'nuxt.config.ts': 'export default defineNuxtConfig({});\n',
        'composables/use-counting.ts': 'export default function () {}\n',
        'app.vue': '<script setup>\nuseCounting();\n</script>\n<template><BaseFancyButton /></template>\n',
        'components/base/FancyButton.vue': '<template><button /></template>\n',
      },
    },
  );
});

describe('Go', () => {
  const main = (imports: string, code: string, body: string): Program => ({
    'main.go': `package main\n\nimport "${imports}"\n\n${code}\n\nfunc main() {\n\t${body}\n}\n\nfunc deadCode() {}\n`,
  });
  const jar =
    'type jar struct{}\n\nfunc (j *jar) Warm() {}\nfunc (j *jar) Cool() {}\nfunc (j *jar) Cookies() {}\n\n' +
    'func open() *jar {\n\tj := &jar{}\n\tj.Warm()\n\tj.Cool()\n\treturn j\n}\n';
  const lib = 'example.org/lib';
  keepsAllButDead(
    { 'go.mod': 'module example.org/app\n' },
    {
      'a method of an argument': main(lib, jar, 'lib.Use(open())'),
      'a method of a field': main(lib, jar, '_ = lib.Client{Jar: open()}'),
      'a method of a value that is assigned outside': main(lib, jar, 'lib.Default.Jar = open()'),
      'a method that an assertion needs': main(lib, `${jar}var _ lib.Jar = (*jar)(nil)`, 'open().Warm()'),
      'a method of a result with an outside type': main(lib, `${jar}func get() lib.Jar { return open() }`, 'get()'),
      'a method of an argument with an outside type': main(lib, `${jar}func put(j lib.Jar) {}`, 'put(open())'),
      'a method of a field with an outside type': main(lib, `${jar}type box struct{ j lib.Jar }`, '_ = box{j: open()}'),
      'a method of an element with an outside type': main(lib, jar, '_ = []lib.Jar{open()}'),
      'a method of a value that is sent': main(lib, jar, 'lib.Jars <- open()'),
      'a method of an embedded type': main(lib, `${jar}type box struct{ *jar }`, 'lib.Use(box{open()})'),
      'a method that an own interface embeds': main(
        lib,
        `${jar}type holder interface{ lib.Jar }`,
        'var h holder = open()\n\t_ = h',
      ),
      'a method that a template calls': {
        ...main('fmt', jar, 'open().Warm()\n\tfmt.Print()'),
        'a.tmpl': '{{ .Cookies }}',
      },
      'a function for each system': {
        ...main('fmt', '', 'fmt.Print(home())'),
        'home_linux.go': 'package main\n\nfunc home() int { return 1 }\n',
        'home_windows.go': 'package main\n\nfunc home() int { return drive }\n\nconst drive = 2\n',
      },
      'a constant that numbers others': main('fmt', 'const (\n\tnone = iota\n\tsome\n)', 'fmt.Print(some)'),
      'a constant whose value the next repeats': main('fmt', 'const (\n\tnone = 1\n\tsome\n)', 'fmt.Print(some)'),
      'a function for C': main('fmt', '//export Greet\nfunc Greet() {}', 'fmt.Print()'),
    },
  );
});

describe('Python', () => {
  const main = (code: string): Program => ({ 'run.py': `${code}\n\ndef dead_code():\n    pass\n\nprint(1)\n` });
  const tools = { 'shop/__init__.py': '', 'shop/tools.py': 'def sharpen(request):\n    pass\n' };
  keepsAllButDead(
    { 'manage.py': 'print(1)\n' },
    {
      'a dotted path in settings': { ...tools, ...main(''), 'shop/settings.py': "HOOKS = ['shop.tools.sharpen']\n" },
      'an attribute by a computed name': { ...tools, ...main('from shop import tools\ngetattr(tools, input())()') },
      'an entry in a process file': { ...tools, ...main(''), Procfile: 'web: gunicorn shop.tools:sharpen\n' },
      'a decorated function': main('from lib import task\n\n@task\ndef sweep():\n    pass'),
      'a method of an outside base': main('import lib\n\nclass Boats(lib.View):\n    def get_queryset(self): ...'),
      'a mixin beside an outside base': main(
        'import lib\n\nclass Owned:\n    def get_queryset(self): ...\n\nclass Boats(Owned, lib.View): ...',
      ),
      'a method by a built name': main(
        "class Shell:\n    def cmd_quit(self): ...\n\ndef go(shell):\n    getattr(shell, 'cmd_' + input())()\n\ngo(Shell())",
      ),
      'a command by its folder': { ...main(''), 'shop/management/commands/sweep.py': 'class Command: ...\n' },
      'a module by the name that a library looks for': {
        ...main(''),
        ...tools,
        'shop/tools.py': 'def sharpen(): ...\n',
        'shop/settings.py': "from shop.tools import sharpen\nINSTALLED_APPS = ['shop']\nsharpen()\n",
        'shop/search_indexes.py': 'import lib\n\nclass BoatIndex(lib.Index): ...\n',
      },
      'a constant that a library reads from a module': {
        ...main("import lib\nlib.app.config.from_object('shop.defaults')"),
        'shop/__init__.py': '',
        'shop/defaults.py': 'MAX_SIZE = 1\n',
      },
    },
  );
});

describe('Java', () => {
  const main = (code: string, body = ''): Program => ({
    'src/main/java/shop/Main.java': `package shop;\n\npublic class Main {\n  public static void main(String[] args) { ${body} }\n  private void deadCode() {}\n}\n${code}\n`,
  });
  keepsAllButDead(
    { 'pom.xml': '<project><artifactId>shop</artifactId></project>' },
    {
      'a scheduled method': main('@Service class Sweeper {\n  @Scheduled void sweep() {}\n}'),
      'a class in XML': { ...main('class Pool {\n  void warmUp() {}\n}'), 'beans.xml': '<bean class="shop.Pool"/>' },
      'a getter': main('class Boat {\n  public int getSize() { return 1; }\n}', 'new Boat();'),
      'a method reference': main('class Boat {\n  static void sail() {}\n}', 'Runnable r = Boat::sail;'),
      'a method in an expression': main(
        '@Service class Guard {\n  public boolean mayEdit() { return true; }\n}\n' +
          '@RestController class Boats {\n  @PreAuthorize("@guard.mayEdit()") void edit() {}\n}',
      ),
    },
  );
});

describe('PHP', () => {
  const main = (code: string): Program => ({ 'index.php': `<?php\n${code}\nfunction dead_code() {}\n` });
  keepsAllButDead(
    { 'composer.json': '{ "type": "project" }' },
    {
      'a callable in an array': main("class Boat {\n  function sail() {}\n}\narray_map([new Boat(), 'sail'], []);"),
      'a function in a string': main("function tidy_up() {}\nregister_shutdown_function('tidy_up');"),
      'a method by a variable': main('class Boat {\n  function sail() {}\n}\n$b = new Boat();\n$b->$argv();'),
      'a class by a built name': main("class CsvExport {}\n$name = $argv[1] . 'Export';\nnew $name();"),
      'a function by a built name in a namespace': main(
        "namespace Schema;\nfunction step_1() {}\ncall_user_func('\\Schema\\step_' . $argv[1]);",
      ),
      'a class by a built namespace': {
        ...main("$name = 'App\\\\Exports\\\\' . $argv[1];\nnew $name();"),
        'src/Exports/Sheet.php': '<?php\nnamespace App\\Exports;\nclass Sheet {}\n',
      },
    },
  );
});
