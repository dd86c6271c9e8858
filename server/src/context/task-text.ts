/** A task taken apart. Stack frames, version lists, addresses and the headings of a report's form are in no part. */
export interface TaskText {
  /** The first line, which for a short task is all of it. */
  title: string;
  prose: string;
  /** Examples, logs and the source lines of stack traces. */
  code: string;
}

/** Longer lines are data, and patterns that backtrack must not see them. */
const maxLineLength = 2000;
const maxTitleLength = 300;

const fence = /^\s*(```|~~~)/;
const heading = /^\s*(#{1,6}\s.{0,60}|\*\*[^*]{1,50}\*\*:?)$/;
const checkbox = /^\s*[-*] \[[ xX]\]/;
const versionLine = /^\W{0,4}([\w.-]+ ?){1,3}[\s:=]+(v?\d+\.\d+.{0,60}|None)$/;
const looksLikeCode = /^( {4}|\t|>>> |\.\.\. |\$ |In \[\d+\]|Traceback |\s+at )/;
/** A log may put anything before a frame. */
export const frameLine =
  /\.\w+", line \d|:\d+:? ?(in |\+0x)|\bat [^ ]+ ?\(.*:\d+\)|:line \d|\.\w+ in [\w<]+\(|^\W*(at |#\d+ |\S+:\d+:?$)/;
/** Go and Rust give a frame's function a line of its own. */
const placeBelowFunction = /^\s+(at )?\S+\.(go|rs):\d+/;
const address = /\bhttps?:\/\/\S+/g;
/** The folders of an absolute path are the reporter's, not the project's. */
const foreignFolders = /(?<![\w.])(~|[A-Za-z]:)?([/\\]+[\w.@+-]+){2,}[/\\]+/g;
const markup = /<\/?(details|summary|tt|b|br|img|p|pre|code)\b[^>]{0,300}>/g;

export const linesOf = (task: string): string[] =>
  task.split(/\r?\n|\r/).map((line) => line.slice(0, maxLineLength).trimEnd());

export function parseTask(task: string): TaskText {
  const [title, prose, code]: string[][] = [[], [], []];
  let isFenced = false;
  const lines = linesOf(withoutComments(task));
  for (const [i, written] of lines.entries()) {
    if (fence.test(written) && !/\S(```|~~~)$/.test(written.trim().replace(/^[`~]+/, ''))) {
      isFenced = !isFenced;
      continue;
    }
    const line = written.replace(address, ' ').replace(foreignFolders, ' ').replace(markup, ' ').trimEnd();
    const isFrame = (/\.\w/.test(written) && frameLine.test(written)) || placeBelowFunction.test(lines[i + 1] ?? '');
    if (line === '' || (isFrame && title.length > 0)) continue;
    if (title.length === 0 && !isFenced) {
      const cut = line.length > maxTitleLength ? line.search(/(?<=[.!?]) /) : -1;
      title.push(cut < 0 ? line : line.slice(0, cut));
      if (cut >= 0) prose.push(line.slice(cut));
    } else if (line.length < 120 && versionLine.test(line)) continue;
    else if (isFenced || looksLikeCode.test(line)) code.push(line);
    else if (!heading.test(line) && !checkbox.test(line)) prose.push(line);
  }
  return { title: title.join(''), prose: prose.join('\n'), code: code.join('\n') };
}

function withoutComments(task: string): string {
  const [first, ...rest] = task.split('<!--');
  return first + rest.map((part) => (part.includes('-->') ? part.slice(part.indexOf('-->') + 3) : part)).join('');
}
