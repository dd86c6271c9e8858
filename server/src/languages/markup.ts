import type { Language } from './kit/language';

/** Files that hold no program but name code. No grammar reads them: frameworks make their facts from the text. */
export const markup: Language = {
  name: 'markup',
  dialects: [{ name: 'xml', extensions: ['.xml'], accepts: (text) => /<mapper\s[^>]*\bnamespace\s*=/.test(text) }],
  rules: {},
  standard: { string: '' },
};
