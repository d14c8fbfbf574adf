import { describe, expect, test } from 'vitest'
import { kitchen } from '../../library/test/support/kitchen.ts'
import { syncedFolder } from './support/folder.ts'

test('a note that is not UTF-8 is kept byte for byte, with a message', async () => {
  const files = {
    'borscht.md': Buffer.of(0xc1, 0xee, 0xf0, 0xf9),
    'stray.md': Buffer.concat([Buffer.from('Crème'), Buffer.of(0xff)]),
  }
  const k = await kitchen()
  const [here, there] = [syncedFolder(k, files), syncedFolder(k)]
  for (const folder of [here, there]) await folder.sync()
  expect(Object.keys(files).map(there.bytes)).toEqual(Object.values(files))
  expect(here.heard.problems).toEqual(Array(2).fill(expect.stringMatching(/attachment.*not UTF-8.*save it/)))
})

describe.each([
  ['windows-1252', (text) => Buffer.from(text.replace('€', '\x80'), 'latin1')],
  ['utf-16le', (text) => Buffer.from(text, 'utf16le')],
])('a document that is stored as %s, with no BOM', (encoding, encode) => {
  const TEXT = 'Crème, 3 €.\nWhisk.\n'
  async function stored() {
    const k = await kitchen()
    const creation = { action: 'create', path: 'a.md', text: TEXT, format: { encoding } }
    await k.library.saves.save(k.owner, await k.library.feed.identity(), [creation])
    const folder = syncedFolder(k)
    await folder.sync()
    const expectBoth = async (text) => {
      await folder.sync()
      expect([folder.names(), folder.bytes('a.md'), await k.text(1)]).toEqual([['a.md'], encode(text), text])
    }
    return { ...k, folder, expectBoth }
  }

  test('is changed from either side, met afresh, deleted and put back', async () => {
    const { folder, open, expectBoth } = await stored()
    await (await open('a.md')).append('Brûlée.\n')
    await expectBoth(`${TEXT}Brûlée.\n`)
    const saved = `${TEXT}Brûlée.\nSauté.\n`
    folder.write('a.md', encode(saved))
    await expectBoth(saved)
    folder.remove('.stockpot')
    await expectBoth(saved)
    folder.remove('a.md')
    await folder.sync()
    folder.write('a.md', encode(saved))
    await expectBoth(saved)
  })

  test('is not garbled by a conversion to UTF-8, even one with a stray byte', async () => {
    const { folder, text } = await stored()
    folder.write('a.md', Buffer.concat([Buffer.from(TEXT), Buffer.of(0xff, 0xff)]))
    await folder.sync()
    expect([await text(1), folder.heard.problems]).toEqual([TEXT, [expect.stringContaining('not UTF-8')]])
    folder.write('a.md', `${TEXT}Борщ\n`)
    await folder.sync()
    expect(await text(1)).toBe(`${TEXT}Борщ\n`)
  })
})
