import * as vscode from 'vscode';
import { uncommitted, type BaseChoice } from '../../../server/src/protocol/messages-change';
import { plainLabel } from '../commands/command';
import type { Server } from '../server';

interface Item extends vscode.QuickPickItem {
  revision?: string;
}

function group(label: string, icon: string, choices: BaseChoice[]): Item[] {
  return [
    { label, kind: vscode.QuickPickItemKind.Separator },
    ...choices.map(({ revision, subject, age }) => ({
      revision,
      label: `$(${icon}) ${plainLabel(revision)}`,
      description: plainLabel(`${subject} · ${age}`),
    })),
  ];
}

/** A branch, a recent commit, or any revision that is typed. */
export async function chooseBase(server: Server, current: string): Promise<string | undefined> {
  const choices = await server.ask('clew/changeBases', {});
  const [branches, commits] = ['branch', 'commit'].map((wanted) => choices.filter(({ kind }) => kind === wanted));
  const listed: Item[] = [
    { revision: uncommitted, label: '$(edit) Uncommitted changes', description: 'Unsaved ones too' },
    ...group('Since leaving a branch', 'git-branch', branches),
    ...group('Since a commit', 'git-commit', commits),
  ];
  const picker = vscode.window.createQuickPick<Item>();
  picker.title = 'Choose the Base of My Change';
  picker.placeholder = 'A branch, a tag or a commit';
  picker.matchOnDescription = true;
  picker.items = listed;
  picker.activeItems = listed.filter(({ revision }) => revision === current);
  picker.onDidChangeValue((value) => {
    const revision = value.trim();
    const isListed = revision === '' || listed.some((item) => item.revision === revision);
    const typed = { revision, label: 'Use this revision', detail: plainLabel(revision), alwaysShow: true };
    picker.items = isListed ? listed : [...listed, typed];
  });
  picker.show();
  return new Promise<string | undefined>((resolve) => {
    // Enter may come before the row for what was typed.
    picker.onDidAccept(() => resolve(picker.selectedItems.at(0)?.revision ?? (picker.value.trim() || undefined)));
    picker.onDidHide(() => resolve(undefined));
  }).finally(() => picker.dispose());
}
