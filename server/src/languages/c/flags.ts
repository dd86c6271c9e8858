import { Flag } from '../../facts/facts';

export const CFlag = {
  /** In a branch of an `#if` that the usual build leaves out. */
  Unusual: Flag.FirstOfLanguage,
  /** A macro with parameters. */
  TakesArguments: Flag.FirstOfLanguage << 1,
  Const: Flag.FirstOfLanguage << 2,
  Pointer: Flag.FirstOfLanguage << 3,
  Virtual: Flag.FirstOfLanguage << 4,
  /** A template's specialisation, which has the name of the template itself. */
  Specialised: Flag.FirstOfLanguage << 5,
  /** A definition that any other replaces. */
  Weak: Flag.FirstOfLanguage << 6,
  /** Unusual because it is for another compiler or platform. */
  Foreign: Flag.FirstOfLanguage << 7,
  /** Defined outside its class or namespace, under a qualified name. */
  OutOfLine: Flag.FirstOfLanguage << 8,
  /** Named through a macro, as in `int PREFIX(scan)(void)`. */
  Wrapped: Flag.FirstOfLanguage << 9,
} as const;
