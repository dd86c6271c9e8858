// The grammar rejects some common forms. Each is respelt here, in the same number of characters.

/** The parameters of a lambda that follows a colon lose their types. */
const withoutParameterTypes = (text: string): string =>
  text.replace(/(?<=[\w)\]]: \()[^()\n]+(?=\) =>\r?$)/gm, (parameters) =>
    parameters.replace(/:(?:[^,[]|\[[^\]]*\]+)+/g, (type) => ' '.repeat(type.length)),
  );

/** A lambda's parameter called `extension` is renamed, together with all else that may be that local. */
const withoutFalseKeyword = (text: string): string =>
  /\bextension =>/.test(text) ? text.replace(/(?<![.\w]|def )extension\b(?! ?[([])/g, 'extensio_') : text;

export const prepare = (text: string): string => withoutFalseKeyword(withoutParameterTypes(text));
