import { expect, test, vi } from 'vitest'
import { kitchen } from '../support/kitchen.ts'

const numbers = (count) => Array.from({ length: count }, (_, number) => number)

test('a move looks each name up once, and opens only the documents whose links must change', async () => {
  const notes = numbers(40).map((n) => [`old/${n}/index.md`, `[[${(n + 1) % 40}/index]]`])
  const files = { ...Object.fromEntries(notes), 'map.md': '[[old/7/index]]' }
  const k = await kitchen(files, { limits: { mainThreadBytes: Number.MAX_SAFE_INTEGER } })
  const { store, replicas, moves } = k.library
  const lookups = vi.spyOn(Object.getPrototypeOf(store.files), 'named')
  const opened = vi.spyOn(replicas, 'take')
  await moves.moveFolder(k.owner, 'old', 'new')
  expect(lookups.mock.calls.filter(([keys]) => keys.length > 0)).toEqual([[['index']]])
  lookups.mockRestore()
  expect(opened).toHaveBeenCalledTimes(1)
  expect([await k.text('map.md'), await k.text('new/7/index.md')]).toEqual(['[[new/7/index]]', '[[8/index]]'])
})

test('the links of a note are listed up to a limit, and the answer says when there are more', async () => {
  const text = (count) => numbers(count).reduce((all, n) => `${all}[[n${n}]]\n`, '')
  const k = await kitchen({ 'full.md': text(10_000), 'over.md': text(10_001) })
  const [full, over] = await Promise.all(['full.md', 'over.md'].map((path) => k.library.queries.links(k.owner, path)))
  expect([full.unresolved.length, full.truncated]).toEqual([10_000, undefined])
  expect([over.unresolved.length, over.truncated]).toEqual([10_000, true])
})
