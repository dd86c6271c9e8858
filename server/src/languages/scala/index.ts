import type { Language } from '../kit/language';

export const scala: Language = { name: 'scala', dialects: [], rules: {}, standard: { string: 'string' } };
