import { Flag } from '../../facts/facts';

export const RustFlag = {
  /** A macro that gives the content of an `Option` or a `Result`, as `?` does. */
  Unwraps: Flag.FirstOfLanguage,
  /** `mod name;`, which is read as an import of the module's file. */
  FileModule: Flag.FirstOfLanguage << 1,
  /** A method that takes `&self` or `&mut self`. */
  Borrows: Flag.FirstOfLanguage << 2,
  /** A struct or variant whose fields have no names. */
  Positional: Flag.FirstOfLanguage << 3,
  InImpl: Flag.FirstOfLanguage << 4,
  /** A method that takes `self: Pin<...>`. */
  Pinned: Flag.FirstOfLanguage << 5,
  /** An `extern crate` that brings in the crate's macros. */
  MacroUse: Flag.FirstOfLanguage << 6,
} as const;

/** The name of a type parameter that stands for one predicate of a `where` clause: its `type` has its `bases`. */
export const wherePredicate = 'where';
/** The name of an impl for a type parameter. */
export const blanket = '_';
