import type { Language } from '../kit/language';

export const c: Language = { name: 'c', dialects: [], rules: {}, standard: { string: 'string' } };
