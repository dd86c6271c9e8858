import { phoenixRoutesIn } from '../../frameworks/phoenix/routes';
import { adopts, clausesOf, moduleName, moduleNamed } from '../../languages/elixir/modules';
import type { Detection } from '../detections';
import type { Detector } from './scan';

/** Phoenix's and Plug's routers. */
export const phoenixRoutes: Detector = {
  kind: 'http',
  languages: ['elixir'],
  prefilter: /\buse[ (](Phoenix\.Router|Plug\.Router|[\w.]{1,200}, :router)\b/,
  inFile(scan) {
    const ev = scan.values.evaluation;
    const routerNamed = (name: string): string => `phoenix:${scan.service}:${name};`;
    return phoenixRoutesIn(scan.facts).flatMap(({ call, router, method, path, plug, actions }): Detection[] => {
      if (path === undefined) return [];
      const module = plug && moduleNamed(plug.name, scan.facts, ev);
      const parent = routerNamed(moduleName(router));
      const isForward = method === 'FORWARD';
      if (module) scan.values.reads.files.add(module.file.path);
      if (isForward && module && adopts(module, /^(Phoenix|Plug)\.Router$/, ev))
        return [{ type: 'mount', child: routerNamed(plug.name), parent, prefix: path }];
      const handler = module && actions.flatMap((action) => clausesOf(module, action, ev)).at(0);
      return (isForward ? [path, `${path}/*`] : [path]).map((one) => ({
        type: 'route',
        method: isForward ? 'ANY' : method,
        path: one,
        router: parent,
        name: plug && `${plug.name.replace(/^.*\.|Controller$/g, '').toLowerCase()}#${actions[0]}`,
        ...scan.at(call),
        handler: handler && scan.symbolAround(handler),
      }));
    });
  },
};
