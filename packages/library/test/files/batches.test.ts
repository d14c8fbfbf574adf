// Files that are made together must come out as they would one by one.
import fc from 'fast-check'
import { expect, onTestFinished, test, vi } from 'vitest'
import { describeBothStores } from '../../../store/test/support/stores.ts'
import { kitchen } from '../support/kitchen.ts'

const texts = [
  ['notes/dal.md', '# Dal\r\n\r\nSee [[rice]] and [tomatoes](../tomatoes.md).\r\n'],
  ['notes/rice.md', 'Rinse the {--lentils--}{++rice++}.'],
  ['notes/Dal.md', 'The same name.'],
  ['notes/dal.md/inside.md', 'Inside a file.'],
  ['empty.md', ''],
  ['soup.cook', 'Simmer @lentils{200%g}.'],
  ['more/soup.cook', 'The same slug, with @peas.'],
  ['more', 'The name of a folder.'],
  ['gone.md', 'Gone.'],
  ['kept.md', 'Taken.'],
  ['./spelled.md', 'Crème brûlée.'],
  ...Array.from({ length: 70 }, (_, index) => [`many/${index}.md`, `Berries for [[${index + 1}]].`]),
]
const ofFiles = [
  'files',
  'formats',
  'contents',
  'links',
  'recipes',
  'snapshots',
  'versions',
  'file_changes',
  'authorship',
]

describeBothStores('new files', (newLocation) => {
  async function stored(batches) {
    const options = { location: await newLocation(), limits: { mainThreadBytes: 2 ** 20 } }
    const k = await kitchen({ 'gone.md': 'Gone.', 'kept.md': 'Kept.' }, options)
    const { library, owner } = k
    await library.files.trash(owner, await k.idOf('gone.md'))
    vi.spyOn(library.replicas, 'clientIdIn').mockReturnValue(7)
    const store = await library.feed.identity()
    const errors = []
    for (const saves of batches)
      for (const { error } of await library.saves.save(owner, store, saves)) errors.push(error?.message)
    const paths = new Map((await library.store.files.list({ folders: null })).map(({ id, path }) => [id, path]))
    const rows = {}
    for (const table of ofFiles) {
      const all = await library.store.driver.all(`SELECT * FROM ${table}`)
      rows[table] = all
        .map(({ id, file, document, number, sequence, ...row }) => ({ of: paths.get(id ?? file ?? document), ...row }))
        .filter(({ of }) => !['gone.md', 'kept.md'].includes(of))
        .map((row) => JSON.stringify(row).replace(/\\"document\\":\d+/, ''))
        .sort()
    }
    const found = await library.store.search.find({ words: ['berry'], all: true }, null, 100)
    expect((await library.operations.doctor(owner)).findings.filter(({ state }) => state !== 'noted')).toEqual([])
    return { errors, rows, found: found.map(({ path }) => path), gone: await k.idOf('gone.md') }
  }

  test.each([
    ['in any order', texts],
    ['with the plain ones first', texts.toReversed()],
  ])('made together %s are stored as if made one by one', async (_, files) => {
    vi.useFakeTimers({ toFake: ['Date'] })
    onTestFinished(() => void vi.useRealTimers())
    const saves = files.map(([path, text]) => ({ action: 'create', path, text, format: { bom: true } }))
    const together = await stored([saves])
    expect(together).toEqual(await stored(saves.map((save) => [save])))
    expect([together.errors.filter(Boolean).length, together.found.length, together.gone]).toEqual([4, 70, 1])
  })

  test('are refused the same paths whether or not those were looked up together', async () => {
    const files = { 'a/a': 'A', b: 'B', 'c/b': 'Moved' }
    const { library, owner } = await kitchen(files, { location: await newLocation() })
    await library.moves.move(owner, 'c/b', 'd')
    const path = fc
      .array(fc.constantFrom('a', 'A', 'b', 'c', 'e'), { minLength: 1, maxLength: 3 })
      .map((names) => names.join('/'))
    const outcomes = (expected, made) =>
      library.writer
        .run(owner, async (transaction) => {
          await transaction.expect(expected)
          expect(transaction.isUnused('c/b')).toBe(false)
          const results = []
          for (const one of made) {
            results.push((await transaction.occupant(one))?.path)
            results.push(
              await transaction.createDocument(one, '').then(
                () => 'made',
                ({ message }) => message,
              ),
            )
          }
          throw { results }
        })
        .catch((thrown) => thrown.results ?? Promise.reject(thrown))
    await fc.assert(
      fc.asyncProperty(fc.array(path, { maxLength: 6 }), fc.array(path, { maxLength: 2 }), async (expected, others) => {
        const made = [...expected.slice(0, 1), ...others, ...expected.slice(1)]
        expect(await outcomes(expected, made)).toEqual(await outcomes([], made))
      }),
    )
  })
})
