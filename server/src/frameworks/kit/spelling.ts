import pluralize from 'pluralize';

// How frameworks derive one name from another.

/** `boat_owner` and `boat-owner` as `BoatOwner`. */
export const pascalCase = (name: string): string =>
  name.replace(/(?:^|[_-])([a-z\d])/g, (_, letter: string) => letter.toUpperCase());

export const camelCase = (name: string): string => name.slice(0, 1) + pascalCase(name).slice(1);

/** A pattern for any of these patterns, which are separated by spaces. */
export const oneOf = (list: string): RegExp => new RegExp(`^(${list.trim().split(/\s+/).join('|')})$`);

/** What the singular of a name may be. The caller keeps the one that names something. */
export const singularsOf = (plural: string): string[] => [
  ...new Set([pluralize.singular(plural), plural.replace(/s$/, ''), plural]),
];

export const snakeCase = (name: string): string =>
  name.replace(/(?<=[a-z\d])[A-Z]|(?<=[A-Z])[A-Z](?=[a-z]{2})/g, '_$&').toLowerCase();
