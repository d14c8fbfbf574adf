import { type Appended, allIn, type Keystrokes, type Sql } from '../driver.ts'

/** What to do about a document that a transaction has locked. */
export type AtLock = '' | 'SKIP LOCKED'

// The updates travel as one binary value and are cut apart here, since an array of bytes would travel as hex.
const append = (atLock: AtLock): string => `
  WITH locked AS (SELECT id FROM files WHERE id = ANY ($1::bigint[]) AND purged = 0 ORDER BY id FOR UPDATE ${atLock}),
  revised AS (
    UPDATE files SET revision = revision + added, stale = 1
    FROM locked JOIN unnest($1::bigint[], $2::int[]) AS counts (id, added) USING (id)
    WHERE files.id = locked.id AND files.id = ANY ($1::bigint[]) RETURNING files.id, revision - added AS before),
  logged AS (
    INSERT INTO updates (document, revision, principal, typed, bytes)
    SELECT id, before + place, principal, 1, substring($4::bytea FROM start FOR size)
    FROM json_to_recordset($3) AS rows (id bigint, place int, principal text, start int, size int)
    JOIN revised USING (id))
  SELECT id, before FROM revised`

/** A whole group in one statement, so that it costs one round trip however many documents it has. */
export async function appendKeystrokes(sql: Sql, group: Keystrokes, atLock: AtLock): Promise<Appended> {
  const rows: object[] = []
  const pieces: Uint8Array[] = []
  let start = 1
  for (const [id, updates] of group) {
    for (const [index, { principal, bytes }] of updates.entries()) {
      rows.push({ id, place: index + 1, principal, start, size: bytes.length })
      pieces.push(bytes)
      start += bytes.length
    }
  }
  const counts = [...group.values()].map((updates) => updates.length)
  const values = [`{${[...group.keys()]}}`, `{${counts}}`, JSON.stringify(rows), Buffer.concat(pieces)]
  const revised = await sql.all<{ id: number; before: number }>(append(atLock), values)
  const before = new Map(revised.map((row) => [row.id, row.before]))
  const missed = [...group.keys()].filter((id) => !before.has(id))
  const locked = await allIn<{ id: number }>(sql, 'SELECT id FROM files WHERE id IN (…) AND purged = 0', missed)
  return { before, locked: new Set(locked.map(({ id }) => id)) }
}
