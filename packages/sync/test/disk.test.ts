import { expect, test } from 'vitest'
import { Disk } from '../src/disk.ts'
import { localFolder } from './support/folder.ts'

test('a file is read whole, and only as it was seen', async () => {
  const files = { 'a/empty.md': '', 'a/short.md': 'Dal.', 'long.md': 'Dal.\n'.repeat(20_000) }
  const folder = localFolder({ ...files, 'grown.md': 'Dal.', 'cut.md': 'Dal.', 'gone.md': 'Dal.' })
  const disk = new Disk(folder.root)
  await disk.refresh()
  folder.write('grown.md', 'Dal and rice.')
  folder.write('cut.md', 'D')
  folder.remove('gone.md')
  const checked = new Set()
  const read = {}
  for (const file of disk.files.values()) read[file.name] = (await disk.read(file, checked))?.toString()
  expect(read).toStrictEqual({ ...files, 'grown.md': undefined, 'cut.md': undefined, 'gone.md': undefined })
})
