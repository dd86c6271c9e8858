import type { Language } from './kit/language';
import { isGoTemplate } from './kit/pages';

/** Files that hold no program but name code. No grammar reads them: frameworks make their facts from the text. */
export const markup: Language = {
  name: 'markup',
  dialects: [
    { name: 'xml', extensions: ['.xml'], accepts: (text) => /<mapper\s[^>]*\bnamespace\s*=/.test(text) },
    { name: 'jinja', extensions: ['.jinja', '.jinja2', '.j2', '.djhtml'], hosts: ['python'] },
    { name: 'twig', extensions: ['.twig'], hosts: ['php'] },
    { name: 'go-template', extensions: ['.gohtml', '.gotmpl', '.tmpl', '.tpl'], accepts: isGoTemplate, hosts: ['go'] },
    { name: 'angular', extensions: [], hosts: ['typescript'] },
    { name: 'interpolated', extensions: [], hosts: ['python', 'typescript'] },
  ],
  rules: {},
  standard: { string: '' },
};
