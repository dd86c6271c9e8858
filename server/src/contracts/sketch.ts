// Detectors and payloads read some text besides the facts. A pack without source keeps a sketch of each file for them.
import type { FileFacts } from '../facts/facts';
import { lacksSource } from '../lookup/source';
import type { Replica } from '../resolve/codebase';
import { failureTest } from './payloads/failure-test';

/** What is read from the text and is not in the facts: some keywords, statuses, marks and the tests of a response. */
const cues = [
  /^[ \t]*(?:import|using|global using|use|require|from)\b/gm,
  /\b(?:public|required|[Tt]rue|[Ff]alse|[1-5]\d\d)\b|\*\*(?=\w)|\?(?=[ \t]*(?:[,)]|$))/gm,
  /\bserde\s*\(\s*default\s*[,)]|`\w+:"[^`\n]*`|\b(?:req|request|r)\.[mM]ethod\b(?: *!=)?/g,
  /\b(?:map|clone)\(\{?|\.(?:json|data|body)(?:\.\w+)? *==?|\.\.\.ctx\.body|\.request\b/g,
  /(?:[nN]amingStrategy|NamingPolicy|ContractResolver)\s*[(=]\s*(?:new )?[\w.]+/g,
  failureTest,
];

/** The text with nothing left but its cues and a dot where each line starts. No offset moves. */
export function sketchOf(text: string): string {
  const blank = text.replace(
    /^([ \t]*)(\S.*)/gm,
    (_, indent: string, rest: string) => indent + '.'.padEnd(rest.length),
  );
  return overlaid(
    blank,
    cues.flatMap((pattern) => Array.from(text.matchAll(pattern), ({ index, 0: cue }) => ({ at: index, name: cue }))),
  );
}

function overlaid(text: string, words: readonly { at: number; name: string }[]): string {
  const units = text.split('');
  for (const { at, name } of words) {
    const isFree = (i: number): boolean => units[at + i] === ' ' || units[at + i] === '.' || units[at + i] === name[i];
    for (let i = 0; i < name.length && (isFree(i) || units[at + i] === '\t'); i++) units[at + i] = name[i];
  }
  return units.join('');
}

/** The kinds whose name is written at their offset. */
const written = /^(?:name|member|module|string|keyword|class|interface|function|method|field|parameter|variable)$/;
const filled = new WeakMap<FileFacts, string>();

/** A file's text, or else its sketch with the names and strings of its facts in their places. */
export function textOrSketchOf(codebase: Replica, key: string): string {
  const text = codebase.readText(key);
  const file = text === undefined ? codebase.graph.file(key) : undefined;
  const facts = file && lacksSource(codebase, key) ? codebase.program.factsOf(file) : undefined;
  if (!facts) return text ?? '';
  const words = () => [...facts.exprs, ...facts.decls.slice(1)].filter(({ kind }) => written.test(kind));
  const sketch = filled.get(facts) ?? overlaid(codebase.readStandIn?.(key, 'sketch') ?? '', words());
  filled.set(facts, sketch);
  return sketch;
}
