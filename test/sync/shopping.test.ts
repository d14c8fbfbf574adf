import { appendFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { startServer, temporaryFolder } from '../support/server.ts'

test('in a synced folder, the list that another program wrote is kept as it is, and ticks go both ways', async () => {
  const folder = temporaryFolder()
  const list = './dal{2} -- for Friday\r\nsalt'
  writeFileSync(join(folder, 'dal.cook'), 'Boil @lentils{100%g}.')
  writeFileSync(join(folder, '.shopping-list'), list)
  const server = await startServer({ args: [folder] })
  const onDisk = (name) => existsSync(join(folder, name)) && readFileSync(join(folder, name), 'utf8')
  const items = async () =>
    (await server.api('GET', '/api/shopping')).aisles.flatMap(({ items }) =>
      items.map(({ name, checked }) => [name, checked]),
    )
  await expect.poll(items).toEqual([
    ['lentils', false],
    ['salt', false],
  ])

  await server.api('POST', '/api/shopping/entries', { item: 'bin bags' })
  await server.api('PUT', '/api/shopping/checked', { name: 'lentils', checked: true })
  await expect.poll(() => onDisk('.shopping-list')).toBe(`${list}\r\nbin bags\r\n`)
  await expect.poll(() => onDisk('.shopping-checked')).toBe('+ lentils\n-- bought: 200%g\n')

  appendFileSync(join(folder, '.shopping-checked'), '+ Salt\n')
  await expect.poll(items).toEqual([
    ['bin bags', false],
    ['lentils', true],
    ['salt', true],
  ])
})
