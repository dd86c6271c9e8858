import type { Language } from '../kit/language';

export const go: Language = { name: 'go', dialects: [], rules: {}, standard: { string: 'string' } };
