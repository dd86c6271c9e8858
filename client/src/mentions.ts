import * as vscode from 'vscode';
import type { ServerStatus } from '../../server/src/protocol/messages';
import type { ToolAnswer } from '../../server/src/protocol/tool-definition';

export interface Mention {
  /** Offsets into the answer's text. */
  start: number;
  end: number;
  uri: vscode.Uri;
  /** 1-based. */
  line?: number;
}

const literal = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

/** Only the structured result can tell where a path with a space in it ends. */
function pathsWithSpaces(value: unknown, found = new Set<string>()): Set<string> {
  if (typeof value !== 'object' || value === null) return found;
  if ('path' in value && typeof value.path === 'string' && /\s/.test(value.path)) found.add(value.path);
  for (const inner of Object.values(value)) pathsWithSpaces(inner, found);
  return found;
}

/** The places that an answer names: `repo/path`, `repo/path:line`, or a line that starts `:line` for the same file. */
export function mentionsIn({ text, data }: ToolAnswer<unknown>, { repositories }: ServerStatus): Mention[] {
  const roots = new Map(repositories.map(({ name, uri }) => [name, vscode.Uri.parse(uri)]));
  const names = [...roots.keys()].map(literal).join('|');
  const paths = [...[...pathsWithSpaces(data)].map(literal), String.raw`[^\s:#]+(?=:\d)`, String.raw`[^\s:#,;]+\.\w+`];
  const pattern = String.raw`(?<![\w./-])(${names})/(${paths.join('|')})(?::(\d+)|(?= [\w$.]+:(\d+))|)|(?<=^ +):(\d+)`;
  let uri: vscode.Uri | undefined;
  return [...text.matchAll(new RegExp(pattern, 'gm'))].flatMap(
    ({ 0: whole, 1: name, 2: path, 3: line, 4: lineAfterName, 5: next, index }) => {
      const root = roots.get(name);
      if (!next) uri = root && !path.split('/').includes('..') ? vscode.Uri.joinPath(root, path) : undefined;
      return uri
        ? { start: index, end: index + whole.length, uri, line: Number(line ?? lineAfterName ?? next) || undefined }
        : [];
    },
  );
}
