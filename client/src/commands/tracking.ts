import path from 'node:path';
import * as vscode from 'vscode';
import { packOrigin, type PackRecord } from '../../../server/src/protocol/wording';
import { runClew } from '../run-clew';
import type { Server } from '../server';
import { assertTrusted } from '../tools';
import { plainLabel, tell, whileWorking, type Commands, type Workbench } from './command';

interface Tracked {
  path: string;
  changed: boolean;
  isOpen: boolean;
  tracked: string[];
  packs?: PackRecord[];
  refused?: string[];
}

function outcomeOf({ path, changed, isOpen, tracked, packs = [], refused = [] }: Tracked, remove: boolean): string {
  if (isOpen) return `${path} is open in this window, so it is indexed without being tracked.`;
  if (remove && tracked.includes(path)) return `${path} stays in use, since the variable CLEW_CATALOGUE names it.`;
  if (remove) return changed ? `No longer tracking ${path}.` : `${path} was not tracked.`;
  const lead = changed ? 'Now tracking' : 'Already tracking';
  const left =
    refused.length > 0
      ? ` Left out: ${refused[0]}${refused.length > 1 ? ` (and ${refused.length - 1} more)` : ''}`
      : '';
  if (packs.length === 1) return `${lead} the pack ${packs[0].repo} (${packOrigin(packs[0])}).${left}`;
  return `${lead} ${packs.length > 0 ? `${packs.length} packs from ` : ''}${path}.${left}`;
}

/** Tracks a folder, a pack or a catalogue, or stops, and says what came of it. */
export async function track(server: Server, place: string, remove = false): Promise<void> {
  assertTrusted();
  const { data } = await server.runTool<Tracked>('track_repository', { path: place, remove });
  tell(outcomeOf(data, remove));
}

/** On Windows and Linux a dialog takes either files or folders, so the kind is asked first. */
async function pickPlace(): Promise<vscode.Uri | undefined> {
  const kinds = [
    { label: '$(folder) Folder…', description: 'a repository, or a folder of packs', isFile: false },
    { label: '$(package) Pack…', description: "a repository's index in one file", isFile: true },
  ];
  const kind = await vscode.window.showQuickPick(kinds, { placeHolder: 'What do you want to track?' });
  if (!kind) return undefined;
  const options = { canSelectFiles: kind.isFile, canSelectFolders: !kind.isFile };
  return (await vscode.window.showOpenDialog({ ...options, title: 'Track a Repository', openLabel: 'Track' }))?.[0];
}

export function trackingCommands({ context, server }: Workbench): Commands {
  const checkouts = () => server.status.repositories.map((one) => ({ ...one, path: vscode.Uri.parse(one.uri).fsPath }));
  const itemOf = ({ name, path }: { name: string; path: string }) => ({
    label: plainLabel(name),
    description: plainLabel(path),
    name,
    path,
  });

  return {
    async trackRepository(given: unknown) {
      assertTrusted();
      const uri = given instanceof vscode.Uri ? given : await pickPlace();
      if (uri) await track(server, uri.fsPath);
    },
    async untrackRepository() {
      assertTrusted();
      const packs = (server.status.packSources ?? []).map((path) => ({ name: 'Packs', path }));
      const items = [...checkouts().filter(({ tracked }) => tracked), ...packs].map(itemOf);
      if (items.length === 0) return tell('No repository is tracked besides the open folders.');
      const picked = await vscode.window.showQuickPick(items, { placeHolder: 'Stop tracking…' });
      if (picked) await track(server, picked.path, true);
    },
    async createPack() {
      assertTrusted();
      const items = checkouts().map(itemOf);
      if (items.length === 0) return tell('Open the repository to pack first.');
      const repo =
        items.length === 1 ? items[0] : await vscode.window.showQuickPick(items, { placeHolder: 'Create a pack of…' });
      if (!repo) return;
      const contents = [
        { label: 'With source', description: 'Whoever has the pack can read the code', flags: [] },
        { label: 'Without source', description: 'Symbols, calls and contracts', flags: ['--no-source'] },
      ];
      const content = await vscode.window.showQuickPick(contents, { placeHolder: 'What should the pack hold?' });
      const defaultUri = vscode.Uri.file(path.join(repo.path, '..', `${repo.name}.clewpack`));
      const out = content && (await vscode.window.showSaveDialog({ title: 'Create a Pack', defaultUri }));
      if (!content || !out) return;
      const args = ['pack', '--root', repo.path, '--out', out.fsPath, ...content.flags];
      const { commit, masked } = await whileWorking(`Packing ${repo.name}`, (token) =>
        runClew<{ commit?: string; masked: string[] }>(context, args, { token }),
      );
      const secrets = masked.length > 0 ? ' What looks like a secret was left out.' : '';
      tell(`Packed ${repo.name}${commit ? ` as of commit ${commit.slice(0, 7)}` : ''} into ${out.fsPath}.${secrets}`);
    },
  };
}
