import type { Language } from '../kit/language';

export const rust: Language = { name: 'rust', dialects: [], rules: {}, standard: { string: 'string' } };
