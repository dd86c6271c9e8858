import { Flag, has, isCallable } from '../../facts/facts';
import { httpMethods } from '../addresses';
import type { Detection } from '../detections';
import type { Detector, Scan } from './scan';

// Routes that are files.

const script = String.raw`\.[cm]?[jt]sx?$`;

interface FileConvention {
  /** What a manifest names. */
  framework: RegExp;
  /** Matches the path below the service, with the route's path as the first group. */
  file: RegExp;
  /** The exports that answer requests, each with its methods. */
  handlers(name: string, scan: Scan): string[];
}

const byVerb = (name: string): string[] =>
  httpMethods.includes(name) ? [name] : /^(ALL|fallback)$/.test(name) ? ['ANY'] : [];
const byDefault = (name: string, scan: Scan): string[] => {
  const verb = /\.(get|post|put|patch|delete|head|options)\.\w+$/.exec(scan.key)?.[1];
  return name !== 'default' ? [] : verb ? [verb.toUpperCase()] : methodsChosenIn(scan);
};

const conventions: FileConvention[] = [
  { framework: /"next"/, file: new RegExp(`^(?:src/)?app((?:/.*)?)/route${script}`), handlers: byVerb },
  { framework: /"next"/, file: new RegExp(`^(?:src/)?pages(/api/.*?)${script}`), handlers: byDefault },
  {
    framework: /"(nuxt|nitropack)"/,
    file: new RegExp(
      `^(?:src/)?server(?:/routes|(?=/api/))(/.*?)(?:\\.(?:get|post|put|patch|delete|head|options))?${script}`,
    ),
    handlers: byDefault,
  },
  { framework: /"@sveltejs\/kit"/, file: new RegExp(`^src/routes((?:/.*)?)/\\+server${script}`), handlers: byVerb },
  {
    framework: /"@sveltejs\/kit"/,
    file: new RegExp(`^src/routes((?:/.*)?)/\\+page\\.server${script}`),
    handlers: (name) => (name === 'actions' ? ['POST'] : []),
  },
  { framework: /"astro"/, file: new RegExp(`^src/pages(/.*?)${script}`), handlers: byVerb },
];

export const fileRoutes: Detector = {
  kind: 'http',
  paths:
    /\/(route|\+server|\+page\.server)\.[cm]?[jt]sx?$|\/(pages|server)\/api\/|\/server\/routes\/|\/src\/pages\/.*\.[jt]s$/,
  inFile(scan) {
    const relative = scan.key
      .slice(scan.service.length + 1)
      .replace(/^.*?\/(?=(src|app|pages)\/)/, (head) => (/^(src|app|pages|server)\//.test(head) ? head : ''));
    const isUsed = (framework: RegExp): boolean =>
      scan.workspace.dependsOn(scan.service, framework) ||
      (framework.test('"next"') && /from ['"]next\b/.test(scan.textOf()));
    return conventions.flatMap(({ framework, file, handlers }) => {
      const written = file.exec(relative)?.[1];
      if (written === undefined || !isUsed(framework)) return [];
      // Groups and slots are no part of a path, a matcher is none of a parameter, and `[[name]]` is optional.
      const path = written
        .replace(/\/(\([^/]*\)|@[^/]*)(?=\/|$)|\/index$|=\w+(?=\])/g, '')
        .replace(/\[\[(\w+)\]\]/g, '{$1?}');
      const paths = /\[\[\.\.\./.test(path) ? [path, path.replace(/\/[^/]*$/, '')] : [path];
      const exported = scan.facts.decls[0].children.filter(
        (decl) => decl.kind === 'export' || decl.name === 'default' || has(decl, Flag.Exported),
      );
      return exported.flatMap((decl) => {
        const methods = handlers(decl.name, scan);
        const handler = methods.length === 0 || isCallable(decl.kind) ? undefined : scan.handlerIn(decl.values[0]);
        const located =
          methods.length === 0 ? undefined : { ...scan.atDecl(decl), ...(handler !== undefined && { handler }) };
        return located
          ? methods.flatMap((method) =>
              paths.map((one): Detection => ({ type: 'route', method, path: one, router: '', ...located })),
            )
          : [];
      });
    });
  },
};

/** The methods that a handler tells apart, if it turns the others away. Facts keep neither cases nor status codes. */
function methodsChosenIn(scan: Scan): string[] {
  const text = scan.textOf();
  const named = httpMethods.filter((method) => new RegExp(`(case|[=!]==?)\\s*['"]${method}['"]`).test(text));
  return named.length > 0 && /\b405\b|not (allowed|supported)|switch\s*\([\w.]*method\)/i.test(text) ? named : ['ANY'];
}
