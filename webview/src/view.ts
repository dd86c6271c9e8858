import type { Spot } from '../../server/src/protocol/messages-explorer';
import { button, html, icon, type Child } from './dom';
import { ask } from './host';
import type { Scene } from './scene';
import type { State } from './state';

/** Shown in place of a picture. */
export interface Notice {
  icon: string;
  title: string;
  text: string;
  extras?: Child[];
}

export interface Picture {
  scene: Scene;
  /** What is copied and saved, where `scene` is only its form for a narrow view. */
  exported?: Scene;
  /** Shown in place of the scene, where a narrow view has a list instead. */
  sheet?: HTMLElement;
  /** Stays the same while the picture is about the same thing. */
  subject: string;
  notes: string[];
  /** The pane for a selected node or edge. */
  detailsOf(id: string): { title: string; body: Child[] } | undefined;
}

/** The calls, the contracts or the architecture. */
export interface View {
  readonly toolbar: HTMLElement;
  /** Makes the controls show the state. */
  syncControls(): void;
  load(): Promise<Picture | Notice>;
  focusSearch(): void;
}

/** What a view may ask of the page around it. */
export interface Shell {
  readonly state: State;
  refresh(): void;
  select(id: string | undefined): void;
  seek(text: string): void;
  focusPicture(): void;
  /** Shows the view in an editor tab, with these changes. */
  openInTab(changes: Partial<State>): void;
}

export const placeText = ({ repo, path, line }: Spot): string => `${repo}/${path}:${line}`;
export const fileName = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

export function open(spot: Spot, takeFocus = false): void {
  void ask('open', { spot, takeFocus });
}

/** A line of a list that opens a place in the code. */
export function placeRow(iconName: string, label: string, spot: Spot): HTMLElement {
  const place = placeText(spot);
  return button(
    { class: 'row', title: place, 'data-key': `${label} ${place} ${spot.at}` },
    () => open(spot),
    icon(iconName),
    html('span', { class: 'name' }, label),
    html('span', { class: 'dim' }, `${fileName(spot.path)}:${spot.line}`),
  );
}
