import type { Language } from '../kit/language';

export const dart: Language = { name: 'dart', dialects: [], rules: {}, standard: { string: 'string' } };
