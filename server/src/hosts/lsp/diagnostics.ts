import { DiagnosticSeverity, type Diagnostic } from 'vscode-languageserver';
import { describeSite, type Finding } from '../../contracts/model';
import type { Engine } from '../../engine/engine';
import { groupBy } from '../../protocol/group-by';
import { withoutBackticks } from '../../protocol/wording';
import { ruleProblemsOf, violationsOf } from '../../rules';
import { comparedContracts, comparedContractsOf } from '../../tools/contracts/service';
import { packOf } from '../../workspace/repositories';
import { writtenAt } from './contract-features';
import { keyOfSpot } from './places';
import type { Session } from './session';

interface Problem {
  key: string;
  diagnostic: Diagnostic;
}

const severities = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  info: DiagnosticSeverity.Information,
};

/** A finding in a pack is shown at its side in a checkout, and not at all if it has none. */
function inCheckout({ repositories }: Engine, finding: Finding): Finding[] {
  const { site, message, related } = finding;
  if (!packOf(repositories, site.repo)) return [finding];
  const side = related.find((other) => !packOf(repositories, other.site.repo));
  return side
    ? [{ ...finding, site: side.site, message: `${describeSite(site)}: ${message}`, related: [{ site, message }] }]
    : [];
}

function contractProblems(session: Session): Problem[] {
  const { engine, places } = session;
  const level = session.setting('diagnostics.contracts');
  if (level === 'off') return [];
  const findings = comparedContracts(engine).findings.filter(({ severity }) => severity !== 'info' || level === 'all');
  return findings
    .flatMap((one) => inCheckout(engine, one))
    .map(({ type, severity, site, message, related }) => {
      const written = writtenAt(engine, site);
      const range = written ? places.range(site.key, site.at ?? written.start, written.end) : places.rangeOf(site);
      const relatedInformation = related.map(({ site, message }) => ({ location: places.locationOf(site), message }));
      const diagnostic = { range, message, severity: severities[severity], code: type, relatedInformation };
      return { key: site.key, diagnostic };
    });
}

async function ruleProblems(session: Session): Promise<Problem[]> {
  const { engine, places } = session;
  if (!session.isOn('diagnostics.rules')) return [];
  const violations = (await violationsOf(engine)).map((violation): Problem => {
    const { at, length, message, severity, rule } = violation;
    const key = keyOfSpot(violation);
    const relatedInformation = [{ location: places.locationOf(rule), message: 'The rule' }];
    const range = places.range(key, at, at + length);
    return {
      key,
      diagnostic: {
        range,
        message: withoutBackticks(message),
        severity: severities[severity],
        code: 'rule',
        relatedInformation,
      },
    };
  });
  const faults = (await ruleProblemsOf(engine)).map(({ message, severity, ...place }): Problem => ({
    key: keyOfSpot(place),
    diagnostic: {
      range: places.rangeOf(place),
      message: withoutBackticks(message),
      severity: severities[severity],
      code: 'rule-file',
    },
  }));
  return [...violations, ...faults];
}

/** Returns a function that brings the editor's diagnostics up to date, for all files, open or not. */
export function diagnosticsPublisher(session: Session): () => Promise<void> {
  const { connection, places } = session;
  let published = new Map<string, string>();
  return () =>
    session.read(undefined, async () => {
      if (session.setting('diagnostics.contracts') !== 'off') await comparedContractsOf(session.engine);
      const problems = [...contractProblems(session), ...(await ruleProblems(session))];
      const current = new Map<string, string>();
      for (const [uri, inFile] of groupBy(problems, ({ key }) => places.uriOf(key))) {
        const diagnostics = inFile.map(({ diagnostic }) => ({ ...diagnostic, source: 'Clew' }));
        current.set(uri, JSON.stringify(diagnostics));
        if (current.get(uri) !== published.get(uri)) void connection.sendDiagnostics({ uri, diagnostics });
      }
      for (const uri of published.keys())
        if (!current.has(uri)) void connection.sendDiagnostics({ uri, diagnostics: [] });
      published = current;
    });
}
