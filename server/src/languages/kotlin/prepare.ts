// The grammar reads several common forms wrongly. Each is respelt here, in the same number of characters.

/** Stands for the `@` of an annotation that was respelt as a statement. */
export const annotationMark = 'ª';

const annotation = String.raw`@[\w.]+(?:\((?:"(?:[^"\\\n]|\\.)*"|[^()"]|\((?:"(?:[^"\\\n]|\\.)*"|[^()"])*\))*\))?`;
const declarationAhead = String.raw`(?=(?:[a-z]+ ){0,5}(?:class|interface|object|fun|val|var|typealias)\b)`;
const topLevelAnnotations = new RegExp(String.raw`^(?:${annotation}(?:\s|//.*\n)+){1,30}${declarationAhead}`, 'gm');
const oneAnnotation = new RegExp(`(${annotation})( ?)`, 'g');

/** At the top level, `@Service class Shop {}` would be read as an annotated infix call. */
const annotationsAsStatements = (text: string): string =>
  text.replace(topLevelAnnotations, (run) =>
    run.replace(
      oneAnnotation,
      (_, written: string, space: string) => annotationMark + written.slice(1) + (space && ';'),
    ),
  );

/** `load<Shop>(id)` would be read as two comparisons; `load[Shop](id)` has one reading. */
const typeArgumentsAsIndexes = (text: string): string =>
  text.replace(/(?<=\b[a-z]\w{0,80})<[A-Z][\w.]*(?:<[A-Z][\w., ]*>)?>(?=\()/g, (written) =>
    written.replaceAll('<', '[').replaceAll('>', ']'),
  );

/** After `by delegate`, a class's body would be read as the delegate's lambda. */
const withoutDelegation = (text: string): string =>
  text.replace(
    /(?<=[:,]\s{1,20}[A-Z][\w.]{0,80}(?:<[\w<>?*,. ]{1,80}>)?) by [\w.]+(?=,| \{)/g,
    (written, at: number) => {
      const line = text.slice(text.lastIndexOf('\n', at) + 1, at);
      return /^[^(]*\bva[lr] /.test(line) ? written : ' '.repeat(written.length);
    },
  );

export const prepare = (text: string): string =>
  withoutDelegation(typeArgumentsAsIndexes(annotationsAsStatements(text)));
