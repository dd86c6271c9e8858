import { isUtf8 } from 'node:buffer';

export type Encoding = 'utf8' | 'utf16le' | 'utf16be' | 'latin1';

export interface Decoded {
  /** Without the byte order mark; line ends are as in the file. */
  text: string;
  encoding: Encoding;
  bom: boolean;
  /** Stray bytes became U+FFFD, so `encode` would not give the same bytes back. */
  lossy: boolean;
}

/** How much of a file decides whether it is UTF-16 or binary. */
const sampleBytes = 8000;
/** Source may hold a raw NUL in a string; data holds control bytes throughout. */
const maxControlShare = 0.02;
const marks: [Encoding, Buffer][] = [
  ['utf8', Buffer.from([0xef, 0xbb, 0xbf])],
  ['utf16le', Buffer.from([0xff, 0xfe])],
  ['utf16be', Buffer.from([0xfe, 0xff])],
];

/** Undefined if the bytes are not text. */
export function decode(content: Uint8Array): Decoded | undefined {
  const all = Buffer.from(content.buffer, content.byteOffset, content.byteLength);
  const [marked, mark] = marks.find(([, start]) => start.equals(all.subarray(0, start.length))) ?? [];
  const bytes = all.subarray(mark?.length ?? 0);
  const bom = mark !== undefined;
  const sample = bytes.subarray(0, sampleBytes);
  const encoding = marked ?? unmarkedUtf16(sample) ?? 'utf8';
  if (encoding !== 'utf8') {
    const units = Buffer.from(bytes.subarray(0, bytes.length & ~1));
    const text = (encoding === 'utf16be' ? units.swap16() : units).toString('utf16le');
    if (isBinary(Buffer.from(text.slice(0, sampleBytes)))) return undefined;
    return { text, encoding, bom, lossy: units.length < bytes.length };
  }
  if (isBinary(sample)) return undefined;
  const text = bytes.toString('utf8');
  if (isUtf8(bytes)) return { text, encoding, bom, lossy: false };
  const stray = text.match(/\ufffd/g)?.length ?? 0;
  const sound = text.match(/[\u0080-\ufffc]/g)?.length ?? 0;
  if (bom || sound >= stray) return { text, encoding, bom, lossy: true };
  return { text: bytes.toString('latin1'), encoding: 'latin1', bom, lossy: false };
}

/** Text that Latin-1 cannot hold is written as UTF-8 rather than lost. */
export function encode({ text, encoding, bom }: Pick<Decoded, 'text' | 'encoding' | 'bom'>): Buffer {
  if (encoding === 'latin1') return Buffer.from(text, /[\u0100-\uffff]/.test(text) ? 'utf8' : 'latin1');
  const marked = bom ? `\ufeff${text}` : text;
  return encoding === 'utf16be' ? Buffer.from(marked, 'utf16le').swap16() : Buffer.from(marked, encoding);
}

/** Source is mostly ASCII, so in UTF-16 every other byte is zero. */
function unmarkedUtf16(sample: Buffer): Encoding | undefined {
  if (sample.length < 4 || !sample.includes(0)) return undefined;
  const zeros = [0, 0];
  sample.forEach((byte, i) => (zeros[i & 1] += byte === 0 ? 1 : 0));
  const [even, odd] = zeros.map((count) => count / (sample.length / 2));
  return odd > 0.6 && even < 0.05 ? 'utf16le' : even > 0.6 && odd < 0.05 ? 'utf16be' : undefined;
}

function isBinary(sample: Buffer): boolean {
  if (!sample.includes(0)) return false;
  const controls = sample.filter((byte) => byte < 9 || (byte > 13 && byte < 27)).length;
  return controls > Math.max(2, sample.length * maxControlShare);
}
