import type { Sql } from '../driver.ts'
import { randomName } from '../random-name.ts'

export async function toFormat1(sql: Sql): Promise<void> {
  const { serial, key, bytes, clustered, ownSchema } = sql.dialect
  const statements = [
    `CREATE TABLE library (
        format BIGINT NOT NULL, id TEXT NOT NULL, epoch TEXT NOT NULL, secret TEXT NOT NULL,
        sequence BIGINT NOT NULL, categories TEXT)`,
    `CREATE TABLE files (
        id ${serial}, kind TEXT NOT NULL, path TEXT NOT NULL, path_key TEXT UNIQUE, name_key TEXT NOT NULL,
        revision BIGINT NOT NULL, stale BIGINT NOT NULL, sequence BIGINT NOT NULL, pending BIGINT NOT NULL,
        proposed BIGINT NOT NULL, size BIGINT NOT NULL, hash TEXT NOT NULL, updated_at BIGINT NOT NULL,
        deleted_at BIGINT, deleted_by TEXT)`,
    'CREATE INDEX files_by_name ON files (name_key)',
    'CREATE INDEX files_by_sequence ON files (sequence, id)',
    'CREATE INDEX files_stale ON files (id) WHERE stale = 1',
    'CREATE INDEX files_pending ON files (id) WHERE pending > 0',
    `CREATE TABLE formats (document ${key}, body TEXT NOT NULL)`,
    `CREATE TABLE former_paths (
        path_key TEXT NOT NULL, file BIGINT NOT NULL, sequence BIGINT NOT NULL, PRIMARY KEY (path_key, file))`,
    'CREATE INDEX former_paths_by_file ON former_paths (file)',
    `CREATE TABLE updates (
        document BIGINT NOT NULL, revision BIGINT NOT NULL, principal TEXT NOT NULL, typed BIGINT NOT NULL,
        bytes ${bytes} NOT NULL, PRIMARY KEY (document, revision)) ${clustered}`,
    `CREATE TABLE snapshots (
        document ${key}, revision BIGINT NOT NULL, vector ${bytes} NOT NULL, bytes ${bytes} NOT NULL)`,
    `CREATE TABLE set_aside (
        document BIGINT NOT NULL, revision BIGINT NOT NULL, at BIGINT NOT NULL, error TEXT NOT NULL,
        bytes ${bytes} NOT NULL)`,
    `CREATE TABLE contents (file ${key}, bytes ${bytes} NOT NULL, base ${bytes})`,
    `CREATE TABLE links (
        document BIGINT NOT NULL, name_key TEXT NOT NULL, body TEXT NOT NULL, PRIMARY KEY (document, name_key))`,
    'CREATE INDEX links_by_name ON links (name_key)',
    `CREATE TABLE recipes (document ${key}, slug TEXT UNIQUE, body TEXT NOT NULL)`,
    `CREATE TABLE suggestions (
        number ${serial}, id TEXT NOT NULL UNIQUE, document BIGINT NOT NULL, status TEXT NOT NULL, change_set TEXT,
        body TEXT NOT NULL)`,
    'CREATE INDEX suggestions_by_document ON suggestions (document, status)',
    'CREATE INDEX suggestions_by_change_set ON suggestions (change_set)',
    'CREATE TABLE change_sets (id TEXT PRIMARY KEY, body TEXT NOT NULL)',
    `CREATE TABLE versions (
        document BIGINT NOT NULL, revision BIGINT NOT NULL, body TEXT NOT NULL, bytes ${bytes} NOT NULL,
        PRIMARY KEY (document, revision))`,
    'CREATE TABLE principals (id TEXT PRIMARY KEY, kind TEXT NOT NULL, revoked_at BIGINT, body TEXT NOT NULL)',
    'CREATE TABLE secrets (hash TEXT PRIMARY KEY, principal TEXT NOT NULL, purpose TEXT NOT NULL, expires_at BIGINT)',
    'CREATE INDEX secrets_by_principal ON secrets (principal)',
    `CREATE TABLE entries (
        ledger TEXT NOT NULL, name TEXT NOT NULL, owner TEXT NOT NULL, updated_at BIGINT NOT NULL, expires_at BIGINT,
        body TEXT NOT NULL, PRIMARY KEY (ledger, name))`,
    'CREATE INDEX entries_by_owner ON entries (ledger, owner, updated_at)',
    'CREATE INDEX entries_by_expiry ON entries (expires_at)',
    ...ownSchema,
  ]
  for (const statement of statements) await sql.run(statement)
  await sql.run('INSERT INTO library VALUES (1, ?, ?, ?, 0, NULL)', [randomName(), randomName(4), randomName(32)])
}
