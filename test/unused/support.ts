import { runTool } from '../../server/src/tools/run-tool';
import { openWorkspace, type Files } from '../support/workspace';

interface Row {
  kind: string;
  name: string;
  path: string;
}

const namesOf = (rows: Row[]): string[] => rows.map(({ kind, name, path }) => (kind === 'file' ? path : name)).sort();

/** Files go by their path, and all else by its name. */
export async function unusedIn(files: Files, input: object = {}) {
  const workspace = await openWorkspace(files);
  try {
    const { text, data } = await runTool(workspace.engine, 'find_unused', input);
    const { unused, testOnly, notes } = data as { unused: Row[]; testOnly: Row[]; notes: string[] };
    return { text, unused: namesOf(unused), testOnly: namesOf(testOnly), notes };
  } finally {
    await workspace.close();
  }
}

/** Puts the files into the repository `app`. */
export const app = (files: Record<string, string>): Files =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [`app/${path}`, text]));
