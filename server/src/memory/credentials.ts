export const knownShapes: [string, RegExp][] = [
  ['a private key', /-----BEGIN [A-Z ]*PRIVATE KEY/],
  ['an AWS access key', /\b(?:AKIA|ASIA)[A-Z0-9]{16}\b/],
  ['a GitHub token', /\b(?:gh[pousr]_[A-Za-z0-9]{30,}|github_pat_\w{30,})/],
  ['a GitLab token', /\bglpat-[\w-]{20,}/],
  ['a Slack token', /\bxox[abeprs]-[\w-]{10,}|hooks\.slack\.com\/services\/T\w+\/B\w+\/\w{16,}/],
  ['a Stripe key', /\b(?:[sr]k_(?:live|test)|whsec)_[A-Za-z0-9]{16,}/],
  ['a Google API key', /\bAIza[\w-]{35}/],
  ['an API key', /\bsk-(?=[\w-]*\d)(?=[\w-]*[A-Za-z0-9]{16})[\w-]{20,}|\bSG\.[\w-]{20,}\.[\w-]{20,}/],
  ['an access token', /\b(?:npm|hf)_[A-Za-z0-9]{30,}|\bpypi-AgE[\w-]{30,}/],
  ['a JSON Web Token', /\beyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]{8,}/],
];

export const authorization = /\b(?:Bearer|Basic) ([\w.~+/-]{20,})/g;
export const passwordInUrl = /[a-z0-9]:\/\/[^\s:/@]*:([^\s/@]+)@/gi;
export const labelledValue =
  /(?:(pass(?:word|wd|phrase)|pwd)|secret|token|(?:api|access|account|private|secret)[ _-]?key)["'`]?(?:\s*(?!::)[:=]+\s*| is )["'`]?([^\s"'`,;]+)/gi;

/** Stands for a secret: `$DB_PASSWORD`, `<token>`, `****`. */
export const isPlaceholder = (value: string): boolean =>
  /^[$<{%[*.…]|^x+$|^[A-Z]+(?:_[A-Z0-9]+)+$/.test(value) || /^(?:pass(?:word)?|pwd|secret|token|key)$/i.test(value);

/** A call, an element, a member, an address or a path. */
export const isCode = (value: string): boolean =>
  /\(|^[a-z_][\w.]*(?:\[[\w-]*\]|\[$|<\w+>)|^[a-z_]+(?:\.\w+)+$|^[a-z]+:\/\/|^~\/|^[a-z]:\\/i.test(value) ||
  /^@?[a-z\d_.-]*(?:\/[a-z\d_.-]+)+\/?$|^[\w./-]*\/[\w.-]+\.[a-z]{1,5}$/.test(value);

/** An algorithm, an encoding, a standard, a quantity or a date. */
const isTerm = (value: string): boolean =>
  /^(?:base\d\d|sha-?\d|[hrep]s\d{3}|aes-?\d|rsa-?\d{4}|argon2|pbkdf2|ed25519|oauth2|uuid|utf-?\d|x\.?509|u?int\d\d$)/i.test(
    value,
  ) || /^(?:(?:rfc|iso|erc|eip|bip|pkcs|fips)[-#]?\d+$|\d+(?:[-+.–]\d+)?[-+]?[a-z]+$|\d{4}-\d\d-\d\dT)/i.test(value);

/** Words, numbers and versions joined into a name or an adjective: `Auth0-issued`, `accessTokenV2`, `per-user-v2`. */
function isCompound(value: string, isPassword: boolean): boolean {
  const parts = value.split(/[-_./]|(?<=[a-z\d])(?=[A-Z][a-z]|V\d)/);
  const isWord = (part: string): boolean =>
    /^(?:(?:[A-Za-z][a-z]*|[A-Z]+|OAuth)\d{0,4}|\d{1,4}[a-z]*|[a-z]\d\d?[a-z])$/.test(part);
  // People build passwords from words too, so after that label only a description passes.
  const ending = isPassword
    ? /(?:ed|ble|ant|only|long|safe|free|hash|chars|characters|digits)$/i
    : /^(?:[a-z]{3,}|id|[a-z]{0,2}\d{1,2}|(?:token|key|secret)\d)$/i;
  return (
    parts.length > 1 &&
    parts.every(isWord) &&
    parts.some((part) => /^[a-z]{4}/i.test(part)) &&
    ending.test(parts[parts.length - 1])
  );
}

/** Letters mixed with digits that spell nothing. */
export function looksSecret(written: string, isPassword = false): boolean {
  const value = written.replace(/(?<![.)])[.)]+$/, '');
  if (value.length < 7 || isPlaceholder(value) || !/\d/.test(value) || !/[a-z]/i.test(value)) return false;
  const bare = value.replace(/[!?:]$/, '');
  return !isCode(value) && !isTerm(bare) && !isCompound(bare, isPassword);
}

/** What kind of credential the text seems to hold, if any. The credential itself is never repeated. */
export function credentialIn(text: string): string | undefined {
  const known = knownShapes.find(([, shape]) => shape.test(text));
  if (known) return known[0];
  if ([...text.matchAll(authorization)].some(([, value]) => looksSecret(value))) return 'an Authorization header';
  if ([...text.matchAll(passwordInUrl)].some(([, value]) => !isPlaceholder(value))) return 'a password in a URL';
  const isSecret = ([, password, value]: string[]): boolean => looksSecret(value, password !== undefined);
  return [...text.matchAll(labelledValue)].some(isSecret) ? 'a password, key or token' : undefined;
}
