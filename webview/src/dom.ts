/** Elements are made here and nowhere from markup, so a name that looks like HTML stays text. */

type Attributes = Record<string, string | number | boolean | undefined>;
export type Child = Node | string | false | undefined;

export const present = (children: Child[]): (Node | string)[] =>
  children.filter((child) => child !== false && child !== undefined);

function fill<Made extends Element>(element: Made, attributes: Attributes, children: Child[]): Made {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined) element.setAttribute(name, String(value));
  }
  element.append(...present(children));
  return element;
}

export function html<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  return fill(document.createElement(tag), attributes, children);
}

export function svg<Tag extends keyof SVGElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): SVGElementTagNameMap[Tag] {
  return fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
}

export const icon = (name: string): HTMLElement =>
  html('span', { class: `codicon codicon-${name}`, 'aria-hidden': true });

export function button(attributes: Attributes, onClick: () => void, ...children: Child[]): HTMLButtonElement {
  const made = html('button', { type: 'button', ...attributes }, ...children);
  made.addEventListener('click', onClick);
  return made;
}

export const iconButton = (name: string, label: string, onClick: () => void): HTMLButtonElement =>
  button({ class: 'action', title: label, 'aria-label': label }, onClick, icon(name));

/** A small button with a word beside its icon; `label` says the same at length. */
export const wordButton = (name: string, word: string, label: string, onClick: () => void): HTMLButtonElement =>
  button({ class: 'action worded', title: label, 'aria-label': label }, onClick, icon(name), word);

/** A switch, whose box is ticked while it is `aria-pressed`. */
export const chip = (attributes: Attributes, onClick: () => void, ...children: Child[]): HTMLButtonElement =>
  button({ class: 'chip', ...attributes }, onClick, icon('check'), ...children);

export function select(
  label: string,
  options: [string, string][],
  onChange: (value: string) => void,
): HTMLSelectElement {
  const made = html(
    'select',
    { 'aria-label': label, title: label },
    ...options.map(([value, text]) => html('option', { value }, text)),
  );
  made.addEventListener('change', () => onChange(made.value));
  return made;
}

/** Replaces the children, and gives the focus back to the one with the same `data-key`. */
export function refill(parent: Element, children: Child[]): void {
  const active = document.activeElement;
  const key = parent.contains(active) && document.hasFocus() ? active?.getAttribute('data-key') : undefined;
  parent.replaceChildren(...present(children));
  if (key) [...parent.querySelectorAll<HTMLElement>('[data-key]')].find((other) => other.dataset.key === key)?.focus();
}

export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
