import type { Language } from './kit/language';
import { isGoTemplate } from './kit/pages';

/** A mapper file, a bean file, or an Android manifest or layout that names code. */
const namesClasses = (text: string): boolean =>
  /<mapper\s[^<>]*\bnamespace\s*=|<(\w+:)?beans[\s>]/.test(text) ||
  (text.includes('schemas.android.com/apk/res/android') &&
    /<(manifest|fragment|variable)\s|android:onClick|tools:context|<[a-z]\w*\./.test(text));

/** Files that hold no program but name code. No grammar reads them: frameworks make their facts from the text. */
export const markup: Language = {
  name: 'markup',
  dialects: [
    {
      name: 'xml',
      extensions: ['.xml'],
      accepts: (text) => namesClasses(text) || text.includes('<databaseChangeLog'),
      hosts: ['java'],
    },
    { name: 'class-list', extensions: ['.factories', '.imports'], accepts: (text) => /^[\w.]+\.[A-Z]/m.test(text) },
    { name: 'xaml', extensions: ['.xaml', '.axaml'], hosts: ['csharp'] },
    { name: 'qt-form', extensions: ['.ui'], accepts: (text) => text.includes('<ui version=') },
    { name: 'jinja', extensions: ['.jinja', '.jinja2', '.j2', '.djhtml'], hosts: ['python'] },
    { name: 'twig', extensions: ['.twig'], hosts: ['php'] },
    { name: 'go-template', extensions: ['.gohtml', '.gotmpl', '.tmpl', '.tpl'], accepts: isGoTemplate, hosts: ['go'] },
    { name: 'angular', extensions: [], hosts: ['typescript'] },
    { name: 'interpolated', extensions: [], hosts: ['python', 'typescript'] },
  ],
  rules: {},
  standard: { string: '' },
};
