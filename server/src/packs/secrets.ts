// Takes secrets out of a text before it is indexed, so that neither a pack's source nor its facts hold them.
import { languageOfPath } from '../languages';
import {
  authorization,
  isCode,
  isPlaceholder,
  knownShapes,
  labelledValue,
  looksSecret,
  passwordInUrl,
} from '../memory/credentials';
import { splitWords } from '../search/words';

const keyFile =
  /\.(pem|key|p12|pfx|jks|keystore|ppk|tfstate)$|(^|\/)(id_(rsa|dsa|ecdsa|ed25519)|\.(npmrc|netrc|pypirc|pgpass|htpasswd|git-credentials)|credentials(\.json)?)$/i;
const envFile = /(^|\/)(\.env[^/]*|[^/]+\.env)$/;
const settingsFile =
  /\.(ya?ml|json[c5]?|toml|ini|cfg|conf|config|properties|xml|tf|tfvars|sh)$|(^|\/)[^/]*Dockerfile[^/]*$/;

const label = String.raw`(?:pass(?:word|wd|phrase)?|pwd|secret|token|credentials?|(?:api|access|account|private|secret|signing|encryption|master)[_.-]?key(?:[_.-]?base)?)`;
const privateKey = /-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----((?:[\w+/=\s:,]|\\n|-(?!-))*)/g;
const shapes = knownShapes.slice(1).map(([, shape]) => new RegExp(`(${shape.source})`, 'g'));
const quotedValue = new RegExp(
  String.raw`${label}["']?\]?\s{0,9}(?::=|=>|[:=])\s{0,9}["'\x60]([^\s"'\x60]{6,})["'\x60]`,
  'gi',
);
const setValue = new RegExp(String.raw`${label}["']?(?:[ \t]{0,9}[:=][ \t]{0,9}|>)["']?([^\s"'<,]+)`, 'gi');
/** Kubernetes gives a variable's name and its value a line each. */
const namedValue = new RegExp(String.raw`${label}["']?\r?\n[ \t]*value:[ \t]*["']?([^\s"']+)`, 'gi');
const secretData = /^(?:data|stringData):[ \t]*\r?\n((?:[ \t]+.*\r?\n?)+)/gm;
const envValue = /^[ \t]*(?:export )?([\w.]+)[ \t]*=[ \t]*["']?([^\r\n]*?)["']?\r?$/gm;

/** Of the same length, so that no offset moves. */
const masked = (value: string): string => value.replace(/\\n|\S/g, (part) => (part.length > 1 ? part : 'x'));

/** Masks the last group of each match that passes the test. */
function mask(text: string, pattern: RegExp, isSecret: (value: string, groups: string[]) => boolean): string {
  return text.replace(pattern, (whole: string, ...rest: unknown[]) => {
    const groups = rest.slice(0, -2) as string[];
    const value = groups[groups.length - 1];
    const at = whole.lastIndexOf(value);
    return isSecret(value, groups) ? whole.slice(0, at) + masked(value) + whole.slice(at + value.length) : whole;
  });
}

/** `access_token` and `X-Api-Key` name a secret, and are not one. */
const namesSecret = (value: string): boolean =>
  /^[a-z_.-]+$/i.test(value) && /^(?:password|secret|token|key)$/.test(splitWords(value).at(-1) ?? '');
const isValue = (value: string): boolean =>
  !isPlaceholder(value) &&
  !/^(?:true|false|null|read|write|none|[\^~]?\d+\.\d[\w.-]*|\d{1,5}|[|>][-+]?|[&!#].*)$/i.test(value);
/** A number, a word, a topic or a host: what links services. */
const isPlain = (value: string): boolean =>
  /^[a-z][a-z+]*:\/\/|^\$/.test(value) ||
  (/^[\w./:, -]*$/.test(value) && !/[a-z\d]{20}/i.test(value) && !looksSecret(value.replace(/:\d+/g, '')));

/** Undefined for a file that is nothing but keys. */
export function withoutSecrets(path: string, text: string): string | undefined {
  if (keyFile.test(path)) return undefined;
  for (const shape of [privateKey, ...shapes]) text = mask(text, shape, (value) => value.length >= 12);
  text = mask(text, authorization, (value) => looksSecret(value));
  text = mask(text, passwordInUrl, (value) => !isPlaceholder(value));
  text = mask(text, quotedValue, (value) => isValue(value) && !isCode(value) && !namesSecret(value));
  if (envFile.test(path))
    text = mask(
      text,
      envValue,
      (value, [name]) => !isPlain(value) || /KEY|SECRET|PASS|TOKEN|SALT|CREDENTIAL/i.test(name),
    );
  if (settingsFile.test(path)) {
    for (const pattern of [setValue, namedValue]) text = mask(text, pattern, isValue);
    if (/^kind: *Secret\b/m.test(text))
      text = text.replace(secretData, (block) =>
        mask(block, /^[ \t]+(?:[\w.-]+:[ \t]+)?(?![|>][-+]?\r?$)(\S.*)/gm, () => true),
      );
  }
  // In code, a value without quotes is a name.
  if (!languageOfPath(path))
    text = mask(text, labelledValue, (value, [password]) => looksSecret(value, Boolean(password)));
  return text;
}
