import { dottedName, type Decl, type Expr } from '../../facts/facts';
import { sitesAt } from '../../resolve/values/usage';
import type { Located } from '../detections';
import { siteAt } from '../model';
import type { Scan } from './scan';

// Facts keep neither the labels of a `switch` nor a comparison with a named constant, so these are read from the text.

export interface Label extends Located {
  name: string;
}

const label = /"[^"\n]*"|'[^'\n]*'|[\w.]+/g;
const labelList = `(?:${label.source})(?:[ \\t]*[,|][ \\t]*(?:${label.source})){0,20}`;
export const switchLine = /^[ \t]*(?:switch|match)[ \t(]+(.*)/gm;
const caseLine = new RegExp(`^([ \\t]*case[ \\t]+)(${labelList})`);
/** `kind == Kinds.Move`, and Python's `message["type"] in ("move", "turn")`. */
export const comparison = new RegExp(
  `(?<![\\w.])([\\w.]{1,80}(?:[[(]["']\\w{1,20}["'][\\])])?)(?: [=!]==? (?=[a-z_][\\w.]*(?![\\w.]*[,(]))| in [([{])(${labelList})`,
  'gi',
);

export function switchLabels(scan: Scan, around: Decl, start: number): Label[] {
  const found: Label[] = [];
  const [first, ...lines] = scan
    .textOf(around.file)
    .slice(start, around.end)
    .matchAll(/^.*\S.*/gm);
  let depth: number | undefined;
  for (const { 0: line, index } of lines) {
    const [, head, labels] = caseLine.exec(line) ?? [];
    const indent = line.search(/\S/);
    if (indent <= first[0].search(/\S/) && !head && !/^\s*(\{|default\b|\/\/|#)/.test(line)) break;
    // A deeper label belongs to another switch.
    if (head && (depth ??= indent) === indent)
      found.push(...labelsIn(scan, around, labels, start + index + head.length));
  }
  return found;
}

/** The strings and constants of a list that is written at an offset. */
export function labelsIn(scan: Scan, around: Decl, list: string, start: number): Label[] {
  const { file } = around;
  return [...list.matchAll(label)].flatMap(({ 0: written, index }) => {
    const at = start + index;
    if (!/^["']/.test(written)) return constantsIn(scan, sitesAt(file, at + written.lastIndexOf('.') + 1).at(0));
    const [line, symbol] = [
      around.startLine + scan.textOf(file).slice(around.start, at).split('\n').length - 1,
      scan.symbolAround(around),
    ];
    return { name: written.slice(1, -1), site: siteAt(file.path, line, at), symbol, handler: symbol };
  });
}

export const constantsIn = (scan: Scan, expr: Expr | undefined): Label[] =>
  expr
    ? scan.values.strings(expr).map((name) => ({ name, ...scan.at(expr), handler: scan.symbolAround(expr.owner) }))
    : [];

/** What a `switch` around an expression says it is: the labels of the branch, as for `emit(event.name)`. */
export function labelsAround(scan: Scan, expr: Expr): string[] {
  const [subject, { file }] = [dottedName(expr), expr.owner];
  for (let around: Decl | undefined = expr.owner; around && subject; around = around.name ? undefined : around.parent) {
    const before = scan.textOf(file).slice(around.start, expr.at);
    const last = [...before.matchAll(switchLine)].findLast(
      ([, written]) => written.replace(/[\s){:]*$/, '') === subject,
    );
    if (!last) continue;
    const all = switchLabels(scan, around, around.start + last.index).filter(({ site }) => site.line <= expr.line);
    // Labels on the lines above fall through to the same branch.
    const first = all.findLastIndex(({ site }, i) => i === 0 || all[i - 1].site.line < site.line - 1);
    const [label, rest] = [all.at(-1)?.site.at ?? expr.at, scan.textOf(file)];
    const indent = rest.slice(rest.lastIndexOf('\n', label) + 1, label).search(/\S/);
    const hasEnded = new RegExp(`\\n[ \\t]{0,${indent}}[^\\s]`).test(rest.slice(label, expr.at));
    return hasEnded ? [] : all.slice(first).map(({ name }) => name);
  }
  return [];
}
