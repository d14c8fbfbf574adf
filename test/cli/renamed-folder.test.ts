import { existsSync, mkdirSync, readdirSync, renameSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { startServer, temporaryFolder } from '../support/server.ts'

test("a folder renamed on the owner's disk is renamed on the disk of someone who is limited to it", async () => {
  const names = Array.from({ length: 210 }, (_, number) => `${number}.md`)
  const server = await startServer({
    files: Object.fromEntries(names.map((name) => [`mains/${name}`, `Dish ${name}`])),
  })
  const token = await server.tokenFor('recipes:write', { folders: ['mains'] })
  const [owners, adas] = [temporaryFolder(), temporaryFolder()]
  const syncBoth = async () => {
    expect(await server.run(['sync', owners, '--once'])).toMatchObject({ code: 0 })
    expect(await server.run(['sync', adas, '--once', '--token', token])).toMatchObject({ code: 0 })
  }
  await syncBoth()
  renameSync(join(owners, 'mains'), join(owners, 'dinners'))
  mkdirSync(join(owners, 'mains'))
  writeFileSync(join(owners, 'mains/gift.md'), 'A secret.')
  await syncBoth()
  expect(readdirSync(join(adas, 'dinners')).sort()).toEqual(names.sort())
  expect(existsSync(join(adas, 'mains/gift.md'))).toBe(false)
})
