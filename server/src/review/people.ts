/** Tells the authors of commits apart, and which of them could be asked for a review. */
import { cached } from '../protocol/cached';
import { runGit } from '../workspace/git';

export interface Contact {
  name: string;
  email: string;
}

const bot =
  /\[bot\]|(^|[\s._+-])(ro)?bot($|[\s@._-])|dependabot|renovate|github[ -]actions?|greenkeeper|semantic-release|^copilot$/i;
const address = /<?[^\s<>@]+@[^\s<>@]+>?/g;
const forgeAddress = /^(?:\d+[+-])?([^@]+)@users\.noreply\.git(?:hub|lab)\.com$/;
/** Many people commit under one of these. */
const placeholder = /^(root|admin|user|unknown|ubuntu|your name|no-?reply@.*|you@example\.com|)$/;

const contactsIn = (text: string): Contact[] =>
  Array.from(text.matchAll(/^(.*?) ?<([^<>\n]*)>$/gm), ([, name, email]) => ({ name, email }));

/** Contacts that share any of these are one person. */
function aliasesOf({ name, email }: Contact): string[] {
  const all = [name.toLowerCase(), email.toLowerCase(), forgeAddress.exec(email.toLowerCase())?.[1] ?? ''];
  return all.filter((alias) => !placeholder.test(alias));
}

/**
 * Gives each author of the commits in `range` one name, without any e-mail address. It is empty for a bot, and for an
 * author of the change since `commit`. Git applies `.mailmap`; most repositories have none, so contacts are joined too.
 */
export async function reviewerNames(
  root: string,
  commit: string,
  range: string[],
): Promise<(contact: Contact) => string> {
  const [log, own] = await Promise.all([
    runGit(root, ['log', '--format=%aN <%aE>', ...range, '--']),
    authorsOfChange(root, commit),
  ]);
  const people = [...own, ...contactsIn(log)].filter(({ name, email }) => !bot.test(name) && !bot.test(email));
  const parents = new Map<string, string>();
  const rootOf = (alias: string): string => {
    for (let parent; (parent = parents.get(alias));) alias = parent;
    return alias;
  };
  for (const [first, ...others] of people.map(aliasesOf))
    for (const other of others) if (rootOf(other) !== rootOf(first)) parents.set(rootOf(other), rootOf(first));
  const personOf = (contact: Contact): string => rootOf(aliasesOf(contact)[0] ?? '');
  const names = new Map(own.map((contact) => [personOf(contact), '']));
  const shown = (contact: Contact): string =>
    cached(names, personOf(contact), () => contact.name.replace(address, '').trim());
  // A full name is better than a login, and a recent one than an old one.
  for (const contact of people) if (contact.name.includes(' ')) shown(contact);
  return (contact) =>
    personOf(contact) === '' || bot.test(contact.name) || bot.test(contact.email) ? '' : shown(contact);
}

/** A change with no commit yet is the configured user's. */
async function authorsOfChange(root: string, commit: string): Promise<Contact[]> {
  const format = '--format=%aN <%aE>%n%(trailers:key=Co-authored-by,valueonly)';
  const written = await runGit(root, ['log', format, `${commit}..HEAD`, '--']);
  if (written) return contactsIn(written);
  const setting = async (name: string) => (await runGit(root, ['config', '--get', name]).catch(() => '')).trim();
  const contact = `${await setting('user.name')} <${await setting('user.email')}>`;
  return contactsIn(await runGit(root, ['check-mailmap', '--', contact]).catch(() => contact));
}
