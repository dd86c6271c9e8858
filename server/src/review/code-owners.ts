import { cached } from '../protocol/cached';
import { textsAt } from '../workspace/git-objects';
import { gitignoreRules } from '../workspace/gitignore';

/** In the order in which GitHub looks, then GitLab's own. */
const places = ['.github/CODEOWNERS', 'CODEOWNERS', 'docs/CODEOWNERS', '.gitlab/CODEOWNERS'];
/** GitLab's `^[Name][2] @default`. A pattern that starts with a bracket goes on after it. */
const sectionHeading = /^\^?\[([^\]]+)\](?:\[\d+\])?(?=\s|$)/;
const entry = /^(?:\\.|[^\s\\])+/;

/** The users and teams that own a path of the checkout. E-mail addresses are left out. */
export type CodeOwners = (path: string) => string[];

/** The file at the base counts, as on GitHub, so that a change cannot choose its own owners. */
export async function codeOwnersAt(checkout: string, commit: string): Promise<CodeOwners> {
  const found = await textsAt(checkout, commit, places);
  return parseCodeOwners(found.find(({ text }) => text !== undefined)?.text ?? '');
}

/** The last line that matches a path decides, in each section. */
export function parseCodeOwners(text: string): CodeOwners {
  const sections = new Map<string, { matches(path: string): boolean; owners: string[] }[]>();
  let section = { name: '', owners: [] as string[] };
  for (const line of text.split(/[\r\n]+/).map((one) => one.trim())) {
    const heading = sectionHeading.exec(line);
    const pattern = heading?.[0] ?? entry.exec(line)?.[0];
    if (!pattern || /^[#!]/.test(pattern)) continue;
    const words = line.slice(pattern.length).split('#', 1)[0].match(/\S+/g);
    const owners = words?.filter((word) => /^@[\w./-]+$/.test(word));
    if (heading) section = { name: heading[1].toLowerCase(), owners: owners ?? [] };
    else
      cached(sections, section.name, () => []).push({ matches: matcherOf(pattern), owners: owners ?? section.owners });
  }
  return (path) => [
    ...new Set([...sections.values()].flatMap((rules) => rules.findLast((rule) => rule.matches(path))?.owners ?? [])),
  ];
}

/** As in .gitignore, except that `docs/*` leaves out the folders below. */
function matcherOf(pattern: string): (path: string) => boolean {
  const { rules } = gitignoreRules(pattern);
  const isShallow = /[^*]\/\*$/.test(pattern);
  return (path) => {
    const folder = path.slice(0, path.lastIndexOf('/') + 1);
    return rules.ignores(path) && !(isShallow && folder !== '' && rules.ignores(folder));
  };
}
