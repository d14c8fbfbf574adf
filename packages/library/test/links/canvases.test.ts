import { expect, test } from 'vitest'
import { migrateCanvases } from '../../../store/src/formats/format-2/canvases.ts'
import { kitchen } from '../support/kitchen.ts'

const canvas = (...nodes) => JSON.stringify({ nodes, edges: [] }, null, '\t')
const card = (file) => ({ type: 'file', file, subpath: '#Tips' })

test("a move rewrites a canvas's file cards, backgrounds and text cards, and nothing else", async () => {
  const board = (dal, picture, link) =>
    canvas(
      card(dal),
      card('gone.md'),
      { type: 'group', background: picture },
      { type: 'text', text: `"file": "Dal.md" and [[${link}]]` },
    )
  const k = await kitchen({ 'plans/Week.canvas': board('Dal.md', 'art/a.png', 'Dal'), 'Dal.md': '', 'art/a.png': 'x' })
  await k.library.moves.move(k.owner, await k.idOf('Dal.md'), 'mains/Red "Dal".md')
  await k.library.moves.moveFolder(k.owner, 'art', 'pictures')
  await k.library.moves.moveFolder(k.owner, 'plans', 'old/plans')
  expect(await k.text('old/plans/Week.canvas')).toBe(board('mains/Red "Dal".md', 'pictures/a.png', 'Red "Dal"'))
})

test('the cards of a vault in a folder go on counting from that folder', async () => {
  const k = await kitchen({ 'vault/maps/Map.canvas': canvas(card('notes/a.md')), 'vault/notes/a.md': '' })
  await k.library.moves.moveFolder(k.owner, 'vault/notes', 'vault/done')
  await k.library.moves.moveFolder(k.owner, 'vault', 'ours')
  expect(await k.text('ours/maps/Map.canvas')).toBe(canvas(card('done/a.md')))
})

test("format 1's canvases are indexed again, so their cards count as links", async () => {
  const k = await kitchen({ 'Map.canvas': canvas(card('a.md')), 'a.md': '' })
  const backlinks = async () => (await k.library.queries.links(k.owner, await k.idOf('a.md'))).backlinks
  await k.library.store.driver.migration((sql) => sql.run('DELETE FROM links'))
  expect(await backlinks()).toEqual([])
  await k.library.store.driver.migration(migrateCanvases)
  expect(await backlinks()).toEqual(['Map.canvas'])
})
