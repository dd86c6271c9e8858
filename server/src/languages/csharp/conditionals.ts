const directive = /^[ \t]*#[ \t]*(if|elif|else|endif)\b.*$/gm;

/** Deeper conditionals keep all their branches unexamined. */
const maxNesting = 20;

interface Span {
  start: number;
  end: number;
}

/** Whole statements or members, which can stand beside those of another branch. */
function isWhole(code: string): boolean {
  const bare = code
    .replace(directive, '')
    .replace(/\/\/.*|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'/g, '')
    .trim();
  const count = (pattern: RegExp): number => bare.match(pattern)?.length ?? 0;
  return bare === '' || (/[;}]$/.test(bare) && !/^(else|=>|[.:,{])/.test(bare) && count(/[{(]/g) === count(/[})]/g));
}

/** Blanks `#if` lines, which may stand anywhere. Where the branches are halves of one thing, only the first stays. */
export function withoutConditionals(text: string): string {
  const blanks: Span[] = [];
  const open: Span[][] = [];
  for (const { 0: line, 1: keyword, index } of text.matchAll(directive)) {
    const end = index + line.length;
    blanks.push({ start: index, end });
    const branches = keyword === 'if' ? undefined : open.at(-1);
    if (branches) branches[branches.length - 1].end = index;
    if (keyword === 'if') open.push([{ start: end, end }]);
    else if (keyword !== 'endif') branches?.push({ start: end, end });
    else if (open.pop() && branches && branches.length > 1 && open.length < maxNesting) {
      if (!branches.every(({ start, end }) => isWhole(text.slice(start, end)))) blanks.push(...branches.slice(1));
    }
  }
  let result = '';
  for (const { start, end } of blanks.sort((a, b) => a.start - b.start)) {
    result += text.slice(result.length, start);
    result += text.slice(result.length, end).replace(/[^\n]/g, ' ');
  }
  return result + text.slice(result.length);
}
