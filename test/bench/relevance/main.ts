import * as omissionFit from '../forgotten/fit';
import { collectSignals as collectOmissions } from '../forgotten/signals';
import { ablateSignals, fitWeights } from './fit';
import { measureSearch } from './search';
import { collectSignals } from './signals';

const commands = {
  search: measureSearch,
  signals: collectSignals,
  fit: fitWeights,
  ablate: ablateSignals,
  omissions: collectOmissions,
  'fit-omissions': omissionFit.fitWeights,
  'ablate-omissions': omissionFit.ablateSignals,
};

export async function main(names: string[]) {
  const unknown = names.find((name) => !Object.hasOwn(commands, name));
  if (unknown) throw new Error(`There is no step called ${unknown}. There are: ${Object.keys(commands).join(', ')}.`);
  for (const name of names.length > 0 ? names : ['search', 'signals', 'ablate']) {
    console.log(`\n${name}`);
    await commands[name]();
  }
}
