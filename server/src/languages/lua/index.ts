import type { Language } from '../kit/language';

export const lua: Language = { name: 'lua', dialects: [], rules: {}, standard: { string: 'string' } };
