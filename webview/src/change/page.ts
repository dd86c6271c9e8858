import './change.css';
import { uncommitted, type ChangeState } from '../../../server/src/protocol/messages-change';
import type { ExplorerEvent } from '../../../server/src/protocol/messages-explorer';
import { button, counted, html, icon, refill, type Child } from '../dom';
import { ask, savedState, saveState } from '../host';
import { drawNotice, failureNotice, indexNotice } from '../notices';
import type { Notice } from '../view';
import { act, type Sheet } from './rows';
import { drawSections, verdictOf } from './sections';

/** From this width on there are two columns. */
const wideWidth = 860;

const chooseBase = (text: string): HTMLElement =>
  button({ class: 'primary', 'data-key': 'choose' }, () => act({ type: 'chooseBase' }), text);

function obstacleNotice({ type, message }: NonNullable<ChangeState['obstacle']>): Notice {
  switch (type) {
    case 'no-git':
      return {
        icon: 'source-control',
        title: 'No git history',
        text: `A change is compared with a commit, and git could read none here (${message}).`,
      };
    case 'no-commit':
      return { icon: 'git-commit', title: 'No commit yet', text: 'After the first commit, your changes show here.' };
    case 'bad-base':
      return {
        icon: 'warning',
        title: 'The base is not found',
        text: `${message}.`,
        extras: [chooseBase('Choose a Base')],
      };
  }
}

/** Why there is no change to show. */
function noticeOf({ index, obstacle, failure, outline, pending, base }: ChangeState): Notice | undefined {
  const isDown = index.phase === 'failed' || index.phase === 'empty';
  if (isDown || (!outline && index.phase !== 'ready')) return indexNotice(index);
  if (obstacle) return obstacleNotice(obstacle);
  if (failure !== undefined) return failureNotice(failure, () => act({ type: 'refresh' }));
  if (!outline || (outline.files.total === 0 && pending))
    return { icon: 'git-compare', title: 'Reading your change', text: `Comparing the files with ${base}…` };
  if (outline.files.total > 0) return undefined;
  const same = base === uncommitted ? 'Nothing is uncommitted or unsaved.' : `No file has changed since ${base}.`;
  return {
    icon: 'git-compare',
    title: 'No change',
    text: [same, ...outline.limits].join(' '),
    extras: [chooseBase(base === uncommitted ? 'Review a Branch' : 'Choose Another Base')],
  };
}

/** The My Change view. The extension sends all that it shows. */
export class ChangePage {
  private readonly header = html('header');
  private readonly verdict = html('div', { class: 'verdict', role: 'status' });
  private readonly content = html('div', { class: 'content' });
  private readonly main = html('main', {}, this.verdict, this.content);
  /** What was opened or closed by hand, by key. */
  private readonly toggled = new Map(savedState() as [string, boolean][] | undefined);
  private state: ChangeState | undefined;
  private drawn = '';

  constructor() {
    document.body.append(this.header, this.main);
    new ResizeObserver(() => requestAnimationFrame(() => this.draw())).observe(this.content);
  }

  handle(event: ExplorerEvent): void {
    // The extension greets a page with the state of the index.
    if (event.type === 'index') void ask('change', { type: 'ready' });
    if (event.type !== 'change') return;
    this.state = event.state;
    this.draw();
  }

  private draw(): void {
    const { state, content } = this;
    if (!state) return;
    const { base, outline, details, pending, loneRepository } = state;
    const notice = noticeOf(state);
    const size = outline && !notice && `${counted(outline.files.total, 'file')}, ${counted(outline.symbols, 'symbol')}`;
    refill(this.header, [
      button(
        { class: 'base', title: 'Choose the Base', 'data-key': 'base' },
        () => act({ type: 'chooseBase' }),
        icon(base === uncommitted ? 'edit' : 'git-branch'),
        html('span', {}, base === uncommitted ? 'Uncommitted' : `Since ${base}`),
        icon('chevron-down'),
      ),
      size && html('span', { class: 'dim' }, size),
    ]);
    this.main.setAttribute('aria-busy', String(pending !== undefined && state.index.phase !== 'failed'));
    this.main.dataset.pending = pending ?? '';
    this.verdict.hidden = notice !== undefined;
    if (!notice) refill(this.verdict, verdictOf(state));

    const width = content.clientWidth;
    // A redraw would close a tooltip, and end a click that has begun.
    const subject = JSON.stringify([notice?.title, notice?.text, outline, details, width, [...this.toggled]]);
    if (subject === this.drawn) return;
    this.drawn = subject;
    const sheet: Sheet = {
      loneRepository,
      isWide: width >= wideWidth,
      width,
      isOpen: (key, atFirst) => this.toggled.get(key) ?? atFirst,
      setOpen: (keys, isOpen) => {
        for (const key of keys) this.toggled.set(key, isOpen);
        saveState([...this.toggled]);
        this.draw();
      },
    };
    const { scrollTop } = content;
    const children: Child[] = notice
      ? [html('div', { class: 'notice', role: 'status' }, ...drawNotice(notice))]
      : outline
        ? drawSections(sheet, outline, details)
        : [];
    content.classList.toggle('wide', sheet.isWide && !notice);
    refill(content, children);
    content.scrollTop = scrollTop;
  }
}
