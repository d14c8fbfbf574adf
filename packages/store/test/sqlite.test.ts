// What only the SQLite store has to do.
import { copyFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { addFile, newFolder, opened } from './support/stores.ts'

test('once the store is closed, the database file alone holds everything', async () => {
  const [location, copy] = [await newFolder(), await newFolder()]
  const store = await opened(location)
  const file = await store.transaction((tables) => addFile(tables, 'dal.cook'))
  await store.files.byId(file.id)
  await store.close()
  copyFileSync(join(location.data, 'stockpot.db'), join(copy.data, 'stockpot.db'))
  expect(await (await opened(copy)).files.byId(file.id)).toEqual(file)
})

test('keystrokes whose store has been taken away are never filed into a new one', async () => {
  const [location, emptied] = [await newFolder(), await newFolder()]
  const store = await opened(location)
  await store.appendKeystrokes(new Map([[1, [{ principal: 'cook', bytes: Uint8Array.of(0, 0) }]]]))
  for (const file of ['stockpot-intake.db', 'stockpot-intake.db-wal'])
    copyFileSync(join(location.data, file), join(emptied.data, file))
  await expect(opened(emptied)).rejects.toThrow(/intake\.db holds the last typing.*Put stockpot\.db back/)
})

test('the write-ahead log stays small however much is written', async () => {
  const location = await newFolder()
  const store = await opened(location)
  const megabyte = Buffer.alloc(2 ** 20, 'soup')
  for (let file = 0; file < 40; file++) await store.contents.put(file, megabyte)
  expect(statSync(join(location.data, 'stockpot.db-wal')).size).toBeLessThan(8 * megabyte.length)
})

test('after SQLite has rolled a transaction back by itself, the rest of it is not written', async () => {
  const store = await opened(await newFolder())
  const careless = store.driver.transaction(async (sql) => {
    await sql.run("INSERT INTO change_sets VALUES ('one', '{}')")
    await sql.run("INSERT OR ROLLBACK INTO change_sets VALUES ('one', '{}')").catch(() => {})
    await sql.run("INSERT INTO change_sets VALUES ('two', '{}')")
  })
  await expect(careless).rejects.toMatchObject({ code: 'unavailable' })
  expect(await store.driver.all('SELECT id FROM change_sets')).toEqual([])
})
