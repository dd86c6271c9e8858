import fs from 'node:fs';
import { onTestFinished, vi } from 'vitest';
import type { Engine } from '../../server/src/engine/engine';
import { runTool } from '../../server/src/tools/run-tool';
import { openWorkspace, temporaryFolder, writeFiles, type Files, type WorkspaceOptions } from '../support/workspace';

/** Makes an empty folder the home of Go's and Cargo's downloads, as `go/` and `cargo/`. It is gone after the test. */
export function downloads(files: Files = {}): string {
  const folder = temporaryFolder();
  writeFiles(folder, files);
  vi.stubEnv('GOMODCACHE', `${folder}/go`);
  vi.stubEnv('CARGO_HOME', `${folder}/cargo`);
  onTestFinished(() => {
    vi.unstubAllEnvs();
    fs.rmSync(folder, { recursive: true, force: true });
  });
  return folder;
}

/** A workspace that closes after the test. Names that start with `~/` are written among the downloads. */
export async function open(files: Files, options?: WorkspaceOptions) {
  const part = (all: Files, isDownload: boolean): Files =>
    Object.fromEntries(
      Object.entries(all).flatMap(([name, text]) =>
        name.startsWith('~/') === isDownload ? [[name.replace('~/', ''), text]] : [],
      ),
    );
  const shared = downloads(part(files, true));
  const workspace = await openWorkspace(part(files, false), options);
  onTestFinished(() => workspace.close());
  /** Changes the disk behind the engine's back. */
  const put = (changes: Files): void => {
    writeFiles(shared, part(changes, true));
    writeFiles(workspace.folder, part(changes, false));
  };
  const ask = (tool: string, input: object) => runTool(workspace.engine, tool, input);
  return {
    workspace,
    put,
    ask,
    /** What the calls of a name lead to in the workspace: a qualified name, or `?` for an unproved site. */
    targetsOf: (name: string) => targetsOf(workspace.engine, name),
    source: async (symbol: string) => (await ask('get_symbol_source', { symbols: [symbol] })).text,
    /** Each use as `path:line`, with `?` after a possible one. */
    usages: async (symbol: string) =>
      ((await ask('find_usages', { symbol })).data.usages as { path: string; line: number; confidence: string }[])
        .map(({ path, line, confidence }) => `${path}:${line}${confidence === 'possible' ? '?' : ''}`)
        .sort(),
  };
}

function targetsOf({ graph }: Engine, name: string): string[] {
  return graph
    .files()
    .flatMap((file) => graph.edgesIn(file))
    .filter((edge) => edge.name === name && edge.kind === 'calls' && edge.external === undefined)
    .map(({ to }) => (to < 0 ? '?' : graph.qualifiedName(to)));
}

/** An installed npm package with one declaration file. */
export const npmPackage = (folder: string, declarations: string, version = '1.0.0'): Files => ({
  [`${folder}/package.json`]: JSON.stringify({ name: folder.replace(/.*node_modules\//, ''), version }),
  [`${folder}/index.d.ts`]: declarations,
});
