import * as vscode from 'vscode';
import type { MemoryKind, Note, NoteAnchor } from '../../../server/src/protocol/tools/memory';
import { targetLabel } from '../../../server/src/protocol/wording';
import { currentEditor, symbolAtCursor } from '../places';
import type { Server } from '../server';
import { assertTrusted } from '../tools';
import { askUntilAccepted, tell, whileWorking, type Commands, type Workbench } from './command';
import { pickSymbol } from './symbol-picker';

const kinds: (vscode.QuickPickItem & { value: MemoryKind })[] = [
  { value: 'gotcha', label: 'Gotcha', description: 'A trap that the code does not show' },
  { value: 'decision', label: 'Decision', description: 'What was chosen, and why' },
  { value: 'convention', label: 'Convention', description: 'How things are done here' },
  { value: 'preference', label: 'Preference', description: 'How you like them done' },
  { value: 'checkpoint', label: 'Checkpoint', description: 'Where to resume a task' },
];
const scopes = [
  { value: 'personal', label: '$(person) Personal', description: 'On this machine, for you alone' },
  { value: 'team', label: '$(organization) Team', description: 'A file in .clew/memories, to commit' },
];

/** The symbol at the cursor, or else the open file if it is in a repository. */
export async function anchorAtCursor(server: Server, token: vscode.CancellationToken): Promise<string | undefined> {
  const uri = currentEditor()?.document.uri;
  const isIndexed = server.status.repositories.some((one) => uri?.toString().startsWith(`${one.uri}/`));
  return (await symbolAtCursor(server, token))?.id ?? (isIndexed ? uri?.fsPath : undefined);
}

export function memoryCommands({ server }: Workbench): Commands {
  async function store(input: object): Promise<{ memory: Note; similar?: Note[] }> {
    assertTrusted();
    const { data } = await server.ask('clew/runTool', { name: 'store_memory', input }, { repeatable: false });
    return data as { memory: Note };
  }

  const openFile = async ({ file }: Note) => void (await vscode.window.showTextDocument(vscode.Uri.file(file)));

  return {
    async remember() {
      assertTrusted();
      const anchor = await whileWorking('Waiting for the index', (token) => anchorAtCursor(server, token));
      const title = anchor ? `Remember About ${targetLabel(anchor)}` : 'Remember';
      const options = { title, ignoreFocusOut: true };
      await askUntilAccepted({ title, placeHolder: 'One fact, in a sentence or two' }, async (text) => {
        const kind = await vscode.window.showQuickPick(kinds, {
          ...options,
          placeHolder: 'What kind of memory is it?',
        });
        const scope =
          kind && (await vscode.window.showQuickPick(scopes, { ...options, placeHolder: 'Who is it for?' }));
        // Leaving a list goes back to the text, which would otherwise be lost.
        if (!kind || !scope) throw new Error('Not stored yet.');
        const { similar } = await store({
          text,
          kind: kind.value,
          scope: scope.value,
          anchors: anchor ? [anchor] : [],
        });
        if (similar?.length) tell(`Remembered. An earlier memory says nearly the same: ${similar[0].text}`);
        else vscode.window.setStatusBarMessage('$(check) Remembered', 4000);
      });
    },
    editMemory({ note }: { note: Note }) {
      if (note.text.includes('\n')) return openFile(note);
      const save = async (text: string) => void (await store({ action: 'edit', id: note.id, text }));
      return askUntilAccepted({ title: 'Edit Memory', value: note.text }, save);
    },
    openMemory: ({ note }: { note: Note }) => openFile(note),
    async confirmMemory({ note }: { note: Note }) {
      const { memory } = await store({ action: 'confirm', id: note.id });
      const gone = memory.anchors.find(({ state }) => state === 'gone');
      if (gone)
        tell(
          `The memory stays stale while ${targetLabel(gone.target)} is gone. Attach it to other code, or detach that anchor.`,
        );
    },
    /** On an anchor's row, the chosen code takes that anchor's place. On a memory's, that of its one lost anchor. */
    async attachMemory({ note, anchor }: { note: Note; anchor?: NoteAnchor }) {
      assertTrusted();
      const gone = note.anchors.filter(({ state }) => state === 'gone');
      const replaced = anchor ?? (gone.length === 1 ? gone[0] : undefined);
      const picked = await pickSymbol(
        server,
        `Attach the memory to…${replaced ? ` (in place of ${targetLabel(replaced.target)})` : ''}`,
      );
      if (picked)
        await store({ action: 'edit', id: note.id, attach: [picked.symbol.id], detach: replaced && [replaced.target] });
    },
    detachMemory: ({ note, anchor }: { note: Note; anchor: NoteAnchor }) =>
      store({ action: 'edit', id: note.id, detach: [anchor.target] }),
    async forgetMemory({ note }: { note: Note }) {
      const options = { modal: true, detail: note.text };
      if (await vscode.window.showWarningMessage('Forget this memory?', options, 'Forget'))
        await store({ action: 'forget', id: note.id });
    },
  };
}
