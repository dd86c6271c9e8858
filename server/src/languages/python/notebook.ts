import { findNodeAtLocation, parseTree, type Node } from 'jsonc-parser';
import { Translation } from '../kit/translation';

/** The cell magics whose cells are still Python. */
const pythonMagics = /^%%(time|timeit|capture|prun|memit|debug)\b/;
/** A shell command, a line magic or a request for help, and the variable that takes its result. */
const command = /^([ \t]*)(?:(?:[\w, ]{1,80}= *)?(?:!(?!=)|%[A-Za-z%])|\?|[\w.]+\?\??\s*$)/;
const timing = /^([ \t]*)%time(?:it)? +(?:-\w *\d* +)*/;
const autoMagic = /^(pip|conda) install |^(ls|pwd)\s*$|^(cd|ls|cat|mkdir) +[\w./~-]+\s*$/;
const otherKernel = /"kernelspec"\s*:\s*\{[^{}]{0,500}"language"\s*:\s*"(?!python)/i;

export const isPythonNotebook = (text: string): boolean => text.includes('"cells"') && !otherKernel.test(text);

/** The text of a cell, and for each of its characters the offset in the notebook's JSON. */
function sourceOf(cell: Node, json: string): { code: string; offsets: number[] } {
  const source = findNodeAtLocation(cell, ['source']);
  const offsets: number[] = [];
  let code = '';
  for (const { value, offset } of source?.children ?? (source ? [source] : [])) {
    if (typeof value !== 'string') continue;
    code += value;
    for (let at = offset + 1; offsets.length < code.length; at += json[at] !== '\\' ? 1 : json[at + 1] === 'u' ? 6 : 2)
      offsets.push(at);
  }
  return { code, offsets };
}

/** A notebook's code cells, one after another. */
export function translateNotebook(text: string): Translation {
  const out = new Translation(text);
  const root = parseTree(text);
  for (const cell of (root && findNodeAtLocation(root, ['cells']))?.children ?? []) {
    if (findNodeAtLocation(cell, ['cell_type'])?.value !== 'code') continue;
    const { code, offsets } = sourceOf(cell, text);
    if (code.trimStart().startsWith('%%') && !pythonMagics.test(code.trimStart())) continue;
    const copy = (start: number, end: number): void => {
      for (let from = start, to = start; from < end; from = to) {
        while (to < end && text[offsets[to]] !== '\\' && offsets[to] - offsets[from] === to - from) to++;
        if (to > from) out.copy(offsets[from], offsets[from] + to - from);
        else out.name(code[to++], offsets[from]);
      }
    };
    let [start, isContinued] = [0, false];
    for (const line of code.split('\n')) {
      const timed = timing.exec(line);
      const skipped = timed ? null : command.exec(line);
      const isSkipped: boolean = isContinued || skipped !== null || autoMagic.test(line);
      if (timed) out.glue(timed[1]);
      if (!isSkipped) copy(start + (timed?.[0].length ?? 0), start + line.length);
      else if (skipped?.[1] && !isContinued) out.glue(`${skipped[1]}pass`);
      out.glue('\n');
      isContinued = isSkipped && line.trimEnd().endsWith('\\');
      start += line.length + 1;
    }
  }
  return out;
}
