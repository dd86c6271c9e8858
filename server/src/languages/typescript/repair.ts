import { blank } from '../kit/blank';

/** Rewrites valid TypeScript that the grammar cannot read, keeping every offset. */
export function repair(text: string): string {
  return (
    text
      // A generic call signature on a new line, in code without semicolons.
      .replace(
        /(?<=[\w>\])}'"][ \t]*\r?\n(?:[ \t]*(?:\/\/.*|\/?\*.*)?\r?\n){0,40}[ \t]*)[ \t](?=<\s*(?:const |\/[/*]|[A-Z]))/g,
        ';',
      )
      // Variance: `interface Box<in out T>`.
      .replace(/(?<=[<,]\s{0,40})(?:in\s+out|in|out)(?=\s+[A-Z_$]\w*\s*(?:[,>=]|extends\b))/g, blank)
      .replace(/(?<=\bexport\s)type(?=\s*\*)/g, blank)
      .replace(/(?<=<)typeof import\([^()\n]{1,200}\)(?=>\()/g, (type) => 'any'.padEnd(type.length))
  );
}
