import { stemmer } from 'stemmer';

const unspaced = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}ー]/u.source;
const startsUnspaced = new RegExp(`^${unspaced}`, 'u');
/** In order: a run without spaces between words, a plural acronym (`URLs`), an acronym, a word, a number, other scripts. */
const wordPattern = new RegExp(
  `${unspaced}+|${/\p{Lu}{2,}s(?!\p{Ll})|\p{Lu}+(?!\p{Ll})|\p{Lu}?[\p{Ll}\p{M}]+|\p{N}+|[\p{L}\p{M}]+/u.source}`,
  'gu',
);
const asciiWordPattern = /[A-Z]{2,}s(?![a-z])|[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+/g;

const stopWords = new Set(
  `a about also am an and any are as at be because been being but by can could did do does doing for from had has have
  having he her here him his how i if in into is it its itself just let like may me might must my no nor not of on onto or
  our please rather really shall she should so some such than that the their them then there these they this those thus
  to too us very via was we were what when where whether which while who whom whose why will with would you your
  s t d m ll re ve don doesn didn isn aren wasn won shouldn wouldn couldn`.split(/\s+/),
);

/** The lower-case words of prose or code: `parseHTTPRequest` gives parse, http, request. Unspaced scripts give pairs. */
export function splitWords(text: string): string[] {
  // The Unicode classes take several times as long.
  if (/^\w*$/.test(text)) return text.match(asciiWordPattern)?.map((word) => word.toLowerCase()) ?? [];
  const words: string[] = [];
  for (const word of text.match(wordPattern) ?? []) {
    if (word.length <= 2 || !startsUnspaced.test(word)) words.push(word.toLowerCase());
    else for (let i = 0; i + 2 <= word.length; i++) words.push(word.slice(i, i + 2));
  }
  return words;
}

export const isStopWord = (word: string): boolean => stopWords.has(word);

const maxKnownStems = 20_000;
const stems = new Map<string, string>();

/** The form under which a lower-case word is indexed. British and American endings share one. */
export function stem(word: string): string {
  if (word.length <= 3 || !/^[a-z]+$/.test(word)) return word;
  if (stems.size > maxKnownStems) stems.clear();
  return stems.get(word) ?? learn(word);
}

function learn(word: string): string {
  // A slice would keep its whole file alive.
  const copy = Buffer.from(word, 'latin1').toString('latin1');
  const stemmed = stemmer(american(copy));
  stems.set(copy, stemmed);
  return stemmed;
}

function american(word: string): string {
  if (!/[iy]s[eia]|our/.test(word)) return word;
  return word
    .replace(/(?<=[a-z]{3})([iy])s(e|es|ed|er|ers|ing|ation|ations)$/, '$1z$2')
    .replace(/(?<=[a-z]{3})our(s|ed|ing|hood)?$/, 'or$1');
}

/** The words of a text that carry meaning. */
export const contentWords = (text: string): string[] => splitWords(text).filter((word) => !isStopWord(word));

/** The stems of a text's content words, in order and with repeats. */
export const termsOf = (text: string): string[] => contentWords(text).map(stem);

/** A name without its case and separators, so that `HTTPS_PORT`, `httpsPort` and "https port" are one. */
export const foldName = (name: string): string => name.toLowerCase().replace(/[^\p{L}\p{N}\p{M}]/gu, '');
