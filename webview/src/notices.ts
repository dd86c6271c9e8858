import type { ExplorerRequests, IndexState } from '../../server/src/protocol/messages-explorer';
import { button, html, icon, svg, type Child } from './dom';
import { edgeLine } from './draw';
import { ask } from './host';
import { legendTexts, type EdgeStyle } from './scene';
import type { Notice } from './view';

const command = (name: ExplorerRequests['run'][0], text: string, style = 'primary'): HTMLElement =>
  button({ class: style, 'data-key': name }, () => void ask('run', name), text);

export function failureNotice(text: string, retry: () => void): Notice {
  const again = button({ class: 'primary', 'data-key': 'retry' }, retry, 'Try Again');
  return {
    icon: 'error',
    title: 'Clew could not answer',
    text,
    extras: [again, command('showLog', 'Show Log', 'secondary')],
  };
}

/** Why there can be no picture yet. */
export function indexNotice({ phase, message, done, total }: IndexState): Notice | undefined {
  switch (phase) {
    case 'starting':
    case 'indexing': {
      const progress = html('progress', {
        'aria-label': 'Indexing',
        ...(total > 0 ? { value: done, max: total } : {}),
      });
      return { icon: 'database', title: 'Indexing', text: message, extras: [progress] };
    }
    case 'empty':
      return {
        icon: 'folder-opened',
        title: 'No folder is open',
        text: message,
        extras: [command('openFolder', 'Open Folder')],
      };
    case 'failed': {
      const extras = [command('restart', 'Restart Clew'), command('showLog', 'Show Log', 'secondary')];
      return { icon: 'error', title: 'Clew has stopped', text: message, extras };
    }
    case 'ready':
      return undefined;
  }
}

export const drawNotice = (notice: Notice): Child[] => [
  icon(notice.icon),
  html('h2', {}, notice.title),
  html('p', {}, notice.text),
  ...(notice.extras ?? []),
];

export const drawLegend = (styles: EdgeStyle[]): Child[] =>
  styles.map((style) =>
    html(
      'li',
      { title: legendTexts[style][1] },
      svg('svg', { width: 26, height: 10, 'aria-hidden': true }, edgeLine(style, 'M1,5H25')),
      legendTexts[style][0],
    ),
  );
