import { rankOf } from './vocabulary';

/** Merging is quadratic, so a longer run of letters or punctuation counts one token a byte, which is never too few. */
const maxPieceBytes = 2000;
const maxRememberedPieces = 50_000;
const remembered = new Map<string, number>();

/** How `o200k_base` cuts text into pieces, given what counts as each class of character. */
function splitter(letter: string, digit: string, upper: string, lower: string, space: string): RegExp {
  const lead = `[^\\r\\n${letter}${digit}]?`;
  const contraction = "(?:'(?:[sSſdDmMtT]|[lL]{2}|[vVrR][eE]))?";
  const forms = [
    `${lead}[${upper}]*[${lower}]+${contraction}`,
    `${lead}[${upper}]+[${lower}]*${contraction}`,
    `[${digit}]{1,3}`,
    ` ?[^${space}${letter}${digit}]+[\\r\\n/]*`,
    `[${space}]*[\\r\\n]+`,
    `[${space}]+(?![^${space}])`,
    `[${space}]+`,
  ];
  return new RegExp(forms.join('|'), 'gu');
}

// Unicode classes take milliseconds to compile, and most answers have no letter outside ASCII.
const plainPieces = splitter('A-Za-z', '0-9', 'A-Z', 'a-z', '\\t-\\r ');
const beyondPlain = /[^\t-~…←→·]/;
let anyPieces: RegExp | undefined;

function piecesOf(text: string): string[] {
  if (!beyondPlain.test(text)) return text.match(plainPieces) ?? [];
  const caseless = '\\p{Lm}\\p{Lo}\\p{M}';
  anyPieces ??= splitter('\\p{L}', '\\p{N}', `\\p{Lu}\\p{Lt}${caseless}`, `\\p{Ll}${caseless}`, '\\p{White_Space}');
  return text.match(anyPieces) ?? [];
}

/** Byte-pair encoding: join the two neighbours that make the lowest rank until no two make a token. */
function countPiece(piece: string): number {
  const bytes = Buffer.from(piece);
  if (bytes.length > maxPieceBytes) return bytes.length;
  if (rankOf(bytes, 0, bytes.length) < Infinity) return 1;
  const cuts = Array.from({ length: bytes.length + 1 }, (_, i) => i);
  const joinedRank = (i: number): number => (i + 2 < cuts.length ? rankOf(bytes, cuts[i], cuts[i + 2]) : Infinity);
  const ranks = cuts.map((_, i) => joinedRank(i));
  for (;;) {
    let best = 0;
    for (let i = 1; i < ranks.length; i++) if (ranks[i] < ranks[best]) best = i;
    if (ranks[best] === Infinity) return cuts.length - 1;
    cuts.splice(best + 1, 1);
    ranks.splice(best + 1, 1);
    ranks[best] = joinedRank(best);
    if (best > 0) ranks[best - 1] = joinedRank(best - 1);
  }
}

/** The length of a text in the `o200k_base` encoding. */
export function countTokens(text: string): number {
  if (remembered.size > maxRememberedPieces) remembered.clear();
  let total = 0;
  for (const piece of piecesOf(text)) {
    let count = remembered.get(piece);
    if (count === undefined) remembered.set(piece, (count = countPiece(piece)));
    total += count;
  }
  return total;
}

/** A token is at least one byte, so a short text is settled without reading the vocabulary. */
export function fitsBudget(text: string, budget: number): boolean {
  return Buffer.byteLength(text) <= budget || countTokens(text) <= budget;
}

/** The text itself if it fits; otherwise its start, cut at a line's end where possible, and a note of the cut. */
export function clipToBudget(text: string, budget: number): string {
  if (fitsBudget(text, budget)) return text;
  const note = '\n… cut; raise budget';
  const upTo = (length: number): string => text.slice(0, length).replace(/[\ud800-\udbff]$/, '') + note;
  let [fitting, tooLong] = [0, text.length];
  while (tooLong - fitting > 1) {
    const middle = (fitting + tooLong) >>> 1;
    if (fitsBudget(upTo(middle), budget)) fitting = middle;
    else tooLong = middle;
  }
  const lineEnd = text.lastIndexOf('\n', fitting);
  return lineEnd > fitting / 2 && fitsBudget(upTo(lineEnd), budget) ? upTo(lineEnd) : upTo(fitting);
}
