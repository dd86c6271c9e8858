import type { Language } from './kit/language';

/** Files that describe or query a database, or describe messages. Frameworks make their facts from the text. */
export const schemas: Language = {
  name: 'schemas',
  dialects: [
    {
      name: 'sql',
      extensions: ['.sql', '.pgsql', '.psql', '.ddl'],
      accepts: (text) => /\b(create|alter|drop|rename|select|insert|update|delete|truncate)\s/i.test(text),
    },
    { name: 'proto', extensions: ['.proto'], accepts: (text) => /\bmessage\s/.test(text) },
    { name: 'prisma', extensions: ['.prisma'], accepts: (text) => /\b(model|view)\s/.test(text) },
  ],
  rules: {},
  standard: { string: '' },
};
