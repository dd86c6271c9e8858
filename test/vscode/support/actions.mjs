// What a user does in the workbench, and what a test asks of the extension host.
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

/** Retries a check until it passes, since the editor follows a change in its own time. */
export async function eventually(check, timeoutMs = 30_000) {
  const deadline = Date.now() + timeoutMs;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(150);
    }
  }
}

export function actionsFor({ page, run }) {
  const quickInput = page.locator('.quick-input-widget');
  const actions = {
    quickInput,
    exec: (command, ...args) => run(async ({ exec }, ...all) => void (await exec(...all)), command, ...args),

    tool: (name, input) =>
      run(
        async ({ vscode }, name, input) =>
          (await vscode.lm.invokeTool(`clew_${name}`, { input, toolInvocationToken: undefined })).content[0].value,
        name,
        input,
      ),

    configure: (name, value) =>
      run(
        ({ vscode }, name, value) => vscode.workspace.getConfiguration().update(name, value ?? undefined, true),
        name,
        value,
      ),

    /** Adds a third folder to the window, and trusts it if the editor asks. */
    async addFolder(folder) {
      await run(
        ({ vscode }, folder) => vscode.workspace.updateWorkspaceFolders(2, 0, { uri: vscode.Uri.file(folder) }),
        folder,
      );
      await eventually(async () => {
        const trust = page.locator('.monaco-dialog-box').getByRole('button', { name: 'Yes' });
        if (await trust.isVisible()) await trust.click();
        const status = await actions.tool('index_status', {});
        if (!status.includes(path.basename(folder))) throw new Error(`${folder} is not indexed.`);
      });
    },

    /** Shows `repo/path` with the cursor just inside the first occurrence of a text. */
    open: (key, text = '') =>
      run(
        async ({ vscode, find }, key, text) => {
          const [uri, at] = await find(key, text);
          await vscode.window.showTextDocument(uri, { selection: new vscode.Range(at, at), viewColumn: 1 });
        },
        key,
        text,
      ),

    /** Changes a buffer without saving it. */
    replace: (key, text, replacement) =>
      run(
        async ({ vscode, find }, key, text, replacement) => {
          const [uri, at] = await find(key, text);
          const editor = await vscode.window.showTextDocument(uri, { viewColumn: 1, preview: false });
          const range = new vscode.Range(at.translate(0, -1), at.translate(0, text.length - 1));
          if (!(await editor.edit((edit) => edit.replace(range, replacement))))
            throw new Error('The edit was refused.');
        },
        key,
        text,
        replacement,
      ),

    /** Where the cursor is, as `repo/path:line`. */
    cursor: () =>
      run(({ vscode, placeOf }) => {
        const editor = vscode.window.activeTextEditor ?? vscode.window.visibleTextEditors[0];
        return editor && placeOf(editor.document.uri, editor.selection);
      }),

    clipboard: () => run(({ vscode }) => vscode.env.clipboard.readText()),

    /** Clew's diagnostics, as `repo/path:line`, with their messages and related places. */
    diagnostics: () =>
      run(({ vscode, placeOf }) =>
        vscode.languages.getDiagnostics().flatMap(([uri, all]) =>
          all
            .filter(({ source }) => source === 'Clew')
            .map(({ range, message, relatedInformation = [] }) => ({
              place: placeOf(uri, range),
              message,
              related: relatedInformation.map(({ location }) => placeOf(location.uri, location.range)),
            })),
        ),
      ),

    async palette(title) {
      // The palette closes when anything else takes the focus.
      await eventually(async () => {
        await actions.exec('workbench.action.quickOpen', `>${title}`);
        await quickInput.locator('.monaco-list-row', { hasText: title }).first().waitFor({ timeout: 8000 });
      });
      await actions.pick(title);
    },

    /** Types into the input box with this placeholder or title, and accepts. */
    async answer(prompt, text) {
      await quickInput.getByPlaceholder(prompt).or(quickInput.getByText(prompt)).first().waitFor();
      await quickInput.locator('.quick-input-box input').fill(text);
      await page.keyboard.press('Enter');
    },

    /** Fills in the file dialog, which rewrites its box while it loads a folder. */
    async choosePath(file, button) {
      const box = quickInput.locator('.quick-input-box input');
      const accept = quickInput.getByRole('button', { name: button, exact: true });
      await accept.waitFor();
      await eventually(async () => {
        await box.fill(file);
        await sleep(500);
        if ((await box.inputValue()) !== file) throw new Error('The dialog changed the path.');
      });
      await accept.click();
    },

    pick: (label) => quickInput.locator('.monaco-list-row', { hasText: label }).first().click(),
    async notification(text) {
      await page.locator('.notification-toast', { hasText: text }).first().waitFor();
      // The editor shows no more than three toasts in 800 ms, and files the rest away unseen.
      await sleep(800);
    },

    /** The page of the `graph` explorer, of my `change` or of a `report`, in the `sidebar` or in the `editor`. */
    explorer: (place = 'sidebar', shown = 'graph') =>
      eventually(async () => {
        for (const frame of page.frames())
          if (
            await frame
              .locator(`body[data-place="${place}"][data-page="${shown}"]`)
              .isVisible()
              .catch(() => false)
          )
            return frame;
        throw new Error(`No explorer is open in the ${place}.`);
      }),

    /** Waits until the open report's text matches, and returns its page. */
    reportSays: (pattern) =>
      eventually(async () => {
        const frame = await actions.explorer('editor', 'report');
        const text = await frame.locator('body').innerText({ timeout: 2000 });
        if (!pattern.test(text)) throw new Error(`The report does not match ${pattern}:\n${text}`);
        return frame;
      }),

    /** Drops unsaved edits, and closes editors, pickers and notifications. */
    tidy: () =>
      run(async ({ vscode, exec }) => {
        await exec('workbench.action.closeQuickOpen');
        for (const document of vscode.workspace.textDocuments.filter(
          ({ isDirty, uri }) => isDirty && uri.scheme === 'file',
        )) {
          await vscode.window.showTextDocument(document);
          await exec('workbench.action.files.revert');
        }
        await exec('workbench.action.closeAllEditors');
        await exec('notifications.clearAll');
      }),
  };
  return actions;
}
