import { expect } from 'vitest';
import { contractsOf } from '../../server/src/tools/contracts/service';
import { openWorkspace, type WorkspaceOptions } from '../support/workspace';

const marker = /\s*(?:\/\/|#) ((?:provides|consumes) .*)$/;

/** Splits a text at its `--- repo/path` lines. */
export function filesOf(fixture: string): Record<string, string> {
  const [, ...parts] = fixture.split(/^--- (\S+)\n/m);
  return Object.fromEntries(parts.flatMap((part, i) => (i % 2 === 0 ? [[part, parts[i + 1]]] : [])));
}

export async function reportOf(fixture: string, options?: WorkspaceOptions) {
  const workspace = await openWorkspace(filesOf(fixture), options);
  try {
    return await contractsOf(workspace.engine);
  } finally {
    await workspace.close();
  }
}

const shortId = (id: string) => id.replace(/^http::(\w+)::/, '$1 ');

/**
 * The contracts in code must be exactly those that comments such as `// provides GET /boats; consumes topic::moored`
 * name on their lines.
 */
export async function expectContracts(fixture: string): Promise<void> {
  const expected = Object.entries(filesOf(fixture)).flatMap(([key, text]) =>
    text.split('\n').flatMap((line, i) => {
      let role = '';
      return (marker.exec(line)?.[1].split('; ') ?? []).map((claim) => {
        role = /^(provid|consum)es /.exec(claim)?.[0] ?? role;
        return `${key}:${i + 1} ${role}${claim.replace(role, '')}`;
      });
    }),
  );
  const { contracts, problems } = await reportOf(fixture.replace(new RegExp(marker, 'gm'), ''));
  const actual = contracts
    .filter(({ origin }) => origin === 'code' || origin === 'generated')
    .map(({ id, role, site }) => `${site.key}:${site.line} ${role.replace(/r$/, 's')} ${shortId(id)}`);
  expect(problems).toEqual([]);
  expect(actual.sort()).toEqual(expected.sort());
}

const place = ({ site }) => `${site.key}:${site.line}`;

export const linksOf = ({ links }) =>
  links.map(({ consumer, provider, confidence }) => `${place(consumer)} -> ${place(provider)} ${confidence}`).sort();

export const alarmsOf = ({ findings }) =>
  findings
    .filter(({ severity }) => severity !== 'info')
    .map((finding) => `${finding.severity} ${finding.type} ${place(finding)} ${shortId(finding.id)}`);

/** Each listener's id, with the name of the symbol at which its links end. */
export async function handlersOf(fixture: string): Promise<string[]> {
  const workspace = await openWorkspace(filesOf(fixture));
  try {
    const { contracts } = await contractsOf(workspace.engine);
    return contracts
      .filter(({ role, kind }) => role === 'consumer' && (kind === 'topic' || kind === 'ws'))
      .map(({ id, handler, symbol }) => `${id} ${workspace.engine.graph.nameOf(handler >= 0 ? handler : symbol)}`);
  } finally {
    await workspace.close();
  }
}
