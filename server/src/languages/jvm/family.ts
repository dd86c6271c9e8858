import type { Language } from '../kit/language';
import { originOf } from './generated';
import { chooseOverload, placeArguments } from './overloads';
import { choosePackageMembers } from './packages';
import { isGuessedConstructor } from './sites';
import { primitive, Standard } from './standard';
import { typeNamedBy } from './values';

/** What Java, Kotlin and Scala have in common. They share their packages, so each can call the others. */
export const family = {
  family: 'java',
  callsSkipVariables: true,
  implicitThis: true,
  qualifiedNames: true,
  overloads: true,
  staticallyTyped: true,
  functionalInterfaces: true,
  standard: {
    string: Standard.string,
    boolean: primitive('boolean'),
    root: Standard.object,
    list: Standard.array,
    iterables: [Standard.iterable, Standard.array],
  },
  packageOf: (_, namespace) => namespace,
  resolveModule: (specifier) => ({ is: 'package', name: specifier }),
  choosePackageMembers,
  typeNamedBy,
  chooseOverload,
  placeArguments,
  edgeTarget: (decl, site, evaluation) => (isGuessedConstructor(decl, site, evaluation) ? decl.parent : originOf(decl)),
  hasConditionalVariants: isGuessedConstructor,
} satisfies Partial<Language>;
