import type { Language } from '../kit/language';

export const kotlin: Language = { name: 'kotlin', dialects: [], rules: {}, standard: { string: 'string' } };
