import fs from 'node:fs';
import path from 'node:path';
import { scalesOf, strongestOf } from '../../../server/src/context/forgotten/rank';
import { signalGroups, signalNames, type Signal } from '../../../server/src/context/forgotten/signals';
import { examplesFolder, type Example } from './signals';

/** Their weights may be of either sign. Any other signal speaks for a file or not at all. */
const signed: Signal[] = ['size', 'isTemplate', 'changedOften', 'sameLanguage'];
const scales = scalesOf(1, 1).length;
const regularisation = 0.002;
const steps = 60;
const folds = 3;

/** Each candidate is the positions of its features that are not zero, and their values. */
function load() {
  const examples = fs
    .readdirSync(examplesFolder)
    .flatMap((file) => JSON.parse(fs.readFileSync(path.join(examplesFolder, file), 'utf8')) as Example[]);
  return examples.map(({ source, weight, omitted, candidates }) => {
    const strongest = strongestOf(candidates);
    const [ends, columns, values]: number[][] = [[], [], []];
    for (const { signals } of candidates) {
      signalNames.forEach((name, j) => {
        if (signals[name])
          scalesOf(signals[name], strongest[name]).forEach(
            (value, k) => values.push(value) && columns.push(j * scales + k),
          );
      });
      ends.push(values.length);
    }
    const wanted = candidates.findIndex((one) => one.path === omitted);
    return { source, weight, wanted, ends, columns: Uint8Array.from(columns), values: Float32Array.from(values) };
  });
}
type Loaded = ReturnType<typeof load>[number];

function scoresOf({ ends, columns, values }: Loaded, weights: Float64Array): Float64Array {
  const scores = new Float64Array(ends.length);
  for (let i = 0, at = 0; i < ends.length; i++)
    for (; at < ends[i]; at++) scores[i] += weights[columns[at]] * values[at];
  return scores;
}

/** Minimises the cross-entropy between the softmax of the scores and the omitted file, with Adam. */
function fit(examples: Loaded[], names: readonly Signal[]): Float64Array {
  const weights = new Float64Array(signalNames.length * scales);
  const [mean, square] = [weights.slice(), weights.slice()];
  const commits = examples.reduce((sum, { weight }) => sum + weight, 0);
  for (let step = 1; step <= steps; step++) {
    const gradient = weights.map((weight) => regularisation * weight);
    for (const example of examples.filter(({ wanted }) => wanted >= 0)) {
      const { ends, columns, values, wanted, weight } = example;
      const odds = scoresOf(example, weights).map(Math.exp);
      const total = odds.reduce((sum, one) => sum + one);
      for (let i = 0, at = 0; i < ends.length; i++) {
        const error = (weight / commits) * (odds[i] / total - Number(i === wanted));
        for (; at < ends[i]; at++) gradient[columns[at]] += error * values[at];
      }
    }
    gradient.forEach((slope, j) => {
      const name = signalNames[Math.floor(j / scales)];
      mean[j] = 0.85 * mean[j] + 0.15 * slope;
      square[j] = 0.99 * square[j] + 0.01 * slope ** 2;
      const move = (0.2 * (1 - step / steps) * mean[j]) / (Math.sqrt(square[j] / (1 - 0.99 ** step)) + 1e-9);
      if (names.includes(name)) weights[j] = Math.max(signed.includes(name) ? -Infinity : 0, weights[j] - move);
    });
  }
  return weights;
}

/** Each repository is judged by weights that were fitted without it. */
function crossValidate(examples: Loaded[], names: readonly Signal[]) {
  const sources = [...new Set(examples.map(({ source }) => source))];
  const foldOf = ({ source }: Loaded) => sources.indexOf(source) % folds;
  const fitted = Array.from({ length: folds }, (_, fold) =>
    fit(
      examples.filter((one) => foldOf(one) !== fold),
      names,
    ),
  );
  const places = examples.map((example) => {
    const scores = scoresOf(example, fitted[foldOf(example)]);
    return example.wanted < 0 ? Infinity : scores.filter((score) => score >= scores[example.wanted]).length;
  });
  const weightWithin = (count: number) =>
    examples.reduce((sum, { weight }, i) => sum + (places[i] <= count ? weight : 0), 0);
  const percent = (count: number) => +((100 * weightWithin(count)) / weightWithin(Infinity)).toFixed(1);
  return { first: percent(1), 'in five': percent(5), candidates: percent(Number.MAX_VALUE) };
}

export function fitWeights() {
  const examples = load();
  const weights = [...fit(examples, signalNames)].map((weight) => +weight.toFixed(2));
  const rows = signalNames.map((name, j) => `  "${name}": [${weights.slice(j * scales, (j + 1) * scales).join(', ')}]`);
  fs.writeFileSync('server/src/context/forgotten/weights.json', `{\n${rows.join(',\n')}\n}\n`);
  console.log(`${examples.length} examples`, crossValidate(examples, signalNames));
}

export function ablateSignals() {
  const examples = load();
  const variants: [string, readonly Signal[]][] = [
    ['all signals', signalNames],
    ...Object.entries<readonly Signal[]>(signalGroups).map(([name, off]): [string, Signal[]] => [
      `without ${name}`,
      signalNames.filter((one) => !off.includes(one)),
    ]),
    ['only the history of files', signalGroups['history of files']],
  ];
  console.table(Object.fromEntries(variants.map(([name, names]) => [name, crossValidate(examples, names)])));
}
