/** The workspace's uses of a symbol of an installed dependency. */
import type { Decl, Expr, FileFacts } from '../facts/facts';
import { EdgeColumn, edgeWidth, unprovedTarget } from '../graph/edge-rows';
import type { Graph } from '../graph/graph';
import type { Confidence, Edge, SourceFile } from '../graph/model';
import { languageNamed } from '../languages';
import type { Resolution } from '../languages/kit/types';
import {
  askEach,
  filesMentioning,
  filesWithLibraries,
  identityOf,
  installedDecls,
  libraryEvaluator,
} from '../lookup/installed-sites';
import type { LibrarySymbol } from '../lookup/library-symbols';
import { cached } from '../protocol/cached';
import type { Codebase } from '../resolve/codebase';
import type { Evaluator } from '../resolve/evaluator';
import { kindOfUse, resolveSite } from '../resolve/sites';

/** The graph holds no edges to libraries, so these are resolved for the question. `to` is -1 in each. */
export async function usesOfLibrarySymbol(codebase: Codebase, { decls, moniker }: LibrarySymbol): Promise<Edge[]> {
  const { graph, program } = codebase;
  const ev = libraryEvaluator(codebase);
  const [{ name }] = decls;
  const identities = new Set(decls.map(identityOf));
  const isWanted = (found: Resolution | undefined): boolean =>
    installedDecls(ev, found).some((decl) => identities.has(identityOf(decl)));
  const isInLibrary = (path: string): boolean => {
    const { module } = moniker.library;
    return module !== '' && path.replace(/#.*/, '/').concat('/').startsWith(`${module}/`);
  };
  const files = filesWithLibraries(codebase, ev).filter(
    ({ language }) => languageNamed(language).ecosystem?.name === moniker.ecosystem,
  );

  // An import may give it another name, which other files may import in turn.
  const names = new Set([name]);
  const importers = decls.some(isImportable) ? files.filter(hasExternalEdge(graph, isInLibrary)) : [];
  const renamings = (facts: FileFacts): string[] =>
    facts.decls.flatMap((decl) => {
      const isOther = (decl.kind === 'import' || decl.kind === 'export') && !names.has(decl.name);
      return isOther && mayRename(decl, names) && isWanted(ev.importedBy(decl)) ? decl.name : [];
    });
  let mentioning: SourceFile[] = [];
  for (let known = 0; known < names.size;) {
    known = names.size;
    mentioning = await filesMentioning(codebase, files, names);
    for (const other of await askEach(codebase, ev, [...new Set([...mentioning, ...importers])], renamings))
      if (other !== 'default') names.add(other);
  }

  const confidenceOf = (site: Expr): Confidence | undefined => {
    const { value: found, confidence } = ev.queries.withConfidence(() => ev.resolve(site));
    if (isWanted(found)) return found?.others ? 'inferred' : confidence;
    if (found?.others?.some(isWanted)) return 'possible';
    return site.name === name && mayMean(ev, site, found, isInLibrary) ? 'possible' : undefined;
  };
  return askEach(codebase, ev, mentioning, (facts, file) =>
    facts.exprs.flatMap((site): Edge[] => {
      const confidence = site.use !== 'none' && names.has(site.name) ? confidenceOf(site) : undefined;
      if (!confidence) return [];
      const { line, at, name, use } = site;
      const from = program.symbolAround(site.owner);
      return [
        {
          kind: kindOfUse[use],
          from,
          to: -1,
          name,
          file,
          line,
          at,
          confidence,
          writes: use === 'write',
          direct: false,
        },
      ];
    }),
  );
}

const isImportable = ({ parent }: Decl): boolean => parent?.kind !== 'class' && parent?.kind !== 'extension';

/** Spares loading what every other import of the file leads to. */
function mayRename({ values }: Decl, names: Set<string>): boolean {
  const value = values.at(0);
  return value !== undefined && (names.has(value.name) || value.name === 'default' || value.kind === 'module');
}

/** Whether a site that resolves to no declaration may still be the library's, as a member that a macro makes is. */
function mayMean(
  ev: Evaluator,
  site: Expr,
  found: Resolution | undefined,
  isInLibrary: (path: string) => boolean,
): boolean {
  if (found?.members.length && !found.others) return false;
  // A test runner or a bundler may make a library's function global.
  const path = found?.type?.is === 'external' ? found.type.path : '';
  return path === `#${site.name}` || isInLibrary(path) || resolveSite(ev, site).isUnproved;
}

function hasExternalEdge(graph: Graph, isWanted: (path: string) => boolean): (file: SourceFile) => boolean {
  const verdicts = new Map<number, boolean>();
  return ({ edges }) => {
    for (let offset = EdgeColumn.To; offset < edges.length; offset += edgeWidth) {
      const to = edges[offset];
      if (to < unprovedTarget && cached(verdicts, to, () => isWanted(graph.strings.text(-2 - to)))) return true;
    }
    return false;
  };
}
