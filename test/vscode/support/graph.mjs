// What a user sees and does in the graph explorer's frame.
import assert from 'node:assert/strict';
import { eventually } from './actions.mjs';

export const node = (frame, name) => frame.locator(`.node[aria-label^=${JSON.stringify(name)}]`).first();
export const press = (frame, name) => frame.getByRole('button', { name, exact: true }).click();
export const shows = (frame, names) =>
  eventually(async () =>
    assert.deepEqual((await frame.locator('.node .label').allTextContents()).sort(), names.sort()),
  );

export async function search(frame, label, name) {
  await frame.getByRole('combobox', { name: label }).fill(name);
  await frame.getByRole('option', { name }).first().waitFor();
  await frame.page().keyboard.press('Enter');
}
