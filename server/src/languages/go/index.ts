import type { Language } from '../kit/language';
import { baseNameOf } from '../kit/paths';
import { external, resolvedToType } from '../kit/types';
import { declarationRules } from './declarations';
import { Container, expressionRules } from './expressions';
import { libraries } from './installed';
import { parseManifest } from './manifests';
import { packageOf, resolveModule } from './modules';
import { choosePackageMembers, missingName, versionsOf } from './packages';
import { respellings } from './respellings';
import { statementRules } from './statements';
import { resolve, typeNamedBy, typeOf } from './types';

export const go: Language = {
  name: 'go',
  ecosystem: {
    name: 'golang',
    manifests: ['go.mod'],
    readManifest(key, project) {
      const { path, requires } = parseManifest(key, project.readText(key) ?? '');
      return { name: path, version: '', dependencies: [...requires.keys()] };
    },
    libraries,
  },
  dialects: [{ name: 'go', grammar: 'go', extensions: ['.go'], respellings }],
  rules: { ...declarationRules, ...statementRules, ...expressionRules },
  extensions: 'package',
  declaresInOrder: true,
  embeds: true,
  separateSignatures: true,
  programNamespace: 'main',
  newTakesValues: true,
  staticallyTyped: true,
  structuralTypes: true,
  intrinsics: {
    identity:
      'string url.Parse strings.Trim strings.TrimPrefix strings.TrimSuffix strings.TrimLeft strings.TrimRight strings.TrimSpace strconv.Itoa',
    key: 'rangeKey',
    stringify: '.String',
    format: 'fmt.Sprintf',
    join: 'strings.Join',
    joinPath: 'path.Join url.JoinPath',
  },
  standard: {
    string: 'string',
    boolean: 'bool',
    list: Container.slice,
    iterables: [Container.slice, Container.channel],
  },
  packageOf,
  resolveModule,
  choosePackageMembers,
  missingName,
  missingMember: (type, name, evaluation) => {
    // A prelude has only the part of its package that passes types along.
    if (type.is === 'static' && !type.decl.parent && evaluation.isStandard(type.decl))
      return resolvedToType(external(`${baseNameOf(type.decl.file.path).replaceAll('.', '/')}#${name}`));
    // `Type.Method` is the method as a function of its receiver.
    const found =
      type.is === 'static' && type.decl.parent ? evaluation.memberOf(evaluation.asInstance(type), name) : undefined;
    return found && { ...found, receiver: type };
  },
  resolve,
  typeOf,
  typeNamedBy,
  edgeTarget: (decl, site, evaluation) => (decl.kind === 'method' ? versionsOf(decl, site, evaluation).at(0) : decl),
  hasConditionalVariants: (decl, site, evaluation) => versionsOf(decl, site, evaluation).length > 1,
};
