import { familyOf, languages } from '../languages';
import type { Language } from '../languages/kit/language';
import { django } from './django';
import { flutter } from './flutter';
import type { Framework, Provider } from './kit/framework';
import { laravel } from './laravel';
import { mybatis } from './mybatis';
import { nuxt } from './nuxt';
import { react } from './react';
import { spring } from './spring';
import { templateFrameworks } from './templates';

// One a line, in the order of the alphabet.
// prettier-ignore
const frameworks: readonly Framework[] = [
  django,
  flutter,
  laravel,
  mybatis,
  nuxt,
  react,
  spring,
  ...templateFrameworks,
];

const byLanguage = new Map(
  languages.map((language) => [
    language,
    frameworks.filter((one) => one.languages.includes(language.name) || one.languages.includes(familyOf(language))),
  ]),
);

export const frameworksOf = (language: Language): readonly Framework[] => byLanguage.get(language) ?? [];

const hookNames = ['resolve', 'typeOf', 'typeOfDecl', 'wrapped'] as const;
export type HookName = (typeof hookNames)[number];
type Hook = { framework: Framework; provider: Provider };

const hooksByLanguage = new Map(
  languages.map((language) => {
    const all = frameworksOf(language).flatMap((framework) =>
      framework.providers.map((provider) => ({ framework, provider })),
    );
    return [language, new Map(hookNames.map((name) => [name, all.filter(({ provider }) => provider[name])]))];
  }),
);

/** The providers that have a hook, for a language's files. */
export const hooksOf = (language: Language, name: HookName): readonly Hook[] =>
  hooksByLanguage.get(language)?.get(name) ?? [];
