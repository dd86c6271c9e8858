import { TextDocuments } from 'vscode-languageserver';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { readTextFile } from '../../workspace/source-text';
import { pathOfUri } from './places';
import type { Session } from './session';

/** Hands the engine each open document that differs from the disk. */
export function followBuffers({ connection, engine }: Session): TextDocuments<TextDocument> {
  const documents = new TextDocuments(TextDocument);
  function set({ uri }: TextDocument, text: string | undefined): void {
    const file = pathOfUri(uri);
    if (file !== undefined) engine.setBuffer(file, text === undefined || isSaved(file, text) ? undefined : text);
  }
  documents.onDidChangeContent(({ document }) => set(document, document.getText()));
  documents.onDidSave(({ document }) => set(document, undefined));
  documents.onDidClose(({ document }) => set(document, undefined));
  documents.listen(connection);
  return documents;
}

/** A saved document must not be held, or it would hide a later change on the disk, such as a branch switch. */
const isSaved = (file: string, text: string): boolean => readTextFile(file, 4 * text.length + 4) === text;
