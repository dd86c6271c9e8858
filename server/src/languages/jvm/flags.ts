import { Flag } from '../../facts/facts';

/** Reachable from subclasses. In Java, a member that is not `Exported`, `Protected` or `Private` belongs to its package. */
export const Protected = Flag.FirstOfLanguage;
/** A lambda that only a function without a result can take. */
export const ReturnsNothing = Flag.FirstOfLanguage << 1;
/** A lambda that only a function with a result can take. */
export const ReturnsValue = Flag.FirstOfLanguage << 2;
/** A lambda that does not list its parameters, and so fits a function with any number of them. */
export const AnyArity = Flag.FirstOfLanguage << 3;
/** An object whose members are also reached through the class around it. */
export const Companion = Flag.FirstOfLanguage << 4;
/** A field that is one of the positions into which its class's values are taken apart. */
export const Component = Flag.FirstOfLanguage << 5;
/** A parameter that opens a further list, as `b` does in `f(a)(b)`. */
export const OpensList = Flag.FirstOfLanguage << 6;
/** A method that other types' values have too, through an extension or an implicit class. */
export const Extends = Flag.FirstOfLanguage << 7;
