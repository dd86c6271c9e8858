const knownShapes: [string, RegExp][] = [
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
  ['an Authorization header', /\b(?:Bearer|Basic) (?=[\w.~+/-]*\d)[\w.~+/-]{20,}/],
];

const passwordInUrl = /\b[a-z][a-z0-9+.-]*:\/\/[^\s:/@]*:([^\s/@]+)@/gi;
const labelledValue =
  /(?:pass(?:word|wd|phrase)|pwd|secret|token|(?:api|access|account|private|secret)[ _-]?key)["'`]?(?:\s*[:=]+\s*| is )["'`]?([^\s"'`,;]+)/gi;

/** Stands for a secret: `$DB_PASSWORD`, `<token>`, `****`. */
const isPlaceholder = (value: string): boolean =>
  /^[$<{%[*.…]|^x+$|^(?:pass(?:word)?|pwd|secret)$|^[A-Z]+(?:_[A-Z0-9]+)+$/.test(value);

/** Letters mixed with digits, and not code, a path, an algorithm or a quantity. */
function looksSecret(value: string): boolean {
  if (value.length < 7 || isPlaceholder(value) || !/\d/.test(value) || !/[a-z]/i.test(value)) return false;
  const isCode = /\(|^[a-z_]+(?:\.\w+)+$|^[a-z]+:\/\//i.test(value) || /^[a-z\d_.-]*(?:\/[a-z\d_.-]+)+$/.test(value);
  const isTerm = /^(?:base\d\d|sha-?\d|[hre]s\d{3}|aes-?\d|argon2|pbkdf2|ed25519|oauth2|uuid|utf-?\d|\d+-?[a-z]+$)/i;
  return !isCode && !isTerm.test(value);
}

/** What kind of credential the text seems to hold, if any. The credential itself is never repeated. */
export function credentialIn(text: string): string | undefined {
  const known = knownShapes.find(([, shape]) => shape.test(text));
  if (known) return known[0];
  if ([...text.matchAll(passwordInUrl)].some(([, value]) => !isPlaceholder(value))) return 'a password in a URL';
  const values = [...text.matchAll(labelledValue)].map(([, value]) => value.replace(/[.)]+$/, ''));
  return values.some(looksSecret) ? 'a password, key or token' : undefined;
}
