/**
 * Variables that are set outside a deployment's own files: by scripts, CI, chart values and hosting platforms. These have
 * many formats and few ways to write a variable, so they are read line by line. No value is kept.
 */
import { baseNameOf } from '../../languages/kit/paths';
import { namedId, siteAt } from '../model';
import { emptySpec, type Spec } from './spec';

/** Longer lines are data. */
const maxLineLength = 1000;

/** Files of commands. */
export const scriptFile = /^((GNU)?[mM]akefile|[jJ]ustfile|Procfile|\.envrc$)|\.(mk|sh|bash|zsh|bat|cmd|ps1|service)$/;
/** Files, besides YAML, that may have a block of variables. */
export const platformFile =
  /^(Jenkinsfile|(app|launch|tasks|project|\.?devcontainer|nodemon|wrangler|local\.settings)\.jsonc?|(tox|pytest)\.ini|phpunit\.xml(\.dist)?)$|\.(toml|tf)$/;

const blockOfVariables = /(env|environment|variables|vars|args|Values)["'\]]{0,2}[ \t]*[:={\]\r\n]|<env /i;
const helmValues = /^values[\w.-]*\.ya?ml$/;

const assignment = /(?<![\w$.{/-])([A-Z][A-Z\d_]+)=/g;
const exported =
  /(?:\bexport|^\s*@?set|\bsetx|\$env:|^\s*ARG|\s-e|\s--env)[ \t]*["']?(?<=[\s:"'])([A-Za-z_]\w*)(?=[ \t]*[:?+]?=|\s*$)/g;
/** `NAME: value`, `"NAME" = value` and `name: NAME`. */
const entry =
  /(?:^|[\s,"']|(?<!\$)\{)([A-Z][A-Z\d_]+)["']?[ \t]*[:=]|\b(?:name|key)["']?[ \t]*[:=][ \t]*["']?([A-Z][A-Z\d_]+)(?=["',}]|\s*$)/g;
/** Without `export`, and with no command after it, this makes a variable of the script alone. */
const local =
  /^\s*(?:(?:local|readonly|declare) )?\w+(?:[ \t]+[:?+]?=|[:?+]=|=(?:"[^"]*"|'[^']*'|["`]?\$\(.*|\S*)\s*(?:#.*)?$)/;

function read(spec: Spec, key: string, text: string, patternsFor: (row: string) => RegExp[], unit?: string): Spec {
  const known = new Set(spec.detections.flatMap((one) => (one.type === 'named' ? [one.id] : [])));
  for (const [i, row] of text.split('\n').entries()) {
    if (row.length > maxLineLength || /^\s*(#|\/\/)/.test(row)) continue;
    for (const [, first, second] of patternsFor(row).flatMap((pattern) => [...row.matchAll(pattern)])) {
      const id = namedId('env', first ?? second);
      if (known.has(id)) continue;
      known.add(id);
      const site = siteAt(key, i + 1);
      spec.detections.push({ type: 'named', id, role: 'provider', origin: 'config', isTentative: true, site, unit });
    }
  }
  return spec;
}

export function readScript(key: string, text: string, spec = emptySpec()): Spec {
  const exportsAll = /^[ \t]*(set -a\b|set export\b|export[ \t\r]*$|\.EXPORT_ALL_VARIABLES)/m.test(text);
  return read(spec, key, text, (row) =>
    exportsAll ? [exported, entry] : local.test(row) ? [] : [exported, assignment],
  );
}

/** Adds to what another reader found in the file. */
export function readVariableBlocks(key: string, text: string, spec?: Spec): Spec | undefined {
  const name = baseNameOf(key);
  if (name === 'package.json') return read(spec ?? emptySpec(), key, text, () => [assignment]);
  const isChart = helmValues.test(name);
  if (!isChart && !blockOfVariables.test(text)) return spec;
  return read(spec ?? emptySpec(), key, text, () => [entry, assignment], isChart ? '' : undefined);
}
