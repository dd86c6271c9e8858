import { familyOf, languages } from '../languages';
import type { Language } from '../languages/kit/language';
import { agenda } from './agenda';
import { android } from './android';
import { angularProviders } from './angular-providers';
import { bull } from './bull';
import { celery } from './celery';
import { databaseFrameworks } from './database';
import { django } from './django';
import { dramatiq } from './dramatiq';
import { entityManager } from './entity-manager';
import { eventBus } from './event-bus';
import { eventEmitters } from './event-emitters';
import { fastapi } from './fastapi';
import { flask } from './flask';
import { flutter } from './flutter';
import { hangfire } from './hangfire';
import { higherOrder } from './higher-order';
import { importlib } from './importlib';
import { guice, injekt, koin } from './injection';
import { inlineHandlers, inlineRoutes } from './inline-handlers';
import { inversify } from './inversify';
import type { Framework, Provider } from './kit/framework';
import { koaState } from './koa-state';
import { laravel } from './laravel';
import { massTransit } from './masstransit';
import { mediatr } from './mediatr';
import { mock } from './mock';
import { mongoose } from './mongoose';
import { mvvmToolkit } from './mvvm-toolkit';
import { mybatis } from './mybatis';
import { nestjs } from './nestjs';
import { sequelizeRows, typeOrmRows } from './node-orms';
import { nuxt } from './nuxt';
import { oban } from './oban';
import { otp } from './otp';
import { pgBoss } from './pg-boss';
import { phoenix } from './phoenix';
import { pinia } from './pinia';
import { protobuf } from './protobuf';
import { pyQt } from './pyqt';
import { pytest } from './pytest';
import { qt } from './qt';
import { rails, resque, sidekiq } from './rails';
import { react } from './react';
import { redux } from './redux';
import { rq } from './rq';
import { rxjs } from './rxjs';
import { spring, springFiles } from './spring';
import { sqlalchemy } from './sqlalchemy';
import { svelte } from './svelte';
import { swiftUi } from './swiftui';
import { symfony } from './symfony';
import { templateFrameworks } from './templates';
import { trpc } from './trpc';
import { tsyringe } from './tsyringe';
import { unplugin } from './unplugin';
import { unreal } from './unreal';
import { vue } from './vue';
import { vuex } from './vuex';
import { xaml } from './xaml';
import { zustand } from './zustand';

// One a line, in the order of the alphabet.
// prettier-ignore
const frameworks: readonly Framework[] = [
  agenda,
  android,
  angularProviders,
  bull,
  celery,
  django,
  dramatiq,
  entityManager,
  eventBus,
  eventEmitters,
  fastapi,
  flask,
  ...flutter,
  guice,
  hangfire,
  higherOrder,
  importlib,
  injekt,
  inlineHandlers,
  inlineRoutes,
  inversify,
  koaState,
  koin,
  laravel,
  massTransit,
  mediatr,
  mock,
  mongoose,
  mvvmToolkit,
  mybatis,
  nestjs,
  nuxt,
  oban,
  otp,
  pgBoss,
  phoenix,
  pinia,
  protobuf,
  pyQt,
  pytest,
  qt,
  rails,
  react,
  redux,
  resque,
  rq,
  rxjs,
  sequelizeRows,
  sidekiq,
  spring,
  springFiles,
  sqlalchemy,
  svelte,
  swiftUi,
  symfony,
  ...templateFrameworks,
  trpc,
  tsyringe,
  typeOrmRows,
  unplugin,
  unreal,
  vue,
  vuex,
  xaml,
  zustand,
  // Last, so that SQL belongs to the symbols that the others declare.
  ...databaseFrameworks,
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
