import { baseNameOf } from '../../languages/kit/paths';
import { namedId, siteAt } from '../model';
import { usableValue } from './setting-values';
import { emptySpec, type Spec } from './spec';

/** Records that a file sets a variable. Of its value only an address is kept. */
export function setVariable(spec: Spec, key: string, line: number, name: string, written = '', unit?: string): void {
  if (!/^[A-Za-z_][\w.]*$/.test(name)) return;
  spec.detections.push({
    type: 'named',
    id: namedId('env', name),
    role: 'provider',
    origin: 'config',
    site: siteAt(key, line),
    unit,
  });
  const value = usableValue(name, written);
  if (value !== undefined) spec.settings.push({ key, name, value, unit });
}

/** A variable that a sample file has commented out is optional. */
export function readDotEnv(key: string, text: string): Spec {
  const spec = emptySpec();
  let openQuote = '';
  text.split('\n').forEach((row, i) => {
    // The lines of a quoted value, such as a private key, may look like assignments.
    if (openQuote) {
      if (row.includes(openQuote)) openQuote = '';
      return;
    }
    if (row.includes('-----BEGIN') && !row.includes('-----END')) openQuote = '-----END';
    const [, name, value] = /^\s*(?:export\s+)?([\w.]+)\s*=\s*(.*)$/.exec(row.trimEnd()) ?? [];
    const offered = /^# ?([A-Z][A-Z\d_]+)=/.exec(row)?.[1];
    if (offered && /example|sample|template|dist/.test(baseNameOf(key)))
      spec.detections.push({
        type: 'named',
        id: namedId('env', offered),
        role: 'provider',
        isOptional: true,
        site: siteAt(key, i + 1),
      });
    if (!name) return;
    if (/^["'`]/.test(value) && !value.includes(value[0], 1)) openQuote = value[0];
    setVariable(spec, key, i + 1, name, value.replace(/\s#.*/, ''));
  });
  return spec;
}

export function readDockerfile(key: string, text: string): Spec {
  const spec = emptySpec();
  let continues = false;
  text.split('\n').forEach((row, i) => {
    const rest = continues ? row : /^\s*ENV\s+(.*)/i.exec(row)?.[1];
    if (rest === undefined || /^\s*#/.test(rest)) return;
    const spaced = continues ? null : /^(\w+)\s+(\S*)/.exec(rest);
    const pairs = spaced ? [spaced] : rest.matchAll(/(?:^|\s)(\w+)=("[^"]*"|'[^']*'|\S*)/g);
    for (const [, name, value] of pairs) setVariable(spec, key, i + 1, name, value);
    continues = !spaced && rest.trimEnd().endsWith('\\');
  });
  return spec;
}
