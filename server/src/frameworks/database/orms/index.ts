import type { Orm } from '../orm';
import { activeRecord } from './active-record';
import { knex, squirrel } from './builders';
import { django } from './django';
import { drizzle } from './drizzle';
import { eloquent } from './eloquent';
import { entityFramework } from './entity-framework';
import { gorm } from './gorm';
import { jpa } from './jpa';
import { prisma } from './prisma';
import { sequelize } from './sequelize';
import { sqlalchemy } from './sqlalchemy';
import { typeorm } from './typeorm';

/** A call belongs to the first that knows its query, so the plain builders come last. */
// prettier-ignore
export const orms: Orm[] = [
  activeRecord, django, drizzle, eloquent, entityFramework, gorm, jpa, prisma, sequelize, sqlalchemy, typeorm,
  knex, squirrel,
];
