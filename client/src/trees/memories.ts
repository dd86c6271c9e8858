import * as vscode from 'vscode';
import type { MemoryProblem, Note, NoteAnchor } from '../../../server/src/protocol/tools/memory';
import { targetLabel, whyStale } from '../../../server/src/protocol/wording';
import type { Server } from '../server';
import { oneLine, opening, severityIcon, type Row } from './tree';

function anchorRow(note: Note, anchor: NoteAnchor): Row & { note: Note; anchor: NoteAnchor } {
  const { target, state, repo, path, line = 1 } = anchor;
  return {
    key: target,
    note,
    anchor,
    contextValue: 'memoryAnchor',
    label: targetLabel(target),
    description: state === 'fresh' ? undefined : state,
    tooltip: repo && path ? `${repo}/${path}:${line}` : undefined,
    iconPath: new vscode.ThemeIcon('link'),
    command: repo && path ? opening({ repo, path, line }) : undefined,
  };
}

function noteRow(note: Note): Row & { note: Note } {
  const { id, text, kind, scope, stale, anchors } = note;
  const facts = `${scope} ${kind} of ${note.repo}`;
  return {
    key: id,
    note,
    label: oneLine(text),
    description: stale ? 'stale' : kind,
    tooltip: [text, facts, ...whyStale(note).map((reason) => `Stale: ${reason}`)].join('\n\n'),
    accessibilityInformation: { label: `${oneLine(text)} ${stale ? 'Stale ' : ''}${facts}` },
    iconPath: stale ? severityIcon('warning') : new vscode.ThemeIcon(scope === 'team' ? 'organization' : 'person'),
    contextValue: stale ? 'staleMemory' : 'memory',
    isAlert: stale,
    children: anchors.map((anchor) => anchorRow(note, anchor)),
  };
}

const problemRow = ({ file, message }: MemoryProblem): Row => ({
  key: file,
  label: `${file.split(/[\\/]/).at(-1)}: ${message}`,
  iconPath: severityIcon('error'),
  command: { title: 'Open', command: 'vscode.open', arguments: [vscode.Uri.file(file)] },
});

/** What needs attention comes first: damaged files, then stale memories. */
export async function memoryRows(server: Server): Promise<Row[]> {
  type Found = { memories: Note[]; problems: MemoryProblem[] };
  const { data } = await server.runTool<Found>('query_memories', { limit: 10_000, budget: 100 });
  const notes = data.memories.toSorted((a, b) => Number(b.stale) - Number(a.stale));
  return [...data.problems.map(problemRow), ...notes.map(noteRow)];
}
