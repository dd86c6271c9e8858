import picomatch from 'picomatch';
import { childrenNamed } from '../facts/facts';
import type { Evaluation } from '../languages/kit/evaluation';
import { folderOf, isInside, joinKey, nearestFile } from '../languages/kit/paths';
import { pascalCase } from '../languages/typescript/template-code';
import type { Framework } from './kit/framework';
import { objectBehind } from './kit/options';
import { providedComponents } from './kit/provided-components';
import { providedNames } from './kit/provided-names';
import { unlessOwn } from './vue';

const configNames = [
  'vite.config.ts',
  'vite.config.js',
  'vite.config.mts',
  'vite.config.mjs',
  'vue.config.js',
  'webpack.config.js',
];

/** The `dirs` that the configuration above a file gives to a plugin, relative to `root`. */
function foldersFor(plugin: string, key: string, { project }: Evaluation): { root: string; dirs: string[] } {
  const config =
    nearestFile(project, folderOf(key), configNames) ?? nearestFile(project, folderOf(key), ['package.json']) ?? '';
  return project.cached(`${plugin} folders in ${config}`, () => {
    const facts = project.readText(config)?.includes(plugin) ? project.facts(config) : undefined;
    const isPlugin = (name = ''): boolean =>
      facts !== undefined &&
      childrenNamed(facts.decls[0], name).some(({ values: [value] }) =>
        (value?.target ?? value)?.name.startsWith(plugin),
      );
    const options = objectBehind(
      facts?.exprs.find(({ kind, target }) => kind === 'call' && isPlugin(target?.name))?.args.at(0),
    );
    const list = options && childrenNamed(options, 'dirs').at(0)?.values.at(0);
    const dirs = [list, ...(list?.args ?? [])].flatMap((one) =>
      one?.kind === 'string' && one.name ? joinKey(one.name) : [],
    );
    return { root: folderOf(config), dirs };
  });
}

const isAmong = (key: string, root: string, patterns: string[]): boolean =>
  patterns.length > 0 && picomatch.isMatch(key.slice(root.length + 1), patterns);

const autoImports = providedNames((key, user, ev) => {
  const { root, dirs } = foldersFor('unplugin-auto-import', user, ev);
  return (
    isInside(key, root) &&
    isAmong(
      key,
      root,
      dirs.flatMap((dir) => [dir, `${dir}/*`]),
    )
  );
});

const components = providedComponents({
  id: 'unplugin',
  tagsOf(key, ev) {
    const { root, dirs } = foldersFor('unplugin-vue-components', key, ev);
    const isScanned = isAmong(
      key,
      root,
      (dirs.length > 0 ? dirs : ['src/components']).map((dir) => `${dir}/**`),
    );
    return isScanned ? [pascalCase(/([^/]+?)(\/index)?\.vue$/.exec(key)?.[1] ?? '')] : [];
  },
  offers: () => true,
});

export const unplugin: Framework = {
  name: 'unplugin',
  languages: ['typescript'],
  requires: /^unplugin-(auto-import|vue-components)$/,
  providers: [components, autoImports].map(unlessOwn),
};
