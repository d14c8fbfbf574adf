// Deleting for good, through the Library.
import { cpSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { Readable } from 'node:stream'
import { buffer } from 'node:stream/consumers'
import { gunzipSync } from 'node:zlib'
import { DatabaseSync } from '@photostructure/sqlite'
import { forgetInConversations } from '@stockpot/chat'
import { restore } from '@stockpot/library'
import { verifyBackup } from '@stockpot/store'
import { expect, test, vi } from 'vitest'
import { editor } from '../../packages/library/test/support/editor.ts'
import { kitchen } from '../../packages/library/test/support/kitchen.ts'
import { backedUp } from '../../packages/store/src/backup/dump.ts'
import { heldByFile } from '../../packages/store/src/tables/tombstones.ts'
import { describeBothStores, newFolder } from '../../packages/store/test/support/stores.ts'

// The search index stores a word without the start that it shares with the one before, so only the end is looked for.
const SECRET = 'zqhunter2xj'
const secret = (where) => `${where}${SECRET}`
const holding = (folder) => readdirSync(folder).filter((name) => readFileSync(join(folder, name)).includes(SECRET))
const backupOf = ({ library, owner }) => buffer(library.operations.backup(owner))

/** A library in which the secret has reached every table, and has then gone to the trash. */
async function leaked(location) {
  const path = `private/${secret('name')}.cook`
  const filler = Array.from({ length: 300 }, (_, number) => `Add @${secret(`w${number}`)}{}.`).join('\n\n')
  const text = `---\ntitle: ${secret('title')}\n---\nStir ${secret('body')}, see @./${secret('link')}{}.\n\n${filler}`
  const files = { 'first.cook': text, 'key.png': secret('bytes').repeat(2000), 'kept.md': 'Add salt.' }
  const place = await kitchen(files, { location })
  const { library, owner, agent } = place
  const id = await place.idOf('first.cook')
  await library.moves.move(owner, id, path)
  const cook = await place.open(path)
  await cook.append(secret('typed'))
  await library.decisions.decide(owner, await agent.suggest(path, 'Stir', secret('rejected')), 'reject')
  await library.reads.read(agent.reader, 'kept.md')
  await library.reads.read(agent.reader, path)
  await library.suggestions.propose(agent.reader, {
    title: secret('set'),
    note: secret('note'),
    changes: [
      { path, old: 'Stir', new: secret('pending') },
      { path: 'kept.md', old: 'salt', new: 'sugar' },
    ],
  })
  await library.suggestions.propose(agent.reader, {
    title: 'New',
    changes: [{ path: 'new.md', content: secret('new') }],
  })
  await library.decisions.decide(owner, (await place.pending('new.md'))[0].id, 'reject')
  await library.store.log.setAside({ document: id, revision: 1, error: 'Bad', bytes: Buffer.from(SECRET) })
  await cook.append(secret('last'))
  await library.files.trash(owner, id)
  await library.files.trash(owner, (await library.files.read(owner, 'key.png')).id)
  return { ...place, id, path, cook }
}

describeBothStores('deleting for good', (newLocation) => {
  test('leaves nothing in the store or its backup, and the rest as it was', async () => {
    const place = await leaked(await newLocation())
    const { library, owner, location } = place
    expect(gunzipSync(await backupOf(place)).includes(SECRET)).toBe(true)
    if (location.data) expect(holding(location.data)).toContain('stockpot-intake.db-wal')

    expect(await library.trash.empty(owner)).toBe(2)
    if (location.data) expect(holding(location.data)).toEqual([])
    const backup = await backupOf(place)
    expect(gunzipSync(backup).includes(SECRET)).toBe(false)
    expect(await library.store.versions.of(place.id)).toEqual([])
    expect(await library.trash.list(owner)).toEqual([])
    expect(await place.pending()).toMatchObject([{ path: 'kept.md' }])
    expect(await library.store.search.find({ words: ['salt'], all: true }, null, 5)).toHaveLength(1)
    const diagnosis = await library.operations.doctor(owner)
    expect(diagnosis).toMatchObject({ documents: 1, attachments: 0 })
    expect(diagnosis.findings.filter(({ state }) => state !== 'noted')).toEqual([])

    expect(await verifyBackup(Readable.from([backup]), 'backup')).toBe(1)
    const elsewhere = await newLocation()
    await restore(elsewhere, Readable.from([backup]), 'backup')
    const restored = await kitchen({}, { location: elsewhere })
    expect(await restored.library.trash.list(restored.owner)).toEqual([])
    expect(await restored.text('kept.md', 'base')).toBe('Add salt.')
  })

  test('an editor that still holds the document neither brings it back nor spoils the next one there', async () => {
    const place = await kitchen({ 'notes/key.md': SECRET }, { location: await newLocation() })
    const { library, owner } = place
    const [id, { doc, provider }] = [await place.idOf('notes/key.md'), await place.open('notes/key.md')]
    const follower = (await place.member('Follower', 'recipes:read', ['notes'])).principal
    const { cursor } = await library.feed.changes(follower)
    provider.destroy()
    await library.files.trash(owner, id)
    await library.trash.purge(owner, id)
    expect((await library.feed.changes(follower, { cursor })).changes).toEqual([{ id, removed: true }])

    const refusal = async () => {
      const stale = editor(place.url, 'notes/key.md', place.token, doc)
      await expect.poll(() => stale.closes.length).toBeGreaterThan(0)
      stale.provider.destroy()
      return stale.closes[0]
    }
    expect(await refusal()).toBe(4404)
    await expect(place.text('notes/key.md')).rejects.toMatchObject({ code: 'not_found' })
    await library.files.import(owner, [{ path: 'notes/key.md', bytes: Buffer.from('New.') }])
    expect(await refusal()).toBe(4409)
    expect(await place.text('notes/key.md')).toBe('New.')

    const { store } = library
    const late = await store.appendKeystrokes(new Map([[id, [{ principal: 'cook', bytes: Buffer.from(SECRET) }]]]))
    expect(late.locked.size).toBe(0)
    expect(await store.log.since(id, 0)).toMatchObject([{ vector: expect.anything() }])
    await expect(library.trash.restore(owner, id, 'back.md')).rejects.toMatchObject({ code: 'not_found' })
    await expect(library.trash.purge(owner, id)).rejects.toMatchObject({ code: 'not_found' })
  })

  test('takes an admin, and reaches only the trash of their folders', async () => {
    const files = { 'mains/a.md': 'A', 'mains/live.md': 'L', 'soups/b.md': 'B' }
    const { library, owner, member, idOf } = await kitchen(files, { location: await newLocation() })
    const [a, live, b] = await Promise.all(Object.keys(files).map(idOf))
    for (const id of [a, b]) await library.files.trash(owner, id)
    const writer = (await member('Writer', 'recipes:write')).principal
    const limited = { ...owner, folders: ['mains'] }
    await expect(library.trash.purge(writer, a)).rejects.toMatchObject({ code: 'insufficient_scope' })
    await expect(library.trash.empty(writer)).rejects.toMatchObject({ code: 'insufficient_scope' })
    for (const id of [b, live])
      await expect(library.trash.purge(limited, id)).rejects.toMatchObject({ code: 'not_found' })
    expect((await Promise.all([library.trash.empty(limited), library.trash.empty(limited)])).sort()).toEqual([0, 1])
    expect(await library.trash.list(owner)).toMatchObject([{ id: b }])
  })

  test('conversations lose the answers that may quote the document, and keep the rest', async () => {
    const place = await kitchen({ 'key.md': SECRET, 'my-key.md': 'Fine.' }, { location: await newLocation() })
    const { library, owner } = place
    library.trash.beforePurge(forgetInConversations)
    const exchanges = library.keyValueStore('exchanges')
    const exchange = (name, tool, input, result, answer) => {
      const messages = [
        { role: 'user', content: 'Question' },
        { role: 'assistant', content: [{ type: 'tool_use', id: 'call', name: tool, input }] },
        { role: 'user', content: [{ type: 'tool_result', tool_use_id: 'call', content: result }] },
        { role: 'assistant', content: [{ type: 'text', text: answer }] },
      ]
      const events = [{ event: 'chunk', data: { text: answer } }]
      return exchanges.put(name, { message: 'Question', events, messages }, { owner: name[0] })
    }
    await exchange('a 1', 'read', { file_path: 'my-key.md' }, 'Fine.', 'Before')
    await exchange('a 2', 'read', { file_path: 'Key.md' }, SECRET, `It is ${SECRET}`)
    await exchange('a 3', 'glob', { pattern: '*.cook' }, '', `As I said, ${SECRET}`)
    await exchange('b 1', 'grep', { pattern: 'zq' }, `key.md:1:${SECRET}`, SECRET)
    await exchange('c 1', 'glob', { pattern: '*' }, 'key.md\nmy-key.md', 'Two notes')
    await library.files.trash(owner, await place.idOf('key.md'))

    await library.keyValueStore('conversations').put('b', { heldUntil: Date.now() + 60_000 })
    await expect(library.trash.empty(owner)).rejects.toThrow(/assistant is answering/)
    await library.keyValueStore('conversations').put('b', { heldUntil: 0 })
    expect(await library.trash.empty(owner)).toBe(1)
    expect(gunzipSync(await backupOf(place)).includes(SECRET)).toBe(false)
    const answerOf = async (name) => (await exchanges.get(name)).value.events[0].data.text
    expect(await Promise.all(['a 1', 'a 3', 'c 1'].map(answerOf))).toEqual([
      'Before',
      expect.stringContaining('deleted for good'),
      'Two notes',
    ])
  })
})

test('after a crash between deleting the rows and clearing the files, the next start clears them', async () => {
  const { library, owner, location } = await leaked(await newFolder())
  vi.spyOn(library.store.driver, 'scrub').mockResolvedValue(undefined)
  await library.trash.empty(owner)
  const crashed = await newFolder()
  cpSync(location.data, crashed.data, { recursive: true })
  expect(holding(crashed.data)).not.toEqual([])
  await kitchen({}, { location: crashed })
  expect(holding(crashed.data)).toEqual([])
})

test('what earlier releases left in free pages goes too', async () => {
  const first = await kitchen({ 'a.md': 'A' })
  await first.library.files.trash(first.owner, await first.idOf('a.md'))
  await first.close()
  const { data } = await newFolder()
  cpSync(join(first.location.data, 'stockpot.db'), join(data, 'stockpot.db'))
  const database = new DatabaseSync(join(data, 'stockpot.db'))
  database.exec(
    `INSERT INTO contents VALUES (99, '${SECRET.repeat(50_000)}', NULL); DELETE FROM contents WHERE file = 99`,
  )
  database.close()
  const { library, owner } = await kitchen({}, { location: { data } })
  expect(holding(data)).toContain('stockpot.db')
  await library.trash.empty(owner)
  expect(holding(data)).toEqual([])
})

test('a new table must say whether deleting for good empties it', () => {
  const handledApart = ['files', 'former_paths', 'change_sets', 'entries']
  const withoutDocuments = ['library', 'principals', 'secrets']
  expect([...Object.keys(heldByFile), ...handledApart, ...withoutDocuments].sort()).toEqual(
    Object.keys(backedUp).sort(),
  )
})
