import { chip } from './dom';
import type { Shell } from './view';

const choices = {
  test: { setting: 'hideTests', text: 'Tests', title: 'Show Tests' },
  generated: { setting: 'hideGenerated', text: 'Generated', title: 'Show Generated Code' },
} as const;

export const roles = ['test', 'generated'] as const;
type Role = (typeof roles)[number];

export const isHidden = ({ state }: Shell, role: Role): boolean => !!state[choices[role].setting];

/** Shows or hides tests or generated code, in both views at once. */
export function roleChip(shell: Shell, role: Role): HTMLButtonElement {
  const { setting, text, title } = choices[role];
  function toggle(): void {
    shell.state[setting] = !shell.state[setting];
    shell.refresh();
  }
  return chip({ title, 'aria-label': title, 'aria-pressed': !isHidden(shell, role), 'data-key': role }, toggle, text);
}
