import type { Language } from '../kit/language';

export const elixir: Language = { name: 'elixir', dialects: [], rules: {}, standard: { string: 'string' } };
