import { bash } from './bash';
import { c } from './c';
import { cpp } from './cpp';
import { csharp } from './csharp';
import { dart } from './dart';
import { elixir } from './elixir';
import { go } from './go';
import { java } from './java';
import type { Dialect, Family, Language } from './kit/language';
import { kotlin } from './kotlin';
import { lua } from './lua';
import { markup } from './markup';
import { php } from './php';
import { python } from './python';
import { ruby } from './ruby';
import { rust } from './rust';
import { scala } from './scala';
import { schemas } from './schemas';
import { scipLanguage } from './scip';
import { swift } from './swift';
import { typescript } from './typescript';

// prettier-ignore
export const languages: readonly Language[] = [
  typescript, python, go, java, kotlin, scala, csharp, rust, c, cpp, php, ruby, swift, bash, lua, dart, elixir, markup,
  schemas,
];

export interface KnownDialect extends Dialect {
  language: Language;
}

const families = [undefined, ...new Set(languages.map(({ name, family = name }) => family))];
const dialects = [...languages, ...families.map((family) => scipLanguage(family, languages))].flatMap((language) =>
  language.dialects.map((dialect) => ({ ...dialect, language })),
);
const byName = new Map(dialects.map((dialect) => [dialect.name, dialect]));
const byExtension = new Map(dialects.flatMap((dialect) => dialect.extensions.map((ending) => [ending, dialect])));
const doubleExtensions = [...byExtension.keys()].filter((ending) => ending.lastIndexOf('.') > 0);

/** Source files that Clew has no grammar for; `index_status` names them. */
const unreadExtensions: Record<string, string> = {
  Ada: '.adb .ads',
  Assembly: '.asm .s',
  Clojure: '.clj .cljs .cljc',
  COBOL: '.cbl .cob',
  CoffeeScript: '.coffee',
  Crystal: '.cr',
  Elm: '.elm',
  Erlang: '.erl .hrl',
  'F#': '.fs .fsx',
  Fortran: '.f90 .f95 .f03',
  GDScript: '.gd',
  Groovy: '.groovy',
  Haskell: '.hs',
  Julia: '.jl',
  Lisp: '.lisp .el .scm .rkt',
  Nim: '.nim',
  'Objective-C': '.m .mm',
  OCaml: '.ml .mli',
  Pascal: '.pas',
  Perl: '.pl .pm',
  PowerShell: '.ps1 .psm1',
  R: '.r',
  Solidity: '.sol',
  Tcl: '.tcl',
  'Visual Basic': '.vb',
  Zig: '.zig',
};
const unreadByExtension = new Map(
  Object.entries(unreadExtensions).flatMap(([name, endings]) => endings.split(' ').map((ending) => [ending, name])),
);

const extensionOf = (path: string): string => path.slice(Math.max(path.lastIndexOf('.'), path.lastIndexOf('/'), 0));

export function languageOfPath(path: string): KnownDialect | undefined {
  const extension = extensionOf(path);
  const double = doubleExtensions.find((ending) => path.endsWith(ending));
  return double ? byExtension.get(double) : (byExtension.get(extension) ?? byExtension.get(extension.toLowerCase()));
}

/** Like `languageOfPath`, for extensions that several languages share. */
export function languageOfText(path: string, text: string): KnownDialect | undefined {
  const dialect = languageOfPath(path);
  return byName.get(dialect?.redirect?.(text) ?? '') ?? dialect;
}

/** Those of the dialects with this name, without their dots. */
export const extensionsOf = (name: string): string[] =>
  dialects.flatMap((dialect) => (dialect.name === name ? dialect.extensions.map((ending) => ending.slice(1)) : []));

export const unreadLanguageOf = (path: string): string | undefined =>
  unreadByExtension.get(extensionOf(path).toLowerCase());

/** The language of a dialect, as `FileFacts.dialect` names it. */
export function languageNamed(dialectName: string): Language {
  const dialect = byName.get(dialectName);
  if (!dialect) throw new Error(`Clew has no language called ${dialectName}.`);
  return dialect.language;
}

export const familyOf = (language: Family): string => language.family ?? language.name;

/** Code can name the symbols of any dialect of its family. */
export const familyOfDialect = (dialectName: string): string => familyOf(languageNamed(dialectName));

/** Whether an unproved site in a file of this dialect may mean a symbol of that family. */
export const canName = (dialectName: string, family: string): boolean =>
  familyOfDialect(dialectName) === family || byName.get(dialectName)?.hosts?.includes(family) === true;

/** A page is listed under the template language that its text turned out to be in. */
export const listedDialectOf = (path: string, readAs = ''): string =>
  byName.get(readAs)?.hosts ? readAs : (languageOfPath(path)?.name ?? '');
