import fc from 'fast-check';

const piecesOf = (text: string) => text.match(/\w+|\s+|[^]/gu) ?? [];
const strays = [
  '\0',
  '\r',
  '\r\n',
  '\ufeff',
  '\ud83d',
  '\u2028',
  '\\',
  '"',
  "'",
  '`',
  '/*',
  '<',
  '{',
  ')',
  '#',
  ' '.repeat(300),
  '\n'.repeat(20),
];

/** A sample as it might be halfway through an edit: pieces cut, moved, repeated and mistyped. */
export function brokenSources(sample: string): fc.Arbitrary<string> {
  const whole = piecesOf(sample);
  const position = fc.nat(whole.length - 1);
  const run = fc.tuple(position, fc.nat(12)).map(([from, length]) => whole.slice(from, from + length));
  const edit = fc.record({
    at: fc.noBias(position),
    cut: fc.oneof({ weight: 9, arbitrary: fc.nat(3) }, { weight: 1, arbitrary: position }),
    put: fc.oneof(fc.constant([]), fc.noBias(run), fc.subarray(strays, { maxLength: 1 })),
  });
  return fc.array(edit, { minLength: 1, maxLength: 6 }).map((edits) => {
    const pieces = [...whole];
    for (const { at, cut, put } of edits) pieces.splice(at, cut, ...put);
    return pieces.join('');
  });
}

/** Seeded. `FUZZ_SEED` and `FUZZ_RUNS` search further. */
export const fuzzing = (runs: number) => ({
  seed: Number(process.env.FUZZ_SEED ?? 1),
  numRuns: Number(process.env.FUZZ_RUNS ?? runs),
});
