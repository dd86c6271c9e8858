import { DiagnosticSeverity, type Diagnostic } from 'vscode-languageserver';
import { contractsOf } from '../../tools/contracts/service';
import { writtenAt } from './contract-features';
import { groupBy } from './group-by';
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

function contractProblems(session: Session): Problem[] {
  const { engine, places } = session;
  const level = session.setting('diagnostics.contracts');
  if (level === 'off') return [];
  const findings = contractsOf(engine).findings.filter(({ severity }) => severity !== 'info' || level === 'all');
  return findings.map(({ type, severity, site, message, related }) => {
    const written = writtenAt(engine, site);
    const range = written ? places.range(site.key, site.at ?? written.start, written.end) : places.rangeOf(site);
    const relatedInformation = related.map(({ site, message }) => ({ location: places.locationOf(site), message }));
    const diagnostic = { range, message, severity: severities[severity], code: type, relatedInformation };
    return { key: site.key, diagnostic };
  });
}

/** Returns a function that brings the editor's diagnostics up to date, for all files, open or not. */
export function diagnosticsPublisher(session: Session): () => Promise<void> {
  const { connection, places } = session;
  let published = new Map<string, string>();
  return () =>
    session.read(undefined, () => {
      const problems = contractProblems(session);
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
