import type { Language } from '../kit/language';

export const python: Language = { name: 'python', dialects: [], rules: {}, standard: { string: 'string' } };
