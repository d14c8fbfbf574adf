import { randomBytes } from 'node:crypto'
import { once } from 'node:events'
import { readFileSync, writeFileSync } from 'node:fs'
import { buffer } from 'node:stream/consumers'
import { gunzipSync, gzipSync } from 'node:zlib'
import { Library, restore } from '@stockpot/library'
import { dump, encodeBackup, FORMAT, verifyBackup } from '@stockpot/store'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { kitchen } from '../../packages/library/test/support/kitchen.ts'
import { describeBothStores, newFolder, opened } from '../../packages/store/test/support/stores.ts'
import { describeOnPostgres, newDatabase } from '../support/postgres.ts'

const backupOf = ({ library, owner }) => buffer(library.operations.backup(owner))
const restoreFrom = (bytes, location) =>
  restore(location, [bytes], 'The backup', { keepCredentials: true }).then(({ files }) => files)

/** Every row of a store, by table. */
async function rowsOf(location) {
  const store = await opened(location)
  const tables = {}
  for await (const { table, rows } of dump(store.driver)) {
    tables[table] ??= []
    tables[table].push(
      ...rows.map((row) =>
        row.map((value) => (value instanceof Uint8Array ? Buffer.from(value).toString('base64') : value)),
      ),
    )
  }
  await store.close()
  return tables
}

async function smallBackup() {
  return backupOf(await kitchen({ 'dal.md': 'Lentils.', 'dal.png': randomBytes(100) }))
}

const fixture = (format) => new URL(`fixtures/format-${format}.backup`, import.meta.url)

test('the current format has a backup among the fixtures', async () => {
  if (process.env.MAKE_FIXTURE) {
    const location = await newFolder()
    await restoreFrom(readFileSync(fixture(FORMAT - 1)), location)
    const k = await kitchen({}, { location })
    await k.library.threads.comment(k.owner, { file: 'mains/dal.cook', quote: 'Stir' }, 'For how long?')
    writeFileSync(fixture(FORMAT), await backupOf(k), { flag: 'wx' })
  }
  expect(await verifyBackup([readFileSync(fixture(FORMAT))], 'It')).toBe(3)
})

describeBothStores('backups', (newLocation) => {
  test('a backup holds every row, over many pages, and only the epoch changes', async () => {
    const notes = Array.from({ length: 600 }, (_, number) => [`notes/${number}.md`, `See [[${number + 1}]]. 🍲`])
    const pictures = [0, 1, 700_000, 700_000, 5].map((size, number) => [`${number}.png`, randomBytes(size)])
    const k = await kitchen(Object.fromEntries([...notes, ...pictures]), { location: await newLocation() })
    await k.agent.suggest('notes/0.md', 'See', 'Read')
    await k.library.files.trash(k.owner, await k.idOf('notes/7.md'))
    await k.close()
    const reopened = await kitchen({}, { location: k.location })
    const backup = await backupOf(reopened)
    await reopened.close()

    const copy = await newLocation()
    expect(await restoreFrom(backup, copy)).toBe(605)
    const [{ library: before, ...original }, { library: after, ...restored }] = [
      await rowsOf(k.location),
      await rowsOf(copy),
    ]
    expect(original.files).toHaveLength(605)
    expect(restored).toEqual(original)
    // On PostgreSQL the row also takes the feed's last number, which the original keeps in a sequence.
    const [epoch, sequence] = [2, 4]
    expect([...after[0].keys()].filter((at) => at !== sequence && after[0][at] !== before[0][at])).toEqual([epoch])

    const { library, owner } = await kitchen({}, { location: copy })
    const { cursor } = await library.feed.changes(owner)
    await library.documents.create(owner, 'new.md', '')
    expect((await library.feed.changes(owner, { cursor })).changes).toMatchObject([{ path: 'new.md' }])
  })

  test('a backup shows one moment, and typing and reading go on while it waits for its reader', async () => {
    const files = { 'a.png': randomBytes(3_000_000), 'b.png': randomBytes(3_000_000), 'dal.md': 'Lentils.' }
    const k = await kitchen(files, { location: await newLocation() })
    const cook = await k.open('dal.md')
    await cook.append(' Before.')
    const stream = k.library.operations.backup(k.owner)
    await once(stream, 'readable')
    await cook.append(' After.')
    await k.library.decisions.decide(k.owner, await k.agent.suggest('dal.md', 'Lentils', 'Peas'), 'accept', {})
    expect(await k.text('dal.md')).toBe('Peas. Before. After.')

    const location = await newLocation()
    await restoreFrom(await buffer(stream), location)
    const copy = await kitchen({}, { location })
    expect(await copy.text('dal.md')).toBe('Lentils. Before.')
    const history = await copy.library.history.list(copy.owner, await copy.idOf('dal.md'))
    expect(history.map(({ cause }) => cause)).not.toContain('accepted')
  })

  test('a backup that is abandoned, or is never read, holds up neither the next one nor closing', async () => {
    const k = await kitchen({ 'a.png': randomBytes(3_000_000) }, { location: await newLocation() })
    const abandoned = k.library.operations.backup(k.owner)
    await once(abandoned, 'readable')
    abandoned.destroy()
    expect(await verifyBackup([await backupOf(k)], 'The backup')).toBe(1)
    const unread = k.library.operations.backup(k.owner)
    await once(unread, 'readable')
    await Promise.all([once(unread, 'error'), k.close()])
  })

  test('a backup that is cut short, altered or newer is refused, and leaves the store empty', async () => {
    const backup = await smallBackup()
    const altered = (from, to) =>
      gzipSync(Buffer.from(gunzipSync(backup).toString('latin1').replace(from, to), 'latin1'))
    const newer = gzipSync(await buffer(encodeBackup({ format: FORMAT + 1, createdAt: 0 }, [])))
    const cases = [
      [backup.subarray(0, -1), /damaged or incomplete: it ends early/],
      [gzipSync(gunzipSync(backup).subarray(0, -81)), /it ends early/],
      [altered('Lentils', 'Lentilz'), /checksum is wrong/],
      [altered('"files"', '"filez"'), /checksum is wrong/],
      [newer, /newer release of Stockpot.*Upgrade/],
      [Buffer.from('Lentils.'), /not a Stockpot backup/],
      [gzipSync('Some other archive, long enough.'), /not a Stockpot backup/],
      [Buffer.alloc(0), /it ends early/],
    ]
    const location = await newLocation()
    for (const [bytes, message] of cases) await expect(restoreFrom(bytes, location)).rejects.toThrow(message)
    const store = await opened(location)
    expect(store.isNew).toBe(true)
    await store.close()
    expect(await restoreFrom(backup, location)).toBe(2)
  })

  test('a restore never overwrites, nor runs under a server', async () => {
    const backup = await smallBackup()
    const location = await newLocation()
    const running = await Library.open({ ...location, logger: console })
    await expect(restoreFrom(backup, location)).rejects.toThrow(/in use by another|A node is running/)
    await running.close()
    await restoreFrom(backup, location)
    await expect(restoreFrom(backup, location)).rejects.toThrow(/not empty/)
  })

  // Each was written by its format's own code. Never write one again: every later release must restore it as it is.
  test.each([1, 2])('a backup of format %i is restored', async (format) => {
    const location = await newLocation()
    await restoreFrom(readFileSync(fixture(format)), location)
    const { library, owner, text, pending, idOf } = await kitchen({}, { location })
    expect(await text('mains/dal.cook')).toBe('Add @lentils{200%g} and {--miso--}{++soy++}. Stir.')
    expect(await pending()).toMatchObject([{ author: 'Agent', state: 'intact' }])
    expect(await library.queries.search(owner, { query: 'stir' })).toMatchObject([{ path: 'mains/dal.cook' }])
    expect(await library.history.list(owner, await idOf('mains/dal.cook'))).not.toEqual([])
    expect(await library.trash.list(owner)).toMatchObject([{ path: 'old.md' }])
    expect((await library.threads.list(owner)).threads).toMatchObject(format > 1 ? [{ quote: 'Stir' }] : [])
    const { attachments, findings } = await library.operations.doctor(owner)
    expect([attachments, findings.filter(({ state }) => state !== 'noted')]).toEqual([1, []])
  })
})

describeOnPostgres('a backup of SQLite', () => {
  test('gives the same rows on PostgreSQL, and again on the way back', async () => {
    const backup = await smallBackup()
    const [sqlite, postgres, back] = [await newFolder(), await newDatabase(), await newFolder()]
    for (const location of [sqlite, postgres]) await restoreFrom(backup, location)
    const store = await opened(postgres)
    await restoreFrom(gzipSync(await buffer(encodeBackup({ format: FORMAT, createdAt: 0 }, dump(store.driver)))), back)
    const rows = async (location) => ({ ...(await rowsOf(location)), library: undefined })
    expect([await rows(postgres), await rows(back)]).toEqual(Array(2).fill(await rows(sqlite)))
  })
})

test('any change to a backup is noticed, and named as damage', async () => {
  const bytes = gunzipSync(await smallBackup())
  await fc.assert(
    fc.asyncProperty(fc.nat(bytes.length - 1), fc.integer({ min: 1, max: 255 }), async (at, bits) => {
      const changed = Buffer.from(bytes)
      changed[at] ^= bits
      await expect(verifyBackup([gzipSync(changed)], 'It')).rejects.toMatchObject({ code: 'invalid' })
    }),
  )
})
