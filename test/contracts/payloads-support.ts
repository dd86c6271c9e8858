import { expect } from 'vitest';
import { printShape } from '../../server/src/contracts/payloads/print';
import { comparedContractsOf, payloadIndexOf } from '../../server/src/tools/contracts/service';
import { openWorkspace } from '../support/workspace';
import { filesOf } from './support';

const marker = /[ \t]*(?:\/\/|#) ((?:error|warning) .*)$/gm;

/** The findings about fields must be exactly those that comments such as `// error hull.length` name on their lines. */
export async function expectMismatches(fixture: string): Promise<void> {
  const expected = Object.entries(filesOf(fixture)).flatMap(([key, text]) =>
    text
      .split('\n')
      .flatMap((line, i) =>
        [...line.matchAll(marker)].flatMap(([, all]) => all.split('; ').map((one) => `${key}:${i + 1} ${one}`)),
      ),
  );
  const workspace = await openWorkspace(filesOf(fixture.replace(marker, '')));
  try {
    const { findings, links, problems } = await comparedContractsOf(workspace.engine);
    const actual = findings.flatMap(({ site, severity, field }) =>
      field === undefined ? [] : `${site.key}:${site.line} ${severity} ${field}`,
    );
    expect(problems).toEqual([]);
    expect(links).not.toEqual([]);
    expect(actual.sort()).toEqual(expected.sort());
  } finally {
    await workspace.close();
  }
}

/** The known shapes of each provider, as in `GET /boats response`. */
export async function shapesOf(fixture: string): Promise<Record<string, string>> {
  const workspace = await openWorkspace(filesOf(fixture));
  try {
    const { contracts } = await comparedContractsOf(workspace.engine);
    const providers = contracts.filter(({ role }) => role === 'provider');
    const rows = payloadIndexOf(workspace.engine)
      .payloadsOf(providers)
      .flatMap((payloads, i) =>
        Object.entries(payloads).flatMap(([part, shape]) =>
          shape ? [[`${providers[i].id.replace(/^http::(\w+)::/, '$1 ')} ${part}`, printShape(shape)]] : [],
        ),
      );
    return Object.fromEntries(rows);
  } finally {
    await workspace.close();
  }
}
