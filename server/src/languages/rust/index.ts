import type { Language } from '../kit/language';
import { typeNamedBy } from './annotations';
import { cargo } from './cargo';
import { declarationRules } from './declarations';
import { expressionRules } from './expressions';
import { expectedType } from './inference';
import { macroRules } from './macros';
import { overridden, resolve } from './meanings';
import { pathRules } from './paths';
import { respellings } from './respellings';
import { genericsOf } from './types';
import { typeOf, typeOfDecl } from './values';

export const rust: Language = {
  name: 'rust',
  ecosystem: cargo,
  dialects: [{ name: 'rust', grammar: 'rust', extensions: ['.rs'], respellings }],
  rules: { ...declarationRules, ...expressionRules, ...macroRules, ...pathRules },
  staticallyTyped: true,
  extensions: 'anywhere',
  intrinsics: {
    identity: 'String.from Url.parse Some Ok .to_owned .as_str .into .unwrap .expect',
    stringify: '.to_string',
    orElse: '.unwrap_or .unwrap_or_else',
    format: 'format! std.format fmt.format',
    list: 'vec vec!',
    each: '.for_each',
    wrapper: 'Ref RefMut Box Rc Arc Option Result',
  },
  standard: { string: 'str' },
  resolve,
  typeOf,
  typeNamedBy,
  typeOfDecl,
  expectedType,
  typeParametersOf: genericsOf,
  overridden,
};
