import type { Language } from '../kit/language';

export const php: Language = { name: 'php', dialects: [], rules: {}, standard: { string: 'string' } };
