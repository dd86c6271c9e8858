import { childrenNamed, componentOf, type Decl, type Expr } from '../facts/facts';
import type { Evaluation } from '../languages/kit/evaluation';
import { baseNameOf, folderOf, isInside, nearest, nearestFile } from '../languages/kit/paths';
import { pascalCase } from '../languages/typescript/template-code';
import { callsNamed } from './kit/calls';
import type { Framework, Provider } from './kit/framework';
import { defaultExportOf } from './kit/lazy-components';
import { listProperties, objectBehind, optionObject } from './kit/options';
import { providedComponents } from './kit/provided-components';
import { providedNames } from './kit/provided-names';
import { globalProperty, registerProperty, unlessOwn } from './vue';

const configs = ['nuxt.config.ts', 'nuxt.config.js'];

const isOnServer = (key: string): boolean => key.includes('/server/');

/** Whether a file is part of the application that has a folder. A layer is part of the one around it. */
const isOfApplication = (folder: string, user: string): boolean =>
  isInside(user, folder.replace(/(\/layers\/[^/]+)?(\/(app|src))?$/, ''));

/** Only the top level of the application's folders is scanned, and the server's folder at any depth. */
function offers(key: string, user: string): boolean {
  const own = isOnServer(user) ? /\/server\/utils\// : /\/(composables|utils|stores)\/([^/]+|[^/]+\/index\.\w+)$/;
  const match =
    /\/shared\/(utils|types)\/[^/]+$/.exec(key) ?? (isOnServer(key) === isOnServer(user) ? own.exec(key) : null);
  return match !== null && isOfApplication(key.slice(0, match.index), user);
}

const namedExports = providedNames(offers);

const autoImports: Provider = {
  resolve(site, ev, found) {
    const { kind, name, target, decl, owner } = site;
    if (kind === 'name' ? decl : target?.name !== '#imports') return undefined;
    const named = namedExports.resolve?.({ ...site, kind: 'name' }, ev, found);
    if (named) return named;
    // A default export is named after its file.
    const stems = new Set([name, name.replace(/[A-Z]/g, (first) => `-${first.toLowerCase()}`)]);
    const keys = [...stems].flatMap((stem) =>
      ['ts', 'js'].flatMap((ending) => ev.project.filesNamed(`${stem}.${ending}`)),
    );
    const [key] = nearest(
      keys.filter((one) => offers(one, owner.file.path)),
      owner.file.path,
      String,
    );
    const exported = key ? defaultExportOf(key, ev) : undefined;
    return exported?.members.length ? exported : undefined;
  },
};

const wordsOf = (step: string): string[] => pascalCase(step.replaceAll('.', '-')).split(/(?=[A-Z])/);

/** `base/form/FormField.vue` is `BaseFormField`: the folders come first, without the words that the file repeats. */
function prefixed(folders: string[], file: string): string {
  const own = wordsOf(file);
  const repeats = (from: number): boolean =>
    folders
      .slice(from)
      .flatMap(wordsOf)
      .every((word, i) => word === own[i]);
  const cut = folders.findIndex((_, from) => repeats(from));
  return [...folders.slice(0, cut < 0 ? undefined : cut).flatMap(wordsOf), ...own].join('');
}

const componentsFolder = (key: string): number => key.lastIndexOf('/components/');

function tagsOf(key: string, { project }: Evaluation): string[] {
  const start = componentsFolder(key);
  if (start < 0) return [];
  const steps = key
    .replace(/(\.(client|server|global))*\.vue$/, '')
    .slice(start + '/components/'.length)
    .replace(/^(global|islands|content)\/|\/index$/g, '')
    .split('/');
  const file = steps.pop() ?? '';
  const config = nearestFile(project, folderOf(key), configs);
  const dropsPrefix = config && /\bpathPrefix: *false/.test(project.readText(config) ?? '');
  return [prefixed(steps, file), ...(dropsPrefix ? [prefixed([], file)] : [])].flatMap((tag) => [tag, `Lazy${tag}`]);
}

const components = providedComponents({
  id: 'nuxt',
  tagsOf,
  offers: (key, user) => isOfApplication(key.slice(0, componentsFolder(key)), user),
});

/** The component, or else the file, that a name means in one of the application's folders. */
function namedInFolder(folder: string, { name, owner: { file } }: Expr, ev: Evaluation): Decl | undefined {
  const keys = ['ts', 'js', 'vue']
    .flatMap((ending) => ev.project.filesNamed(`${name}.${ending}`))
    .filter((key) => baseNameOf(folderOf(key)) === folder && !isOnServer(key))
    .filter((key) => isOfApplication(folderOf(folderOf(key)), file.path));
  const closest = nearest(keys, file.path, String);
  const facts = closest.length === 1 ? ev.project.facts(closest[0]) : undefined;
  return facts && (componentOf(facts) ?? facts.decls[0]);
}

/** A page names its middleware and its layout. */
const pages: Provider = {
  *edges(facts, ev) {
    for (const { args } of callsNamed(facts, /^definePageMeta$/)) {
      const meta = objectBehind(args.at(0));
      for (const [option, folder, kind] of [
        ['middleware', 'middleware', 'calls'],
        ['layout', 'layouts', 'renders'],
      ] as const) {
        const value = meta && childrenNamed(meta, option).at(0)?.values.at(0);
        for (const site of value?.kind === 'literal' ? value.args : [value ?? []].flat()) {
          const to = site.kind === 'string' ? namedInFolder(folder, site, ev) : undefined;
          if (to) yield { kind, site, to };
        }
      }
    }
  },
};

/** What a plugin provides as `name` is `$name` in templates and on the application. */
const plugins: Provider = {
  declare(facts) {
    for (const { args } of callsNamed(facts, /^defineNuxtPlugin$/)) {
      const given = objectBehind(args.at(0));
      const provided = optionObject(optionObject(given, 'setup') ?? given, 'provide');
      listProperties(provided);
      for (const member of provided?.children ?? []) registerProperty(`$${member.name}`, member);
    }
  },
  resolve(site, ev) {
    const application = site.name.startsWith('$') && site.target ? ev.typeOf(site.target) : undefined;
    return application?.is === 'external' && application.path.endsWith('useNuxtApp()')
      ? globalProperty(site, ev)
      : undefined;
  },
};

export const nuxt: Framework = {
  name: 'nuxt',
  languages: ['typescript'],
  requires: /^nuxt(3|-edge|-nightly)?$/,
  configs,
  providers: [...[components, autoImports].map(unlessOwn), pages, plugins],
};
