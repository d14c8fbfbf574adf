import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { microdataPage } from '../../cooklang/test/support/exports.ts'
import { site as receiverSite } from '../../library/test/support/site.ts'
import { tools } from '../../mcp/src/tools.ts'
import { createApp } from '../src/app.ts'
import { app } from './support/app.ts'
import { calls, DOT, otherRoutes, routes } from './support/doors.ts'
import { bearer, caller, site } from './support/site.ts'

// One test may furnish a new store for each of a hundred doors.
vi.setConfig({ testTimeout: 600_000 })
beforeEach(() => void vi.stubEnv('ANTHROPIC_API_KEY', ''))
afterEach(() => vi.unstubAllEnvs())

/** One of everything in a folder, each holding the word `mark`. */
async function furnish({ library, owner, open, receiver }, folder, slug, mark) {
  const principal = await library.credentials.owner()
  const furnished = new Date().toISOString()
  const path = `${folder}/${slug}.cook`
  const link = folder === 'mains' ? '' : ' with @./mains/dal{}'
  const text = `>> tags: ${mark}\n\nSimmer @${mark}{1%g}${link}.\n\nServe hot.\n\nEat.\n`
  const add = async (path, body) => (await owner.put(`/api/files/${path}`, body)).json.id
  const [id, picture] = [await add(path, text.replace('Serve', 'Dish')), await add(`${folder}/${slug}.png`, mark)]
  const trashed = await add(`${folder}/${mark}.md`, mark)
  await owner.delete(`/api/documents/${trashed}`)
  const reader = { principal, session: 'owner' }
  const decided = async (old, replacement, decision) => {
    await library.reads.read(reader, path)
    const set = await library.suggestions.propose(reader, { title: mark, changes: [{ path, old, new: replacement }] })
    await library.decisions.decideChangeSet(principal, set.id, decision)
    return [set.suggestions[0].id, set.id]
  }
  const [accepted, acceptedSet] = await decided('Dish', 'Serve', 'accept')
  const [rejected, rejectedSet] = await decided('Serve', mark, 'reject')
  const { revision } = (await library.history.list(principal, id))[0]
  const typist = await open(path).synced()
  await typist.append('\nRest.')
  typist.provider.destroy()
  await library.reads.read(reader, path)
  const set = await library.suggestions.propose(reader, { title: mark, changes: [{ path, old: 'hot', new: mark }] })
  const grant = { name: mark, scopes: ['recipes:read'], folders: [folder] }
  const person = (await library.principals.createPerson(principal, grant)).id
  await library.signIns.begin((await library.principals.signInLink(principal, person)).secret, undefined)
  await library.principals.signInLink(principal, person)
  const theirs = async (kind) => (await library.signIns.list(principal, kind)).find((one) => one.name === mark).id
  const thread = (await library.threads.comment(principal, { file: id, quote: 'Eat' }, `@${mark} ${mark}?`)).id
  // The same thread serves as one where two edits met.
  await library.writer.run(principal, async (transaction) => {
    const { threads } = await transaction.open((await transaction.lock([id]))[0])
    threads.keep({ ...threads.open.get(thread), collision: { text: 'Eat', versions: [{ author: mark, text: mark }] } })
  })
  const webhook = (await library.webhooks.create(principal, { url: `${receiver}?${mark}`, events: ['decision'] })).id
  await library.pictures.suggest(principal, id, DOT)
  return {
    share: (await library.shares.create(principal, id)).id,
    ...{ thread, webhook, receiver, eventCursor: (await library.eventLog.recent(principal)).cursor },
    ...{ accepted, acceptedSet, rejected, rejectedSet, furnished, until: new Date().toISOString() },
    ...{ person, signIn: await theirs('cookie'), link: await theirs('link') },
    ...{ folder, slug, path, id, picture, trashed, revision, text: `${text}\nRest.` },
    filter: folder === 'mains' ? '' : path,
    pictureHash: (await library.files.read(principal, picture)).hash,
    store: await library.feed.identity(),
    changeSet: set.id,
    suggestion: set.suggestions[0].id,
    token: (await library.principals.createToken(principal, grant)).id,
    app: (await library.apps.connect(principal, mark, grant, 600_000)).app.id,
  }
}

async function house() {
  const server = {
    ...(await site()),
    receiver: `${(await receiverSite({ '/hook': '', '/page': microdataPage })).url}/hook`,
  }
  const { routes: served } = createApp({ library: server.library })
  const doors = [...new Set(served.map(({ method, path }) => `${method} ${path}`))].filter(
    (door) => !otherRoutes.test(door),
  )
  const shown = await furnish(server, 'mains', 'dal', 'lentil')
  const hidden = await furnish(server, 'private', 'gift', 'saffron')
  return { ...server, shown, hidden, doors: [...doors, ...tools.map(({ listing }) => listing.name)] }
}

/** Every file's path with its base view, or with its stored text. A file that is only proposed is in no base view. */
async function contents({ library }, view, folder = '') {
  const owner = await library.credentials.owner()
  const files = (await library.feed.changes(owner)).changes.filter(
    ({ path, proposed }) => path?.startsWith(folder) && !proposed,
  )
  const read = async ({ id, path }) => [path, Buffer.from((await library.files.read(owner, id, view)).bytes).toString()]
  return Object.fromEntries(await Promise.all(files.map(read)))
}

async function rpc(member, method, params) {
  const { json, text } = await member.post('/mcp', { jsonrpc: '2.0', id: 1, method, params })
  return { worked: json.result !== undefined && !json.result.isError, text }
}

async function knock(member, door, at) {
  if (door in calls) {
    await rpc(member, 'tools/call', { name: 'read', arguments: calls.read(at) })
    return rpc(member, 'tools/call', { name: door, arguments: calls[door](at) })
  }
  const { status, text } = await member.by(door.split(' ')[0])(...routes[door](at))
  expect(status, `${door}: ${text}`).toBeLessThan(500)
  return { worked: status < 300, status, text }
}

/** Runs a check for each door, in a house of its own wherever the door before may have changed something. */
async function eachDoor(check) {
  let home = await house()
  for (const door of home.doors) {
    const { worked } = await check(home, door)
    if (!worked || door.startsWith('GET ')) continue
    await home.stockpot.close()
    home = await house()
  }
}

test('every route and tool is tried below', async () => {
  expect((await house()).doors.filter((door) => !(door in routes || door in calls))).toEqual([])
})

test('every door opens to the owner, so no refusal below comes from a bad request', async () => {
  await eachDoor(async (home, door) => {
    const answer = await knock(home.owner, door, home.hidden)
    // Without a model there is no conversation to name.
    expect(answer.worked, `${door}: ${answer.text}`).toBe(!door.includes('/conversations/'))
    return answer
  })
})

test('no door opens without a credential', async () => {
  const home = await house()
  for (const door of home.doors.filter((door) => door in routes))
    expect((await knock(home.stranger, door, home.shown)).status, door).toBe(401)
})

test('with recipes:suggest, no door changes a base view', async () => {
  await eachDoor(async (home, door) => {
    const before = await contents(home, 'base')
    const answer = await knock(await home.member('recipes:suggest'), door, home.shown)
    expect(await contents(home, 'base'), door).toEqual(before)
    return answer
  })
})

test('with recipes:suggest, no socket changes a base view or makes a document', async () => {
  const home = await house()
  const before = await contents(home, 'base')
  const { token } = await home.member('recipes:suggest')
  const editor = await home.open(home.shown.path, token).synced()
  const denied = new Promise((resolve) => (editor.provider.messageHandlers[2] = resolve))
  editor.contents.insert(0, 'Typed.')
  await denied
  const newcomer = home.open('mains/new.md', token)
  newcomer.contents.insert(0, 'Typed.')
  await expect.poll(() => newcomer.closes).toEqual([4404])
  expect(await contents(home, 'base')).toEqual(before)
})

test('to an admin of some folders, no door shows anything of another', async () => {
  await eachDoor(async (home, door) => {
    const answer = await knock(await home.member('admin', ['mains', 'spare']), door, home.shown)
    expect(answer.text, door).not.toMatch(/private|gift|saffron/i)
    return answer
  })
})

test('aimed at another folder, every door answers as if nothing were there, and changes nothing', async () => {
  const home = await house()
  const member = await home.member('admin', ['mains', 'spare'])
  const before = await contents(home, 'stored', 'private/')
  const names = { folder: 'vacant', slug: 'void', path: 'vacant/void.cook', filter: 'vacant/void.cook' }
  const ids = {
    id: 9001,
    picture: 9002,
    trashed: 9003,
    changeSet: 'no-set',
    suggestion: 'no-suggestion',
    token: 'no-token',
    person: 'no-person',
    app: 'no-app',
    signIn: 'no-sign-in',
    link: 'no-link',
    thread: 'no-thread',
    ...{ accepted: 'no-accept', acceptedSet: 'no-good-set', rejected: 'no-reject', rejectedSet: 'no-bad-set' },
    webhook: 'no-webhook',
    share: 'no-share',
  }
  const missing = { ...home.hidden, ...names, ...ids }
  const wording = ({ text, ...answer }, at) => {
    const echoes = [
      'changeSet',
      'suggestion',
      'token',
      'person',
      'app',
      'signIn',
      'link',
      'thread',
      ...['accepted', 'acceptedSet', 'rejected', 'rejectedSet'],
      'webhook',
      'folder',
      'slug',
    ].map((name) => at[name])
    return { ...answer, text: text.replace(new RegExp(`${echoes.join('|')}|\\d+`, 'g'), '_') }
  }
  for (const door of home.doors) {
    const answer = await knock(member, door, home.hidden)
    expect(answer.text, door).not.toContain('saffron')
    expect(wording(answer, home.hidden), door).toEqual(wording(await knock(member, door, missing), missing))
  }
  expect(await contents(home, 'stored', 'private/')).toEqual(before)
})

test('nothing of another folder reaches anyone through a mention, an event or a webhook', async () => {
  const home = await house()
  const { shown, hidden, owner, library } = home
  const { url, seen } = await receiverSite({ '/': '' })
  const member = await home.member('admin', ['mains'])
  await member.post('/api/webhooks', { url })
  const theirs = await library.credentials.authenticate(member.token)
  const own = await library.suggestions.suggest(theirs, shown.id, { old: 'Simmer', new: 'Boil' })
  await owner.post('/api/threads', { document_id: hidden.id, quote: 'saffron', text: '@Member @saffron saffron' })
  await owner.post(`/api/threads/${hidden.thread}/comments`, { text: '@Member saffron' })
  await owner.post('/api/suggestions', { document_id: hidden.id, old: 'Eat', new: 'saffron' })
  await owner.post(`/api/suggestions/${own.id}/reject`, { reason: 'The last event' })
  await expect.poll(() => JSON.stringify(seen.requests)).toContain('The last event')
  const answers = [JSON.stringify(seen.requests)]
  for (const door of ['GET /api/events', 'GET /api/events/recent', 'wait'])
    answers.push((await knock(member, door, shown)).text)
  for (const text of answers) {
    expect(text).toContain('The last event')
    expect(text).not.toMatch(/private|gift|saffron/)
  }
})

test("another folder's documents are no resources, and no socket opens on them", async () => {
  const home = await house()
  const member = await home.member('recipes:write', ['mains'])
  const listed = await rpc(member, 'resources/list', {})
  expect([listed.text.includes('dal'), listed.text.includes('gift')]).toEqual([true, false])
  expect((await rpc(member, 'resources/read', { uri: `stockpot:///${home.hidden.path}` })).worked).toBe(false)
  for (const room of [home.hidden.path, `~${home.hidden.id}`, 'private/new.md']) {
    const editor = home.open(room, member.token)
    await expect.poll(() => editor.closes).toEqual([4404])
    expect(editor.text()).toBe('')
  }
})

/** A manager whom the owner invited, signed in, and a token that they made. */
async function manager({ owner, url, signIn }, name) {
  const invited = (await owner.post('/api/people', { name, scopes: ['admin'] })).json
  const browser = caller(url, await signIn(invited.url.split('#')[1]))
  const { token } = (await browser.post('/api/tokens', { name: `${name}'s script`, scopes: ['admin'] })).json
  return { id: invited.id, browser, token, script: caller(url, bearer(token)) }
}

test("aimed at the owner, no door gives a second manager a way in or ends the owner's", async () => {
  const home = await house()
  const browser = caller(home.url, await home.signIn())
  const link = (await browser.post('/api/sign-in-links')).json.url.split('#')[1]
  const owners = async (path, key) => (await browser.get(path)).json[key].find(({ name }) => name === 'Owner').id
  const at = {
    ...home.shown,
    ...{ person: 'owner', token: 'owner', app: 'owner' },
    signIn: await owners('/api/sign-ins', 'sign_ins'),
    link: await owners('/api/sign-in-links', 'links'),
  }
  const { script } = await manager(home, 'Max')
  for (const door of home.doors) {
    for (const secret of (await knock(script, door, at)).text.match(/sp_[\w-]{32}/g) ?? []) {
      const { principal } = (await home.stranger.post('/api/session', { secret })).json
      expect(principal.id, door).not.toBe('owner')
    }
  }
  expect((await browser.get('/api/session')).json.principal).toMatchObject({ id: 'owner', scopes: ['admin'] })
  expect((await home.stranger.post('/api/session', { secret: link })).status).toBe(200)
})

test('once a manager is removed, no door opens to them, their token or a link that they made', async () => {
  const home = await house()
  const [max, mia] = [await manager(home, 'Max'), await manager(home, 'Mia')]
  const { url } = (await max.browser.post('/api/sign-in-links', { person_id: mia.id })).json
  const asMia = caller(home.url, await home.signIn(url.split('#')[1]))
  await mia.browser.delete(`/api/people/${max.id}`)
  for (const door of home.doors) {
    for (const who of [max.browser, max.script, asMia]) {
      const { worked, status = 401 } = await knock(who, door, home.shown)
      expect([worked, status], door).toEqual([false, 401])
    }
  }
  const editor = home.open(home.shown.path, max.token)
  await expect.poll(() => editor.closes).toEqual([4401])
  expect((await mia.script.get('/api/session')).status).toBe(200)
})

test('after a folder is renamed, its doors and sockets still open, and none shows the next folder of its name', async () => {
  const home = await house()
  const member = await home.member('admin', ['mains'])
  const editors = [
    await home.open(home.shown.path, member.token).synced(),
    await home.open(`~${home.shown.id}`, member.token).synced(),
  ]
  await home.owner.post('/api/folders/move', { from: 'mains', to: 'dinners' })
  await (await home.open('dinners/dal.cook').synced()).append('\nMoved.')
  for (const editor of editors) await expect.poll(editor.text).toContain('Moved.')
  await home.owner.post('/api/folders/move', { from: 'private', to: 'mains' })
  const moved = { ...home.shown, folder: 'dinners', path: 'dinners/dal.cook' }
  for (const door of home.doors.filter((door) => /^GET \/api\/(documents|files|recipes|sugg|change)|^read$/.test(door)))
    expect((await knock(member, door, moved)).worked, door).toBe(true)
  const before = await contents(home, 'stored', 'mains/')
  const later = { ...home.hidden, folder: 'mains', path: 'mains/gift.cook', filter: 'mains/gift.cook' }
  for (const door of home.doors) expect((await knock(member, door, later)).text, door).not.toContain('saffron')
  expect(await contents(home, 'stored', 'mains/')).toEqual(before)
})

test("after a narrower consent, no door lets an app's earlier token write, or see another folder", async () => {
  const home = await house()
  const chef = await app(home.url)
  const earlier = caller(home.url, bearer((await chef.connect({ scope: 'recipes:write' })).access_token))
  await chef.connect({ scope: 'recipes:read', folders: 'mains' })
  const before = await contents(home, 'stored')
  for (const door of home.doors) {
    for (const at of [home.shown, home.hidden])
      expect((await knock(earlier, door, at)).text, door).not.toContain('saffron')
  }
  expect(await contents(home, 'stored')).toEqual(before)
  expect((await knock(earlier, 'read', home.shown)).worked).toBe(true)
})
