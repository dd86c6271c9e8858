import type { Language } from '../kit/language';

export const cpp: Language = { name: 'cpp', dialects: [], rules: {}, standard: { string: 'string' } };
