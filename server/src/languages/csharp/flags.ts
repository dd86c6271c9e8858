import { Flag } from '../../facts/facts';

export const CSharpFlag = {
  /** A static method whose first parameter is written with `this`. */
  ExtensionMethod: Flag.FirstOfLanguage,
  /** A delegate type, which is read as an interface with the one method `Invoke`. */
  Delegate: Flag.FirstOfLanguage << 1,
  /** An extension member that is used on the type, not on a value of it. */
  ExtendsType: Flag.FirstOfLanguage << 2,
  /** A hidden member that a source generator writes for the member at the same place. */
  Generated: Flag.FirstOfLanguage << 3,
} as const;

/** The name of the declaration that holds a file's `global using` directives, by which other files find them. */
export const globalUsings = 'global using';
