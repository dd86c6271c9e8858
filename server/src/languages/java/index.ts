import type { Language } from '../kit/language';

export const java: Language = { name: 'java', dialects: [], rules: {}, standard: { string: 'string' } };
