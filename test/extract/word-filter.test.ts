import fc from 'fast-check';
import { expect, test } from 'vitest';
import { wordFilterOf, wordTest } from '../../server/src/facts/word-filter';

test('a filter never rules out a name that its text holds', () => {
  const name = fc.string({ unit: fc.constantFrom(...'ab_1$é?-語'), minLength: 1 });
  const property = fc.property(
    fc.array(name, { minLength: 1, maxLength: 300 }),
    fc.constantFrom(' ', '.', '\n'),
    (names, gap) => {
      const filter = wordFilterOf(names.join(gap));
      return names.every((one) => wordTest(one)(filter));
    },
  );
  fc.assert(property, { seed: 16 });
});

test('a filter rules out nearly all other names', () => {
  const names = (prefix: string) => Array.from({ length: 1000 }, (_, i) => prefix + i);
  const filter = wordFilterOf(names('held').join(' '));
  expect(names('other').filter((name) => wordTest(name)(filter)).length).toBeLessThan(50);
});
