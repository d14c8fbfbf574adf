import { expect, test } from 'vitest'
import { suggest } from '../cli/support/tools.ts'
import { launch, startServer, temporaryFolder } from '../support/server.ts'

const ECHO = `let json = ''
process.stdin.on('data', (text) => (json += text)).on('end', () => {
  const { text } = JSON.parse(json)
  console.log(process.argv[1], text)
  if (text.includes('hang')) setInterval(() => {}, 1000)
  process.exitCode = text.includes('fail') ? 3 : 0
})`

async function kitchen() {
  const server = await startServer({ files: { 'dal.md': 'Add salt.\n' } })
  const token = await server.tokenFor('recipes:suggest')
  const document_id = await server.idOf('dal.md')
  const home = { XDG_DATA_HOME: temporaryFolder() }
  return {
    server,
    token,
    say: (text) => server.api('POST', '/api/threads', { document_id, text }),
    listen: (command = [process.execPath, '-e', ECHO, '$HOME;'], as = token) =>
      launch(['listen', '--url', server.url, '--token', as, '--', ...command]),
    review: (args, input = '') => server.run(['review', ...args], { input, env: home }),
  }
}

test('listen runs its command once for each mention, with no shell, through a failure and a restart', async () => {
  const { server, say, listen } = await kitchen()
  await say('@Agent fail `id`')
  const listener = listen()
  await say('@Agent two')
  await listener.printed(/two\n/)
  await server.restart()
  await say('@Agent hang')
  await listener.printed(/hang\n/)
  const { code, stdout, stderr } = await listener.signal('SIGTERM')
  expect([code, stdout]).toEqual([0, '$HOME; @Agent fail `id`\n$HOME; @Agent two\n$HOME; @Agent hang\n'])
  expect(stderr).toContain('ended with the code 3')
  const next = listen()
  await next.printed(/\n/)
  expect((await next.signal('SIGTERM')).stdout, 'what was cut short is run again').toBe('$HOME; @Agent hang\n')
})

test("listen refuses the owner's token, and keeps the event if its command cannot be run", async () => {
  const { server, token, say, listen } = await kitchen()
  await say('@Agent hello')
  expect(await listen(['cat'], server.token).ended).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('a token of its own'),
  })
  const { code, stderr } = await listen(['no such program']).ended
  expect([code, stderr]).toEqual([1, expect.stringContaining('Cannot run "no such program"')])
  expect((await server.api('GET', '/api/events', undefined, token)).events).toHaveLength(1)
})

test('review shows threads, answers and resolves them, and shows a revision before accepting it', async () => {
  const { server, token, review } = await kitchen()
  const agent = await server.mcp(token)
  const id = await suggest(agent, 'dal.md', 'salt', 'soy')
  const { stdout } = await review(['comment', 'dal.md', '--quote', 'Add', '@Nobody when?\x1b[2J'])
  expect(stdout).toContain('@Nobody is nobody who may see this document.')
  const [, thread] = /thread (\w+)/.exec(stdout)
  await review([], 'c\nc  Less  of it\nc Last\n')
  await suggest(agent, 'dal.md', 'salt', 'a little soy')
  expect(await review(['accept', id])).toMatchObject({ code: 1, stdout: expect.stringContaining('Revised from: soy') })
  const listed = (await review(['list'])).stdout
  expect(listed).toContain(`a thread on ${id}\n    Owner: Less  of it\n`)
  expect(listed).toContain(`${thread}  dal.md:1  a thread on "Add"\n  Owner: @Nobody when?\\u001b[2J\n  Owner: Last\n`)
  await review([], 'a\nd\n')
  expect(await server.text('dal.md')).toBe('Add a little soy.\n')
  expect((await review(['threads', '--status', 'resolved'])).stdout).toContain('resolved by Owner')
  await review(['reopen', thread])
  expect(JSON.parse((await review(['threads', '--json'])).stdout).threads).toHaveLength(2)
})
