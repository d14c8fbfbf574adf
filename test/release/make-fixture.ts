// Writes the fixture of the current format, once, when the format is new: MAKE_FIXTURE=1 npm test -- stores backup
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { gzipSync } from 'node:zlib'
import * as Y from 'yjs'
import { startServer } from '../support/server.ts'

export async function makeFixture(folder) {
  const files = {
    'mains/dal.cook': '\ufeff---\r\ntitle: Dal\r\n---\r\nBoil @lentils{200%g} with @salt{1%tsp}.\r\n',
    'mains/dal.png': Uint8Array.of(137, 80, 78, 71, 0, 255),
    'note.md': 'See [[dal.cook]]. {++Typed mark.++}',
    'old.md': 'In the trash.',
  }
  const server = await startServer({ files })
  const agentToken = await server.tokenFor('recipes:suggest', { folders: ['mains'] })
  const agent = await server.mcp(agentToken)
  const suggest = async (old_string, new_string, decision = undefined) => {
    await agent.callTool({ name: 'read', arguments: { file_path: 'mains/dal.cook' } })
    await agent.callTool({
      name: 'edit',
      arguments: { file_path: 'mains/dal.cook', old_string, new_string, note: 'Better' },
    })
    if (decision)
      await server.api('POST', `/api/suggestions/${(await server.suggestions())[0].id}/${decision}`, {
        reason: 'Because',
      })
  }
  await suggest('200', '250', 'accept')
  await suggest('Boil', 'Fry', 'reject')
  await suggest('1%tsp', '2%tsp')
  const away = await server.open('note.md')
  away.provider.disconnect()
  away.contents.insert(0, 'Offline. ')
  await server.api('PATCH', `/api/documents/${await server.idOf('note.md')}`, { path: 'notes/note.md' })
  await server.api('DELETE', `/api/documents/${await server.idOf('old.md')}`)
  await server.api('POST', '/api/people', { name: 'Guest', scopes: ['recipes:read'] })
  await server.api('PUT', '/api/categories', { custom: ['mains', 'pickles'] })
  await server.api('POST', '/api/threads', { document_id: 1, quote: 'Boil', text: '@Agent for how long?' })
  await server.api('POST', '/api/shopping/entries', { slug: 'dal' })
  await server.api('PUT', '/api/shopping/checked', { name: 'lentils', checked: true })
  await server.api('POST', '/api/recipes/1/share')
  await server.restart()

  const routes = [
    'documents/1',
    'documents/1/versions',
    'documents/1/links',
    'recipes',
    'suggestions?path=mains/dal.cook',
    'suggestions?status=accepted',
    'suggestions?status=rejected',
    'trash',
    'people',
    'tokens',
    'search?query=lentils',
    'threads',
    'documents/1/authorship',
    'shopping',
  ]
  const expected = {
    ownerToken: server.token,
    agentToken,
    answers: {},
    files: {},
    offlineClient: Buffer.from(Y.encodeStateAsUpdate(away.doc)).toString('base64'),
  }
  for (const route of routes) expected.answers[`/api/${route}`] = await server.api('GET', `/api/${route}`)
  // A link's address holds the port.
  const { shares } = await server.api('GET', '/api/shares')
  expected.answers['/api/shares'] = { shares: shares.map(({ url: _url, ...share }) => share) }
  for (const path of ['mains/dal.cook', 'mains/dal.png']) {
    expected.files[path] = Buffer.from(await (await server.fetch(`/api/files/${path}`)).arrayBuffer()).toString(
      'base64',
    )
  }
  // Killed at once, so that the last keystrokes are still in the intake and the write-ahead log.
  await (await server.open('notes/note.md')).append(' Last keystrokes.')
  await server.kill()

  mkdirSync(folder)
  for (const file of readdirSync(server.data).filter((name) => /\.db(-wal)?$/.test(name)))
    writeFileSync(join(folder, `${file}.gz`), gzipSync(readFileSync(join(server.data, file))))
  writeFileSync(join(folder, 'expected.json'), `${JSON.stringify(expected, null, 2)}\n`)
}
