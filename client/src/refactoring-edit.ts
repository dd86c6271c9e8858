import * as vscode from 'vscode';
import type { RefactoringEdit } from '../../server/src/protocol/messages';
import { asRange } from './places';
import { assertTrusted } from './tools';

const withUnixLineEnds = (text: string): string => text.replace(/\r\n?/g, '\n');

/** One edit, and so one undo. Throws if a file is not as the plan found it. */
export async function workspaceEditOf({ files }: RefactoringEdit): Promise<vscode.WorkspaceEdit> {
  const edit = new vscode.WorkspaceEdit();
  for (const { uri: text, before, edits } of files) {
    const uri = vscode.Uri.parse(text);
    if (before === undefined) edit.createFile(uri);
    else if (withUnixLineEnds((await vscode.workspace.openTextDocument(uri)).getText()) !== withUnixLineEnds(before)) {
      const name = vscode.workspace.asRelativePath(uri);
      throw new Error(`Nothing was changed: ${name} changed meanwhile, or is open in another encoding than its own.`);
    }
    for (const { range, newText } of edits) edit.replace(uri, asRange(range), newText);
  }
  return edit;
}

/** Comes last in an edit, since the changes to a file's text name it as it was. */
export function renameFiles(edit: vscode.WorkspaceEdit, { files }: RefactoringEdit): void {
  for (const { uri, renamedTo } of files)
    if (renamedTo) edit.renameFile(vscode.Uri.parse(uri), vscode.Uri.parse(renamedTo));
}

/** For an agent, whose call the user has confirmed. It expects the files on the disk, but unsaved work stays unsaved. */
export async function applyRefactoring(plan: RefactoringEdit): Promise<void> {
  assertTrusted();
  const edit = await workspaceEditOf(plan);
  renameFiles(edit, plan);
  const unsaved = vscode.workspace.textDocuments.filter(({ isDirty }) => isDirty).map(({ uri }) => uri.toString());
  if (!(await vscode.workspace.applyEdit(edit))) throw new Error('The editor refused the edit.');
  for (const { uri, renamedTo = uri } of plan.files) {
    const document = await vscode.workspace.openTextDocument(vscode.Uri.parse(renamedTo));
    if (!unsaved.includes(vscode.Uri.parse(uri).toString())) await document.save();
  }
}
