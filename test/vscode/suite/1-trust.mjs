import assert from 'node:assert/strict';
import { eventually } from '../support/actions.mjs';

const { page, run, exec, open, quickInput } = globalThis.editor;

describe('Restricted Mode', () => {
  it('shows the graph but stores nothing until the workspace is trusted', async () => {
    assert.equal(await run(({ vscode }) => vscode.workspace.isTrusted), false);
    await open('web/src/cart.ts', 'total');
    await page.locator('.codelens-decoration', { hasText: '2 callers' }).waitFor({ timeout: 90_000 });
    await exec('clew.remember');
    await page.locator('.notification-toast', { hasText: 'changes nothing in Restricted Mode' }).waitFor();
    assert.equal(await quickInput.isVisible(), false);

    await exec('workbench.trust.manage');
    await page
      .locator('.workspace-trust-editor')
      .getByRole('button', { name: /^Trust\b/ })
      .first()
      .click();
    await eventually(async () => assert.equal(await run(({ vscode }) => vscode.workspace.isTrusted), true));
  });
});
