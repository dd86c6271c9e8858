import { InputError } from '../protocol/input-error';
import { decode } from '../workspace/decode';
import { messageOf } from '../workspace/errors';

export const maxInputBytes = 1 << 20;

export class TooLarge extends InputError {
  constructor() {
    super('The input is over the limit of 1 MB.');
  }
}

/** The text of standard input or of a request's body. */
export async function readText(stream: AsyncIterable<Buffer>): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stream) {
    if ((size += chunk.length) > maxInputBytes) throw new TooLarge();
    chunks.push(chunk);
  }
  // Windows PowerShell writes UTF-16.
  return decode(Buffer.concat(chunks))?.text ?? '';
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new InputError(`The input is not JSON: ${messageOf(error)}`);
  }
}
