// Which catalogues Clew may fetch besides the tracked ones. A repository can only suggest one.
import fs from 'node:fs';
import path from 'node:path';
import { parse } from 'jsonc-parser';
import { catalogueUrlOf } from '../protocol/catalogue-url';
import { writeAtomically } from '../workspace/atomic-write';
import { attempt } from '../workspace/errors';
import { digestOf } from '../workspace/homes';
import { readTextFile } from '../workspace/source-text';
import type { Settings } from './settings';

const maxSettingsBytes = 2 ** 20;

/** One file for each URL, whichever checkout it was given in. */
interface Consent {
  version: 1;
  url: string;
}

const fileOf = (dataFolder: string, url: string): string =>
  path.join(dataFolder, 'allowed-catalogues', `${digestOf(url)}.json`);

export function hasConsent(dataFolder: string, url: string): boolean {
  const stored = attempt(() => JSON.parse(fs.readFileSync(fileOf(dataFolder, url), 'utf8')) as Partial<Consent>);
  return stored?.version === 1 && stored.url === url;
}

export function giveConsent(dataFolder: string, url: string): void {
  const consent: Consent = { version: 1, url };
  writeAtomically(fileOf(dataFolder, url), `${JSON.stringify(consent, undefined, 2)}\n`);
}

/** False if there was none. */
export function withdrawConsent(dataFolder: string, url: string): boolean {
  const had = hasConsent(dataFolder, url);
  fs.rmSync(fileOf(dataFolder, url), { force: true });
  return had;
}

function suggestionIn(checkout: string): unknown {
  const file = path.join(checkout, '.vscode', 'settings.json');
  const text = fs.existsSync(file) && readTextFile(file, maxSettingsBytes);
  if (typeof text !== 'string' || !text.includes('clew.catalogue')) return undefined;
  return attempt(() => (parse(text) as Settings)['clew.catalogue']);
}

/** The valid URLs that `clew.catalogue` has in these checkouts and in the editor. */
export function suggestedCatalogues(checkouts: readonly string[], { catalogue }: Settings): string[] {
  const urls = [catalogue, ...checkouts.map(suggestionIn)].flatMap((value) =>
    typeof value === 'string' && value ? (attempt(() => catalogueUrlOf(value)) ?? []) : [],
  );
  return [...new Set(urls)];
}
