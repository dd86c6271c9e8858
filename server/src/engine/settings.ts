import { excludeProblems } from '../workspace/inventory';

export type Settings = Readonly<Record<string, unknown>>;

/** The settings that decide what is indexed. */
export interface IndexSettings {
  exclude: string[];
  maxFileBytes: number;
  readsLibraries: boolean;
  /** Values that could not be used, in words for the user. */
  problems: string[];
}

const defaultMaxFileSizeKB = 1024;
const largestMaxFileSizeKB = 64 * 1024;

export function indexSettingsOf({
  exclude = [],
  maxFileSizeKB = defaultMaxFileSizeKB,
  libraries = true,
}: Settings): IndexSettings {
  const problems: string[] = [];
  const patterns = Array.isArray(exclude) ? exclude.filter((pattern) => typeof pattern === 'string') : [];
  if (!Array.isArray(exclude) || patterns.length < exclude.length)
    problems.push('The exclude setting must be a list of glob patterns; what is not is left unused.');
  problems.push(...excludeProblems(patterns).map((why) => `In the exclude setting, ${why}; it is left unused.`));
  const isSize = typeof maxFileSizeKB === 'number' && maxFileSizeKB >= 1 && maxFileSizeKB <= largestMaxFileSizeKB;
  if (!isSize)
    problems.push(
      `The maxFileSizeKB setting must be from 1 to ${largestMaxFileSizeKB}; ${defaultMaxFileSizeKB} is used.`,
    );
  if (typeof libraries !== 'boolean') problems.push('The libraries setting must be true or false; true is used.');
  return {
    readsLibraries: libraries !== false,
    exclude: patterns,
    maxFileBytes: Math.floor(isSize ? maxFileSizeKB : defaultMaxFileSizeKB) * 1024,
    problems,
  };
}
