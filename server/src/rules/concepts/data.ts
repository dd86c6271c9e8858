import type { Concepts } from './concept';

/** Storing data, the values that need care, and keeping both safe. */
export const dataConcepts: Concepts = {
  migrations: {
    words: `migration, migrate, schema change, ddl, alter table, create table, add column, new column, new table, column,
      flyway, liquibase, alembic, goose, knex, not null, nullable, rollback, reversible, down migration`,
    cues: 'table, schema, persist, store, save, add field, new field, record',
    needs: 'safe schema changes',
    often: 'indexes, table design, backfills',
  },
  'safe schema changes': {
    words: `expand contract, expand and contract, zero downtime, downtime, drop column, rename column, dropping, two release,
      two deploy, two step, later release, separate release, previous release, previous version, table lock, lock table,
      concurrently, destructive, already applied, merged migration, applied migration, forward only, rolling deploy`,
    cues: 'drop, rename, split',
  },
  'table design': {
    words: `primary key, foreign key, constraint, unique constraint, table name, column name, created at, updated at, uuid,
      ulid, auto increment, sequential id, every table, new table, jsonb, varchar, cascade`,
    cues: 'entity, model',
    often: 'tenancy, indexes',
  },
  indexes: {
    words: 'index, indices, explain, query plan, full scan, table scan, sequential scan, concurrently',
    cues: 'slow query, filter by, sort by, search by, look up by',
    often: 'migrations',
  },
  backfills: {
    words: 'backfill, data migration, data fix, one off, dry run, existing row, existing record',
    cues: 'populate, recompute, recalculate, reprocess, existing, historical',
    needs: 'batches',
    often: 'idempotency, migrations',
  },
  'database access': {
    words: `database, db, sql, query, repository, dao, orm, select, postgres, postgresql, mysql, sqlite, mongodb, dynamodb,
      sqlalchemy, prisma, typeorm, gorm, sqlc, sqlx, pgx, jdbc, jpa, hibernate, jooq, activerecord, ecto, eloquent,
      entity framework, dbcontext, queryset, connection pool, replica`,
    cues: 'store, save, load, persist, find, look up, search, filter, report, count',
    needs: 'injection',
    often: 'query efficiency, tenancy, transactions, layering, indexes',
  },
  'query efficiency': {
    words: `n 1, eager, lazy loading, preload, prefetch, select related, join, in a loop, inside a loop, per row, round trip,
      select star, asnotracking, fetch join, replica`,
    cues: 'slow, each, too many queries, report',
    often: 'indexes',
  },
  transactions: {
    words: `transaction, transactional, atomic, atomically, unit of work, after commit, on commit, roll back, isolation level,
      all or nothing, saga, outbox, tx, consistency`,
    cues: 'transfer, both, together, inconsistent, partial, half',
    often: 'locking',
  },
  locking: {
    words: 'lock, optimistic, pessimistic, for update, version column, lost update, concurrent update, race, deadlock',
    cues: 'same time, simultaneous, concurrent, overwrite, oversell, double book, reserve, stock, balance, counter',
    often: 'transactions, concurrency',
  },
  batches: {
    words:
      'batch, chunk, stream, bulk, in memory, into memory, large table, large file, resumable, checkpoint, find each',
    cues: 'export, import, csv, all, million, thousand, large, huge, every row, out of memory, purge',
    often: 'background jobs',
  },
  deletion: {
    words: `soft delete, hard delete, deleted at, deletion, delete, retention, retain, purge, erase, erasure, archive,
      anonymize, anonymise, tombstone`,
    cues: 'remove, close account, forget, clean up, expire, older than, deactivate',
    often: 'audit, personal data',
  },
  tenancy: {
    words: `tenant, multi tenant, tenancy, row level security, rls, org id, organization id, organisation id, account id,
      workspace id, another customer, other customer, scoped`,
    cues: 'organization, organisation, another account, wrong account',
  },
  money: {
    words: `money, monetary, currency, amount, price, cent, minor unit, decimal, bigdecimal, float, floating point, rounding,
      round, iso 4217, ledger`,
    cues: `payment, pay, refund, charge, invoice, fee, tax, vat, discount, coupon, total, cost, balance, billing, bill, payout,
      credit, tip, salary, wage, interest, premium, surcharge, deposit, fare, rate, commission, revenue, prorate, subtotal`,
  },
  payments: {
    words: 'payment, refund, charge, payout, card, pci, cvv, capture, settlement, chargeback',
    needs: 'idempotency, money',
    often: 'audit, personal data',
  },
  time: {
    words: `time zone, timezone, utc, timestamp, timestamptz, datetime, date, clock, iso 8601, rfc 3339, daylight saving, dst,
      local time, instant, current time, time now, duration, epoch, naive`,
    cues: `expire, expiry, day, hour, minute, week, month, year, due, overdue, calendar, midnight, today, tomorrow, birthday,
      appointment, when it, time, ago, cutoff, window, slot`,
  },
  units: {
    words: 'unit of measure, metre, meter, kilogram, gram, si unit, latitude, longitude, coordinate, millisecond',
    cues: 'weight, distance, dimension, temperature, location, gps',
  },
  'data pipelines': {
    words:
      'etl, dag, airflow, dbt, spark, warehouse, bigquery, snowflake, dataframe, pandas, dataset, partition, parquet',
    often: 'idempotency, batches, personal data',
  },
  'input validation': {
    words: `validate, validation, validator, sanitize, sanitise, untrusted, user input, input, boundary, allowlist, allow list,
      whitelist, zod, pydantic, joi, yup, strong parameter, mass assignment, unknown field, max length`,
    cues: 'parameter, param, invalid, malformed, parse, submit, accept',
  },
  authentication: {
    words: `authentication, authenticate, authn, auth, login, log in, sign in, session, jwt, oauth, oidc, sso, cookie, bearer,
      mfa, 2fa, csrf, refresh token, access token, anonymous, unauthenticated, keychain`,
    cues: 'logout, sign up, signup, register, password, magic link, remember me',
    needs: 'cryptography',
    often: 'rate limits, secrets, audit',
  },
  authorization: {
    words: `authorization, authorisation, authorize, authorise, authz, permission, role, rbac, policy, access control,
      access check, ownership, privilege, deny by default, 403, forbidden, guard, pundit, preauthorize, idor`,
    cues: 'admin, staff, only, restrict, allow, owner, manager, own, support agent, impersonate',
    often: 'audit, tenancy',
  },
  secrets: {
    words: `secret, credential, api key, password, token, vault, private key, secret manager, key vault, kms, rotate, dotenv,
      connection string`,
    cues: 'key',
    often: 'configuration',
  },
  cryptography: {
    words: `crypto, cryptography, encrypt, encryption, hash, bcrypt, argon2, scrypt, md5, sha1, constant time, random,
      securerandom, tls, certificate, at rest, nonce`,
    cues: 'password, reset link, generate token, one time, otp, invite link, share link, verification code',
  },
  injection: {
    words: `injection, parameterized, parameterised, bind parameter, bound parameter, placeholder, prepared statement,
      concatenate, concatenation, interpolate, interpolation, raw sql, string formatting, shell, subprocess, eval, exec,
      path traversal, ssrf, deserialize, pickle`,
    cues: 'search, filter, sort by, user supplied, free text',
  },
  'unsafe markup': {
    words:
      'xss, innerhtml, dangerouslysetinnerhtml, v html, html safe, raw html, escape, dompurify, csp, sanitize, sanitise',
    cues: 'rich text, markdown, html, user generated, embed, comment',
  },
  'personal data': {
    words: `pii, phi, personal data, personal information, personally identifiable, sensitive, privacy, gdpr, hipaa, ccpa, redact,
      mask, consent, email address, phone number, date of birth, card number, ssn, customer data, pseudonymize`,
    cues: 'email, phone, address, birth, passport, patient, profile, iban, bank account, medical, contact detail, ip address',
    often: 'cryptography, deletion, audit',
  },
  audit: {
    words: 'audit, audit log, audit trail, who did, actor, append only, compliance',
    cues: 'admin, override, approve, impersonate, manually, who changed, staff, grant, revoke',
  },
};
