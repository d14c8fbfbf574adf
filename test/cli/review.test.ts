import { expect, test } from 'vitest'
import { launch, startServer, temporaryFolder } from '../support/server.ts'
import { call, suggest } from './support/tools.ts'

const DAL = 'Boil @lentils{200%g}.\nAdd the red miso at the end.\nServe.\n'

async function kitchen(files = { 'dal.cook': DAL }) {
  const server = await startServer({ files })
  const agent = await server.mcp(await server.tokenFor('recipes:suggest', { name: 'Chef' }))
  const env = { STOCKPOT_URL: server.url, STOCKPOT_TOKEN: server.token, XDG_DATA_HOME: temporaryFolder() }
  const review = (args, more = {}) => server.run(['review', ...args], { env: { ...env, ...more } })
  return { server, agent, env, review }
}

async function proposeSet(agent) {
  await call(agent, 'read', { file_path: 'dal.cook' })
  const changes = [
    { file_path: 'dal.cook', old_string: '200%g', new_string: '300%g' },
    { file_path: 'rice.cook', content: 'Boil @rice{}.\n' },
  ]
  return /Change set (\S+)/.exec(await call(agent, 'propose', { title: 'Feed six', note: 'For Sunday', changes }))[1]
}

test('--path narrows the list to one document, and a mistyped one is no empty list', async () => {
  const { agent, review } = await kitchen({ 'dal.cook': DAL, 'plan.md': 'Friday' })
  await suggest(agent, 'dal.cook', '200', '150')
  const listOf = (path) => review(['list', '--path', path])
  expect((await listOf('dal.cook')).stdout).toContain('1 pending suggestion in dal.cook.')
  expect(await listOf('plan.md')).toMatchObject({ code: 0, stdout: 'No pending suggestions in plan.md.\n' })
  expect(await listOf('dal')).toMatchObject({ code: 1, stderr: expect.stringContaining('There is no document "dal"') })
})

test('the list shows changed words in their context, with the note and what it means for the dish', async () => {
  const { agent, review } = await kitchen()
  const id = await suggest(agent, 'dal.cook', 'the red miso at', 'the white miso at', 'Milder')
  await suggest(agent, 'dal.cook', '200', '150')
  const { stdout } = await review(['list'])
  expect(stdout).toContain(
    `${id}  dal.cook:2  by Chef\n  │ Boil @lentils{200%g}.\n  │ Add the [-red-]{+white+} miso at the end.\n  │ Serve.\n  Note: Milder\n`,
  )
  expect(stdout).toContain('Effect: lentils 200 g → 150 g')
  expect((await review(['list'], { FORCE_COLOR: '1' })).stdout).toContain(
    'Add the \x1b[31m\x1b[9mred\x1b[29m\x1b[39m\x1b[32m',
  )
  expect(JSON.parse((await review(['list', '--json'])).stdout).suggestions[1]).toMatchObject({ id, note: 'Milder' })
})

test("nobody's text can steer the terminal", async () => {
  const steering = '\x1b[2J\x9b31m\x07\u202e'
  const { agent, review } = await kitchen({ 'a.md': `${steering} Add miso. {>>${steering}<<}` })
  const id = await suggest(agent, 'a.md', 'miso', `soy${steering}`, `why${steering}\rfake`)
  await review(['reject', id, '--reason', steering])
  await suggest(agent, 'a.md', 'miso', `salt${steering}`, steering)
  for (const args of [['list'], ['list', '--json'], ['list', '--status', 'rejected'], []]) {
    const { stdout } = await review(args)
    expect(stdout).toContain('\\u001b[2J\\u009b31m')
    expect(stdout).not.toMatch(/[^\P{Cc}\n]|\u202e/u)
  }
})

test('a decision by id is about the text that was listed', async () => {
  const { server, agent, review } = await kitchen()
  const id = await suggest(agent, 'dal.cook', 'miso', 'soy')
  await review(['list'])
  await suggest(agent, 'dal.cook', 'miso', 'sugar')
  expect(await review(['accept', id])).toMatchObject({ code: 1, stdout: expect.stringContaining('{+sugar+}') })
  expect(await server.text('dal.cook', 'base')).toBe(DAL)
  expect(await review(['accept', id])).toMatchObject({ code: 0 })
  expect(await server.text('dal.cook')).toBe(DAL.replace('miso', 'sugar'))
})

test('typing inside a suggestion is shown before a decision deletes it', async () => {
  const { server, agent, review } = await kitchen()
  const id = await suggest(agent, 'dal.cook', 'miso', 'soy')
  const cook = await server.open('dal.cook')
  await cook.typeBefore('soy', 'dark ')
  expect(await review(['reject', id])).toMatchObject({ code: 1, stdout: expect.stringContaining('dark soy') })
  expect(await review(['reject', id])).toMatchObject({ code: 0 })
  await cook.sees(DAL)
})

test('an id that fails is named and does not stop the others', async () => {
  const { server, agent, review } = await kitchen()
  const [first, second] = [
    await suggest(agent, 'dal.cook', 'miso', 'soy'),
    await suggest(agent, 'dal.cook', 'Serve', 'Eat'),
  ]
  await review(['reject', first])
  expect(await review(['reject', first])).toMatchObject({ code: 0 })
  const { code, stderr } = await review(['accept', 'no/such', first, second])
  expect(code).toBe(1)
  expect(stderr).toMatch(/no\/such.* not found.*\n.*already rejected/)
  expect(await server.text('dal.cook')).toBe(DAL.replace('Serve', 'Eat'))
})

test('a change set is shown and decided as one', async () => {
  const { server, agent, review } = await kitchen()
  const id = await proposeSet(agent)
  const { stdout } = await review(['list'])
  expect(stdout).toContain(`${id}  Feed six  a change set of 2 changes\n  Note: For Sunday`)
  expect(stdout).toContain('Effect: lentils 200 g → 300 g')
  expect((await review(['list', '--path', 'dal.cook'])).stdout).toContain('a change set of 2 changes, 1 shown here')
  for (const _time of [1, 2]) expect(await review(['accept', id])).toMatchObject({ code: 0 })
  expect([await server.text('dal.cook'), await server.text('rice.cook')]).toEqual([
    DAL.replace('200', '300'),
    'Boil @rice{}.\n',
  ])
})

test('stepping asks about each, and asks again about one that changed meanwhile', async () => {
  const { server, agent, env } = await kitchen()
  await proposeSet(agent)
  await suggest(agent, 'dal.cook', 'miso', 'soy')
  await suggest(agent, 'dal.cook', 'Serve', 'Eat')
  const cook = await server.open('dal.cook')
  const { child, printed, ended } = launch(['review'], { env })
  const answer = async (question, line) => {
    await printed(question)
    child.stdin.write(`${line}\n`)
  }
  await answer(/\[1\/3\].*\(e\)ach/, 'a bit much')
  await answer(/Type a letter/, 'e')
  await answer(/\[1\/4\]/, 'r Four is enough')
  await answer(/\[2\/4\]/, 's')
  await printed(/\[3\/4\]/)
  await cook.typeBefore('soy', 'dark ')
  await answer(/\[3\/4\]/, 'a')
  await answer(/changed since you saw it.*\{\+dark soy\+\}.*\[3\/4\]/s, 'a')
  await answer(/Accepted.*Add the red dark soy at.*\[4\/4\]/s, 'q')
  expect(await ended).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('1 accepted, 1 rejected. 2 suggestions'),
  })
  expect(await server.text('dal.cook', 'base')).toBe(DAL.replace('miso', 'dark soy'))
  expect(await server.suggestions('rejected')).toMatchObject([{ new: '300%g', reason: 'Four is enough' }])
})
