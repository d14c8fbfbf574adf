// The main job on the built product: a folder comes in, people edit it together, an agent suggests, a person decides,
// and the folder comes back out.
import { once } from 'node:events'
import { createServer } from 'node:http'
import { describe, expect, onTestFinished, test } from 'vitest'
import { editor } from '../../packages/library/test/support/editor.ts'
import { mcpOverStdio, OWNER_TOKEN, run, startServer, temporaryFolder } from '../support/server.ts'
import { hasShared, sharedPath } from '../support/shared-data.ts'
import { filesIn, folderWith } from './support/folders.ts'
import { call, suggest } from './support/tools.ts'

async function succeed(args) {
  const { code, stdout, stderr } = await run(args)
  expect({ code, stderr }).toEqual({ code: 0, stderr: '' })
  return stdout
}

/** Each runs Stockpot on a data folder, and gives its address, the flags that reach it, and an agent. */
const doors = {
  'over HTTP': async (data) => {
    const server = await startServer({ data })
    const flags = ['--url', server.url, '--token', server.token]
    const token = await succeed(['token', 'create', 'Chef', '--scope', 'recipes:suggest', ...flags])
    return { url: server.url, flags, agent: await server.mcp(token.trim()) }
  },
  'through stockpot mcp, on the data folder': async (data) => {
    const { url } = await startServer({ data })
    return { url, flags: ['--data', data], agent: await mcpOverStdio(['--data', data], { name: 'Chef' }) }
  },
  'through stockpot mcp, with a token': async (data) => {
    const server = await startServer({ data })
    const env = { STOCKPOT_URL: server.url, STOCKPOT_TOKEN: await server.tokenFor('recipes:suggest', { name: 'Chef' }) }
    return { url: server.url, flags: ['--data', data], agent: await mcpOverStdio([], { env }) }
  },
  embedded: async (data) => {
    const { createStockpot } = await import('../../dist/index.js')
    const stockpot = await createStockpot({ data, ownerToken: OWNER_TOKEN })
    const host = createServer()
    stockpot.attach(host)
    await once(host.listen(0, '127.0.0.1'), 'listening')
    onTestFinished(async () => {
      host.close()
      await stockpot.close()
    })
    const url = `http://127.0.0.1:${host.address().port}`
    const agent = await stockpot.session({ name: 'Chef', scopes: ['recipes:suggest'] })
    return { url, flags: ['--url', url, '--token', OWNER_TOKEN], agent }
  },
}

const DAL = '---\ntitle: Dal\n---\nBoil @lentils{200%g}.\nAdd @butter{50%g} and @miso{1%tbsp}.\n'
const files = {
  'mains/Dal.cook': DAL.replaceAll('\n', '\r\n'),
  'mains/Dal.png': Buffer.from([0x89, 0x50, 0x4e, 0x47, 0, 0xff]),
  'Menu.md': 'Monday: [[Dal]]\n',
}

describe.each(Object.keys(doors))('%s', (door) => {
  test('an agent suggests, every editor shows it, and a person decides', async () => {
    const [data, folder] = [temporaryFolder(), folderWith(files)]
    await succeed(['import', folder, '--data', data])
    const { url, flags, agent } = await doors[door](data)
    const open = () => editor(url, 'mains/Dal.cook', OWNER_TOKEN).synced()
    const [cook, helper] = [await open(), await open()]
    const exported = async () => {
      const copy = temporaryFolder()
      await succeed(['export', copy, ...flags])
      return filesIn(copy)
    }
    await cook.append('Serve hot.\n')
    await helper.sees(`${DAL}Serve hot.\n`)
    const typed = { ...filesIn(folder), 'mains/Dal.cook': `${files['mains/Dal.cook']}Serve hot.\r\n` }

    expect(await call(agent, 'glob', { pattern: '**/*.cook' })).toBe('mains/Dal.cook')
    expect(await call(agent, 'grep', { pattern: 'Serve h.t', output_mode: 'content' })).toBe(
      'mains/Dal.cook:6:Serve hot.',
    )
    expect(await call(agent, 'get_links', { file_path: 'mains/Dal.cook' })).toContain('Backlinks:\n- Menu.md')
    const unread = { file_path: 'mains/Dal.cook', old_string: 'miso', new_string: 'soy' }
    expect(await agent.callTool({ name: 'edit', arguments: unread })).toMatchObject({ isError: true })
    expect(await call(agent, 'read', { file_path: 'mains/Dal.cook' })).toContain('     4\tBoil @lentils{200%g}.')

    const less = await suggest(agent, 'mains/Dal.cook', '50%g', '30%g', 'Lighter')
    const soy = await suggest(agent, 'mains/Dal.cook', 'miso', 'soy')
    const marked = `${DAL}Serve hot.\n`.replace('50%g', '{--50%g--}{++30%g++}').replace('miso', '{--miso--}{++soy++}')
    await Promise.all([cook.sees(marked), helper.sees(marked)])
    expect(await exported()).toEqual(typed)

    expect(await succeed(['review', 'list', ...flags])).toContain(`${less}  mains/Dal.cook:5  by Chef`)
    await succeed(['review', 'accept', less, ...flags])
    await succeed(['review', 'reject', soy, '--reason', 'We like miso', ...flags])
    const decided = `${DAL}Serve hot.\n`.replace('50%g', '30%g')
    await Promise.all([cook.sees(decided), helper.sees(decided)])
    expect(await call(agent, 'suggestions', { status: 'rejected' })).toContain('We like miso')
    expect(await exported()).toEqual({ ...typed, 'mains/Dal.cook': decided.replaceAll('\n', '\r\n') })
    expect([...cook.closes, ...helper.closes]).toEqual([])
  })
})

for (const name of ['recipes', 'vault']) {
  test.skipIf(!hasShared(`data/${name}`))(`real ${name} come back byte for byte, also after rejections`, async () => {
    const [server, original] = [await startServer(), filesIn(sharedPath(`data/${name}`))]
    expect(await server.run(['import', sharedPath(`data/${name}`)])).toMatchObject({ code: 0, stderr: '' })
    const expectOriginal = async (...flags) => {
      const copy = temporaryFolder()
      expect(await server.run(['export', copy, ...flags])).toMatchObject({ code: 0, stderr: '' })
      expect(filesIn(copy)).toEqual(original)
    }
    await expectOriginal()

    const agent = await server.mcp(await server.tokenFor('recipes:suggest'))
    const ids = []
    for (const path of (await call(agent, 'glob', { pattern: '**/*.{cook,md}' })).split('\n')) {
      const text = await server.text(path)
      const word = text.match(/(?<= )[a-z]{5,}(?= )/g)?.find((word) => text.split(word).length === 2)
      if (word && !text.includes('{--')) ids.push(await suggest(agent, path, word, 'something'))
    }
    expect(ids.length).toBeGreaterThan(5)
    await expectOriginal()
    expect(await server.run(['review', 'reject', ...ids])).toMatchObject({ code: 0, stderr: '' })
    await expectOriginal('--view', 'stored')
  })
}
