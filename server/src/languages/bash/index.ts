import type { Language } from '../kit/language';

export const bash: Language = { name: 'bash', dialects: [], rules: {}, standard: { string: 'string' } };
