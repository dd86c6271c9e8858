import type { Language } from '../kit/language';
import { maven } from './artifacts';
import { originOf } from './generated';
import { chooseOverload, placeArguments } from './overloads';
import { choosePackageMembers } from './packages';
import { isGuessedConstructor } from './sites';
import { primitive, Standard } from './standard';
import { commonType } from './types';
import { typeNamedBy } from './values';

/** What Java, Kotlin and Scala have in common. They share their packages, so each can call the others. */
export const family = {
  family: 'java',
  ecosystem: maven,
  callsSkipVariables: true,
  implicitThis: true,
  qualifiedNames: true,
  overloads: true,
  staticallyTyped: true,
  functionalInterfaces: true,
  intrinsics: {
    qualifier: /^java\.\w+\./,
    identity: `String URI URI.create Uri.parse String.valueOf StringBuilder Some Objects.requireNonNull
      Optional.ofNullable .strip .trimEnd .removeSuffix .replaceAll .toURL .toURI`,
    stringify: '.toString',
    orElse: '.orElse .orElseGet .getOrElse',
    format: 'String.format MessageFormat.format .formatted',
    upperCase: '.toUpperCase .uppercase',
    join: '.joinToString',
    resolve: 'URL',
    list: 'Arrays.asList List.of Set.of Collections.singletonList Collections.singleton listOf arrayOf setOf',
    wrapper: 'Option Optional Result Lazy',
  },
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
  commonType,
  chooseOverload,
  placeArguments,
  edgeTarget: (decl, site, evaluation) => (isGuessedConstructor(decl, site, evaluation) ? decl.parent : originOf(decl)),
  hasConditionalVariants: isGuessedConstructor,
} satisfies Partial<Language>;
