// Credentials and those who made them.

import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { describeOnPostgres, newDatabase } from '../../../test/support/postgres.ts'
import { Conversations } from '../../chat/src/conversations.ts'
import { app } from './support/app.ts'
import { bearer, caller, cookieFrom, site } from './support/site.ts'

const FIREFOX = { 'user-agent': 'Mozilla/5.0 (Android 15; Mobile; rv:140.0) Gecko/140.0 Firefox/140.0' }
const statusOf = async (who) => (await who.get('/api/session')).status
const rightsOf = async (who) => {
  const { scopes, folders } = (await who.get('/api/session')).json.principal
  return [scopes, folders]
}

function stories(options) {
  async function household() {
    const home = await site({ 'mains/dal.md': '', 'private/gift.md': '' }, await options())
    const redeem = ({ url }) => home.stranger.post('/api/session', { secret: url.split('#')[1] }, FIREFOX)
    const follow = async (link) => {
      const answer = await redeem(link)
      const cookie = cookieFrom(answer)
      return { id: answer.json.principal.id, cookie, ...caller(home.url, cookie) }
    }
    const invite = async (by, name, scope) => follow((await by.post('/api/people', { name, scopes: [scope] })).json)
    const linkFor = async (by, { id }) => (await by.post('/api/sign-in-links', { person_id: id })).json
    const tokenBy = async (by, name, fields = {}) => {
      const { id, token } = (await by.post('/api/tokens', { name, scopes: ['admin'], ...fields })).json
      return { id, token, ...caller(home.url, bearer(token)) }
    }
    return { ...home, redeem, follow, invite, linkFor, tokenBy, max: await invite(home.owner, 'Max', 'admin') }
  }

  test("a manager can neither make the owner's link nor end the owner's sign-ins", async () => {
    const { owner, max, tokenBy, signIn, url } = await household()
    for (const who of [max, await tokenBy(owner, 'Script')]) {
      for (const body of [{}, { person_id: 'owner' }])
        expect((await who.post('/api/sign-in-links', body)).status).toBe(403)
    }
    const browser = caller(url, await signIn())
    const { id } = (await max.get('/api/sign-ins')).json.sign_ins.find(({ name }) => name === 'Owner')
    expect((await max.delete(`/api/sign-ins/${id}`)).status).toBe(403)
    expect(await statusOf(browser)).toBe(200)
    await owner.delete(`/api/sign-ins/${id}`)
    expect(await statusOf(browser)).toBe(401)
  })

  test('a lost phone is signed out, and the newest link gets its owner back in', async () => {
    const { owner, max, invite, linkFor, redeem, follow } = await household()
    const phone = await invite(owner, 'Ada', 'recipes:write')
    const { sign_ins } = (await phone.get('/api/sign-ins')).json
    expect(sign_ins).toMatchObject([{ name: 'Ada', granted_by: 'Owner', browser: 'Firefox on Android', current: true }])
    const managers = (await max.get('/api/sign-ins')).json.sign_ins.find(({ current }) => current)
    expect((await phone.delete(`/api/sign-ins/${managers.id}`)).status).toBe(404)
    expect((await phone.post('/api/sign-in-links', { person_id: max.id })).status).toBe(403)
    await max.delete(`/api/sign-ins/${sign_ins[0].id}`)
    expect(await statusOf(phone)).toBe(401)
    const [first, second] = [await linkFor(max, phone), await linkFor(max, phone)]
    expect((await owner.get('/api/sign-in-links')).json.links).toMatchObject([{ name: 'Ada', granted_by: 'Max' }])
    expect((await redeem(first)).status).toBe(401)
    expect(await rightsOf(await follow(second))).toEqual([['recipes:write'], null])
  })

  test("a link that someone else made opens none of a person's conversations, and their own link opens all", async () => {
    const { library, owner, max, invite, linkFor, follow } = await household()
    const talk = async ({ cookie }, message) => {
      const principal = await library.credentials.authenticate(cookie.cookie.split('=')[1], ['cookie'])
      const hold = await new Conversations(library).start(principal, message)
      await hold.release()
      return hold.id
    }
    const titles = async (who) => (await who.get('/api/conversations')).json.conversations.map(({ title }) => title)
    const early = await invite(max, 'Ada', 'recipes:read')
    const ada = await follow(await linkFor(max, early))
    const id = await talk(ada, 'A gift for Max')
    const late = await follow(await linkFor(owner, ada))
    for (const other of [early, late, await follow(await linkFor(late, late))]) {
      expect(await titles(other)).toEqual([])
      expect((await other.get(`/api/conversations/${id}`)).status).toBe(404)
      expect((await other.delete(`/api/conversations/${id}`)).status).toBe(404)
    }
    expect(await titles(await follow(await linkFor(ada, ada)))).toEqual(['A gift for Max'])
  })

  test('all that a manager made, at any remove, shrinks and ends with them', async () => {
    const { owner, max, invite, linkFor, follow, redeem, tokenBy, url, open } = await household()
    const ada = await invite(owner, 'Ada', 'admin')
    const asAda = await follow(await linkFor(max, ada))
    const script = await tokenBy(max, 'Script')
    const child = await tokenBy(script, 'Child')
    const chef = await app(url)
    const proof = /name="proof" value="(\w+)"/.exec((await asAda.get(chef.page())).text)[1]
    const { headers } = await chef.answer({ token: undefined, proof }, {}, asAda.cookie)
    const tokens = (await chef.exchange(new URL(headers.location).searchParams.get('code'))).json
    const made = [
      ...[asAda, script, child, await tokenBy(asAda, 'As Ada'), await invite(child, 'Puppet', 'admin')],
      ...[await follow(await linkFor(asAda, ada)), caller(url, bearer(tokens.access_token))],
    ]
    const unused = await linkFor(asAda, ada)
    const editor = await open('mains/dal.md', child.token).synced()
    await owner.patch(`/api/people/${max.id}`, { scopes: ['recipes:read'], folders: ['mains'] })
    for (const who of made) {
      expect(await rightsOf(who)).toEqual([['recipes:read'], ['mains']])
      expect((await who.get('/api/changes?wait=1')).text).not.toContain('gift')
    }
    const listed = { scopes: ['recipes:read'], ends_with: expect.arrayContaining([max.id]) }
    expect((await owner.get('/api/tokens')).json.tokens).toMatchObject(
      ['Max', 'Script', 'Ada'].map((granted_by) => ({ ...listed, granted_by })),
    )
    await owner.delete(`/api/people/${max.id}`)
    for (const who of made) expect(await statusOf(who)).toBe(401)
    expect((await redeem(unused)).status).toBe(401)
    expect((await chef.refresh(tokens.refresh_token)).status).toBe(400)
    await expect.poll(() => editor.closes).toContain(4401)
    expect([(await owner.get('/api/tokens')).json.tokens, (await owner.get('/api/apps')).json.apps]).toEqual([[], []])
    expect(await rightsOf(ada)).toEqual([['admin'], null])
  })

  test('a token expires, with all that came of it, and a field that is not known is refused', async () => {
    const { owner, tokenBy, signIn, url } = await household()
    for (const fields of [
      { expires: 60 },
      { expires_in: 0 },
      { expires_in: 1.5 },
      { expires_in: '60' },
      { expires_in: 1e18 },
    ])
      expect((await owner.post('/api/tokens', { name: 'A', scopes: ['admin'], ...fields })).status).toBe(400)
    const brief = await tokenBy(owner, 'Brief', { expires_in: 600 })
    const made = [brief, await tokenBy(brief, 'Child'), caller(url, await signIn(brief.token))]
    const [first, second] = (await owner.get('/api/tokens')).json.tokens
    expect([Date.parse(first.expires_at) - Date.parse(first.created_at), second.expires_at]).toEqual([
      600_000,
      first.expires_at,
    ])
    for (const who of made) expect(await statusOf(who)).toBe(200)
    vi.setSystemTime(Date.now() + 600_000)
    onTestFinished(() => vi.useRealTimers())
    for (const who of made) expect(await statusOf(who)).toBe(401)
    expect((await owner.get('/api/tokens')).json.tokens).toEqual([])
  })
}

describe('on SQLite', () => stories(() => ({})))
describeOnPostgres('on PostgreSQL', () => stories(async () => ({ data: undefined, ...(await newDatabase()) })))
