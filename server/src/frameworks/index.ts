import { familyOf, languages } from '../languages';
import type { Language } from '../languages/kit/language';
import { django } from './django';
import type { Framework } from './kit/framework';
import { spring } from './spring';

const frameworks: readonly Framework[] = [django, spring];

const byLanguage = new Map(
  languages.map((language) => [
    language,
    frameworks.filter((one) => one.languages.includes(language.name) || one.languages.includes(familyOf(language))),
  ]),
);

export const frameworksOf = (language: Language): readonly Framework[] => byLanguage.get(language) ?? [];
