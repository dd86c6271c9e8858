import { Parser } from 'htmlparser2';
import { blank } from '../kit/blank';

const isCode = (type = ''): boolean => /^(|module|(text|application)\/(javascript|typescript|babel))$/i.test(type);

/** The text with everything but its script blocks blanked, so that lines and offsets stay as they are. */
export function scriptsOnly(text: string): string {
  let result = '';
  let start = -1;
  const parser: Parser = new Parser(
    {
      onopentag(name, attributes) {
        if (name === 'script' && isCode(attributes.type)) start = parser.endIndex + 1;
      },
      onclosetag(name, isImplied) {
        if (name !== 'script' || start < 0) return;
        const end = isImplied ? text.length : parser.startIndex;
        result += blank(text.slice(result.length, start)) + text.slice(start, end);
        start = -1;
      },
    },
    { decodeEntities: false, recognizeSelfClosing: false },
  );
  parser.end(text);
  return result + blank(text.slice(result.length));
}
