import type { Language } from '../kit/language';

export const swift: Language = { name: 'swift', dialects: [], rules: {}, standard: { string: 'string' } };
