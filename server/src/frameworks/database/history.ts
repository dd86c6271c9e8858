import { baseNameOf, repoOf } from '../../languages/kit/paths';
import { isTestPath } from '../../workspace/file-roles';

// What a file's path tells about its place in a database's history.

/** Who declares a name, the most authoritative first. A snapshot is a whole schema, such as `schema.rb`. */
export const Origin = { Migration: 0, Snapshot: 1, Model: 2, Test: 3 } as const;
export type Origin = (typeof Origin)[keyof typeof Origin];

const migrationStep = /migrat|changelog|^(alembic|versions|evolutions|drizzle)$/i;
const version = /^v?(\d+(?:[._-]\d+)*)/i;
const undoFile = /(^|[._-])(down|undo|rollback)\.\w+$|^U\d[\d._]*__/;
/** Folders that say nothing about which database is meant. */
const generic =
  /^(src|main|resources|java|kotlin|internal|pkg|lib|priv|repo|conf|config|scripts?|db|databases?|data|store|storage|sql|ddl|schemas?|prisma|flyway|liquibase|pg|postgres(ql)?|mysql|mariadb|sqlite3?|h2|mssql|oracle|v?\d.*)$/i;

const stepsOf = (key: string): string[] => key.split('/').slice(1);

export function originOf(key: string): Origin {
  if (isTestPath(key.slice(repoOf(key).length + 1))) return Origin.Test;
  const isMigration = version.test(baseNameOf(key)) || stepsOf(key).some((step) => migrationStep.test(step));
  return isMigration && !/^(latest|schema|structure)\b/i.test(baseNameOf(key)) ? Origin.Migration : Origin.Snapshot;
}

export const isUndoFile = (key: string): boolean =>
  undoFile.test(baseNameOf(key)) || /\/(down|undo|rollback|revert)\/[^/]*\.sql$/.test(key);

/** The part of a repository that a file belongs to. Files with one scope describe one database. */
export function scopeOf(key: string): string {
  const folders = stepsOf(key).slice(0, -1);
  const end = folders.findIndex((folder) => migrationStep.test(folder));
  return [repoOf(key), ...folders.slice(0, end < 0 ? undefined : end).filter((one) => !generic.test(one))].join('/');
}

/** Sorts as text in the order of versions: `V1__a`, `V1_1__b`, `V2__c`, `V10__d`. */
export function versionKeyOf(key: string): string {
  const padded = (numbers: string): string => numbers.replace(/\d+/g, (digits) => digits.padStart(20, '0'));
  return key
    .split('/')
    .map((step) => padded(step.replace(version, (_, numbers: string) => `${numbers.replace(/\D/g, '.')} `)))
    .join('/');
}
