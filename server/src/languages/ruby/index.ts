import type { Language } from '../kit/language';

export const ruby: Language = { name: 'ruby', dialects: [], rules: {}, standard: { string: 'string' } };
