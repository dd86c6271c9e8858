import type { Language } from '../kit/language';
export const scala: Language = { name: 'scala', dialects: [{name:'scala',grammar:'scala',extensions:['.scala']}], rules: {}, standard: { string: 'string' } };
