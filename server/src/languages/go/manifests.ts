import type { Project } from '../kit/evaluation';
import { folderOf, joinKey, nearestFile } from '../kit/paths';

/** What a go.mod or go.work says. */
export interface Manifest {
  folder: string;
  /** The module's path; empty in a go.work. */
  path: string;
  /** Versions by module path. */
  requires: Map<string, string>;
  replaces: Map<string, Replacement>;
  /** The folders of a go.work's modules. */
  uses: string[];
}

export type Replacement = { folder: string } | { path: string; version: string };

/** Each directive as its words, with those of a `verb ( ... )` block given their verb. */
function directivesOf(text: string): string[][] {
  const directives: string[][] = [];
  let blockVerb: string[] = [];
  for (const line of text.split('\n')) {
    const tokens = line.replace(/\/\/.*/, '').match(/"[^"]*"|`[^`]*`|[()]|[^\s()]+/g) ?? [];
    const words = tokens.map((token) => token.replace(/^["`]|["`]$/g, ''));
    if (words.at(-1) === '(') blockVerb = words.slice(0, 1);
    else if (words.at(-1) === ')') blockVerb = [];
    else if (words.length > 0) directives.push([...blockVerb, ...words]);
  }
  return directives;
}

export function parseManifest(key: string, text: string): Manifest {
  const folder = folderOf(key);
  const manifest: Manifest = { folder, path: '', requires: new Map(), replaces: new Map(), uses: [] };
  const folderAt = (relative: string): string => joinKey(folder, relative.replaceAll('\\', '/'));
  for (const [verb, subject = '', ...rest] of directivesOf(text)) {
    if (verb === 'module') manifest.path = subject;
    else if (verb === 'require') manifest.requires.set(subject, rest.at(0) ?? '');
    else if (verb === 'use') manifest.uses.push(folderAt(subject));
    else if (verb === 'replace') {
      const [target = '', version = ''] = rest.slice(rest.indexOf('=>') + 1);
      manifest.replaces.set(subject, version === '' ? { folder: folderAt(target) } : { path: target, version });
    }
  }
  return manifest;
}

export function manifestAbove(folder: string, name: string, project: Project): Manifest | undefined {
  const key = nearestFile(project, folder, [name]);
  if (key === undefined) return undefined;
  return project.cached(`go manifest ${key}`, () => parseManifest(key, project.readText(key) ?? ''));
}

export const workspaceManifests = (project: Project): Manifest[] =>
  project.cached('go modules', () => project.manifests('go.mod').map(({ key, text }) => parseManifest(key, text)));
