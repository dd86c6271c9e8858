import { httpMethods, joinPaths, parseAddress } from '../addresses';
import { siteAt } from '../model';
import type { Spec } from './spec';
import { fieldsAt, itemsAt, textAt, type Tree } from './tree';

export function readOpenApi(spec: Spec, key: string, tree: Tree): void {
  const server = parseAddress(textAt(itemsAt(tree, 'servers')[0], 'url') ?? '');
  const base = textAt(tree, 'basePath') ?? joinPaths(...(server?.segments ?? []));
  for (const [path, item] of fieldsAt(tree, 'paths')) {
    for (const [name, { line }] of fieldsAt(item)) {
      const method = name.toUpperCase();
      if (!httpMethods.includes(method)) continue;
      spec.detections.push({
        type: 'route',
        method,
        path: joinPaths(base, path),
        router: '',
        origin: 'spec',
        site: siteAt(key, line),
      });
    }
  }
}
