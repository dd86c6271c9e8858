import { isUtf8 } from 'node:buffer';
import { detect } from 'chardet';
import iconv from 'iconv-lite';

export interface Decoded {
  /** Without the byte order mark; line ends are as in the file. */
  text: string;
  /** Such as `UTF-8`, `UTF-16LE` or `Shift_JIS`. */
  encoding: string;
  bom: boolean;
  /** `encode` would not give the same bytes back. */
  lossy: boolean;
}

/** Detection is slow, so it sees only this much, from just before the first byte that is not plain ASCII. */
const sampleBytes = 1024;
/** Source may hold a raw NUL in a string; data holds control characters throughout. */
const maxControlShare = 0.02;

/** Undefined if the bytes are not text. */
export function decode(content: Uint8Array): Decoded | undefined {
  const bytes = Buffer.from(content.buffer, content.byteOffset, content.byteLength);
  const encoding = encodingOf(bytes);
  const isPlain = encoding === 'UTF-8';
  const read = (some: Buffer): string =>
    isPlain ? some.toString() : iconv.decode(some, encoding, { stripBOM: false });
  if (isBinary(read(bytes.subarray(0, 8 * sampleBytes)))) return undefined;
  const whole = read(bytes);
  const bom = whole.startsWith('\ufeff');
  // Almost any numbers with zeros between them pass for UTF-32.
  if (encoding.startsWith('UTF-32') && !bom) return undefined;
  const lossy = isPlain ? !isUtf8(bytes) : !bytes.equals(iconv.encode(whole, encoding));
  return { text: bom ? whole.slice(1) : whole, encoding, bom, lossy };
}

/** Text that the encoding cannot hold is written as UTF-8 rather than lost. */
export const encode = ({ text, encoding, bom }: Pick<Decoded, 'text' | 'encoding' | 'bom'>): Buffer =>
  Buffer.from(iconv.encode(bom ? `\ufeff${text}` : text, canEncode(text, encoding) ? encoding : 'UTF-8'));

export const canEncode = (text: string, encoding: string): boolean =>
  iconv.decode(iconv.encode(text, encoding), encoding, { stripBOM: false }) === text;

function encodingOf(bytes: Buffer): string {
  // ASCII in UTF-16 is valid UTF-8 too, with a NUL after each character.
  if (isUtf8(bytes) && !bytes.subarray(0, 4).includes(0)) return 'UTF-8';
  const start = Math.max(0, bytes.findIndex((byte) => byte === 0 || byte > 127) - sampleBytes / 4) & ~1;
  const sample = bytes.subarray(start, start + sampleBytes);
  // The detector rules UTF-8 out at one stray byte, which would garble every other character.
  const count = (characters: RegExp): number => sample.toString().match(characters)?.length ?? 0;
  if (count(/[\u0080-\ufffc]/g) > count(/\ufffd|\0/g)) return 'UTF-8';
  const detected = detect(sample);
  return detected && detected !== 'ASCII' && iconv.encodingExists(detected) ? detected : 'ISO-8859-1';
}

function isBinary(sample: string): boolean {
  // eslint-disable-next-line no-control-regex
  const controls = sample.includes('\0') ? (sample.match(/[\0-\b\x0e-\x1a]/g)?.length ?? 0) : 0;
  return controls > Math.max(2, sample.length * maxControlShare);
}
