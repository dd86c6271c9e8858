import type { Language } from '../kit/language';

export const csharp: Language = { name: 'csharp', dialects: [], rules: {}, standard: { string: 'string' } };
