import type { Language } from '../kit/language';

export const typescript: Language = { name: 'typescript', dialects: [], rules: {}, standard: { string: 'string' } };
