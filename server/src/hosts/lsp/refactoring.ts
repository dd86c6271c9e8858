import { CodeActionKind, CodeActionTriggerKind, type CodeAction } from 'vscode-languageserver';
import { placeOfSite, siteAt } from '../../contracts/model';
import { InputError } from '../../protocol/input-error';
import { applyRefactoringRequest, clientCommands, type RefactoringEdit } from '../../protocol/messages';
import { mayInline, mayMove, mayRename } from '../../refactor/subjects';
import { payloadIndexOf } from '../../tools/contracts/service';
import { reanchorMemories } from '../../tools/memory/service';
import { planWriter } from '../../tools/refactor';
import { planInline, planMove, planRename, type Plan } from '../../tools/refactor/service';
import { someOf } from '../../tools/shared/answer-writer';
import { callsAt } from './packs';
import { summaryOf } from './places';
import type { Session } from './session';
import { cursorAt, namedAt, symbolWithId } from './symbols';

function editOf({ places }: Session, { title, notes, moves, files, left = [] }: Plan): RefactoringEdit {
  const listed = (mayBreak: boolean, heading: string): string[] => {
    const lines = left.filter((one) => one.mayBreak === mayBreak).map(({ key, line }) => `${key}:${line}`);
    return lines.length > 0 ? [`${heading}: ${someOf(lines)}.`] : [];
  };
  return {
    title,
    notes: [
      ...listed(true, 'Not changed, and may break'),
      ...notes,
      ...listed(false, 'The old name is still mentioned at'),
    ],
    left: left.map(({ key, line, text, mayBreak }) => ({ link: placeOfSite(siteAt(key, line)), code: text, mayBreak })),
    moves,
    files: files.map(({ key, before, after, edits, renamedTo }) => ({
      uri: places.uriOf(key),
      renamedTo: renamedTo && places.uriOf(renamedTo),
      before,
      edits:
        before === undefined
          ? [{ range: places.range(key, 0, 0), newText: after }]
          : edits.map(({ start, end, text }) => ({ range: places.range(key, start, end), newText: text })),
    })),
  };
}

/** Move, inline and rename as refactoring actions. The extension applies their edits. */
export function serveRefactoring(session: Session, openUris: () => string[]): void {
  const { connection, engine } = session;

  connection.onCodeAction(({ textDocument, range, context }) => {
    // They would light the bulb at every name.
    if (context.triggerKind === CodeActionTriggerKind.Automatic) return null;
    return session.readPromptly(undefined, (): CodeAction[] => {
      const cursor = cursorAt(session, textDocument.uri, range.start);
      const symbol = cursor && namedAt(engine, cursor);
      if (symbol === undefined) return [];
      const summary = summaryOf(engine, symbol);
      const action = (title: string, kind: string, command: string): CodeAction => ({
        title,
        kind,
        command: { title, command, arguments: [summary] },
      });
      return [
        mayMove(engine, symbol) &&
          action(`Move ${summary.name} to a file… (Clew)`, CodeActionKind.RefactorMove, clientCommands.move),
        mayInline(engine, symbol) &&
          action(`Inline ${summary.name} everywhere (Clew)`, CodeActionKind.RefactorInline, clientCommands.inline),
        mayRename(engine, symbol) &&
          action(`Rename ${summary.name} everywhere… (Clew)`, CodeActionKind.RefactorRewrite, clientCommands.rename),
      ].filter((offered) => offered !== false);
    });
  });

  session.onRequest('clew/planRefactoring', ({ id, to, name }, signal) =>
    session.readWithPacks(signal, callsAt(id, 'from'), async () => {
      if (name !== undefined) await engine.derive([payloadIndexOf(engine)], signal);
      const symbol = symbolWithId(engine, id);
      if (name !== undefined) return editOf(session, await planRename(engine, symbol, name));
      return editOf(session, await (to === undefined ? planInline(engine, symbol) : planMove(engine, symbol, to)));
    }),
  );

  session.onRequest('clew/refactored', async ({ moves }, signal) => {
    await session.read(signal, () => reanchorMemories(engine, moves));
    session.notify('clew/changed', {});
  });

  // An agent's refactoring of open files goes through the editor too, for their unsaved text and their undo.
  const writer = engine.service(planWriter);
  const toDisk = writer.write;
  writer.write = async (plan) => {
    const open = openUris().map((uri) => session.places.keyOf(uri));
    if (!plan.files.some(({ key }) => open.includes(key))) return toDisk(plan);
    await connection.sendRequest(applyRefactoringRequest, editOf(session, plan)).catch((error: Error) => {
      throw new InputError(error.message);
    });
    engine.filesChanged(
      plan.files.flatMap(({ key, renamedTo = key }) => [key, renamedTo]).map((key) => engine.absolutePath(key)),
    );
  };
}
