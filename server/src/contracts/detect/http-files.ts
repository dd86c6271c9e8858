import { Flag, has, isCallable, type Decl } from '../../facts/facts';
import { httpMethods } from '../addresses';
import type { Detection } from '../detections';
import type { Detector, Scan } from './scan';

// Routes that are files: Next.js, SvelteKit and Nuxt.

const handlerFile = /^(?:src\/)?(?:app|routes)((?:\/.*)?)\/(?:route|\+server)\.[cm]?[jt]sx?$/;
const pageFile = /^(?:src\/)?(?:pages|server)(\/api\/.*?)(?:\.(get|post|put|patch|delete))?\.[cm]?[jt]sx?$/;

export const fileRoutes: Detector = {
  kind: 'http',
  paths: /\/(route|\+server)\.[cm]?[jt]sx?$|\/(pages|server)\/api\//,
  inFile(scan) {
    if (
      !scan.workspace.dependsOn(scan.service, /"(next|nuxt|@sveltejs\/kit)"/) &&
      !/from ['"]next\b/.test(scan.textOf())
    )
      return [];
    const relative = scan.key
      .slice(scan.service.length + 1)
      .replace(/^.*?\/(?=(src|app|pages)\/)/, (head) => (/^(src|app|pages|server)\//.test(head) ? head : ''));
    const top = scan.facts.decls[0].children;
    const route = (method: string, path: string, decl: Decl): Detection => {
      const handler = scan.handlerIn(decl.values[0]);
      const located = { ...scan.atDecl(decl), ...(handler === undefined || isCallable(decl.kind) ? {} : { handler }) };
      return { type: 'route', method, path: path.replace(/\/\([^/]*\)|\/index$/g, ''), router: '', ...located };
    };
    const [, folder] = handlerFile.exec(relative) ?? [];
    if (folder !== undefined) {
      const exported = top.filter(
        (decl) => httpMethods.includes(decl.name) && (decl.kind === 'export' || has(decl, Flag.Exported)),
      );
      return exported.map((decl) => route(decl.name, folder, decl));
    }
    const [, path, verb] = pageFile.exec(relative) ?? [];
    const main = top.find((decl) => decl.name === 'default');
    if (!path || !main) return [];
    return (verb ? [verb.toUpperCase()] : methodsChosenIn(scan)).map((method) => route(method, path, main));
  },
};

/** The methods that a handler tells apart, if it turns the others away. Facts keep neither cases nor status codes. */
function methodsChosenIn(scan: Scan): string[] {
  const text = scan.textOf();
  const named = httpMethods.filter((method) => new RegExp(`(case|[=!]==?)\\s*['"]${method}['"]`).test(text));
  return named.length > 0 && /\b405\b|not (allowed|supported)|switch\s*\([\w.]*method\)/i.test(text) ? named : ['ANY'];
}
