// The fixture is a backup that release 0.1 wrote, with the secrets that it gave out: a manager's browser, a token that
// the manager made, and two consents to one app, to write and then to suggest, each with a pending suggestion.
import { readFileSync } from 'node:fs'
import { restore } from '@stockpot/library'
import { expect, onTestFinished, test, vi } from 'vitest'
import { describeBothStores } from '../../store/test/support/stores.ts'
import { app } from './support/app.ts'
import { bearer, caller, cookieFrom, site } from './support/site.ts'

const fixture = (extension) => readFileSync(new URL(`fixtures/format-1-access.${extension}`, import.meta.url))
const old = JSON.parse(fixture('json').toString())
const statusOf = async (who) => (await who.get('/api/session')).status

describeBothStores('the credentials of format 1', (newLocation) => {
  async function restored(options) {
    vi.setSystemTime(old.madeAt)
    onTestFinished(() => vi.useRealTimers())
    const location = await newLocation()
    const { link } = await restore(location, [fixture('backup')], 'The backup', options)
    const home = await site({}, { data: undefined, ...location })
    const [first, second] = old.connections.map(({ access_token }) => caller(home.url, bearer(access_token)))
    const [max, script] = [caller(home.url, { cookie: old.cookie }), caller(home.url, bearer(old.token))]
    const chef = await app(home.url)
    const refresh = ({ refresh_token, scope }) => chef.refresh(refresh_token, { client_id: old.client, scope })
    return { ...home, link, first, second, max, script, chef, refresh }
  }

  test('go on working when they are kept, a token of an unknown maker too', async () => {
    const { owner, link, max, script } = await restored({ keepCredentials: true })
    expect([link, await statusOf(max)]).toEqual([undefined, 200])
    const [signIn] = (await max.get('/api/sign-ins')).json.sign_ins.filter(({ current }) => current)
    expect(signIn).toMatchObject({ name: 'Max', granted_by: null })
    expect(signIn.created_at.slice(0, 10)).toBe(new Date(old.madeAt).toISOString().slice(0, 10))
    await owner.delete(`/api/people/${old.max}`)
    expect([await statusOf(max), await statusOf(script)]).toEqual([401, 200])
    expect((await owner.get('/api/tokens')).json.tokens).toMatchObject([{ name: 'Script', granted_by: null }])
  })

  test("an app's consents become one app, which a new consent joins and which owns all their suggestions", async () => {
    const { owner, url, first, second, chef, refresh } = await restored({ keepCredentials: true })
    expect((await owner.get('/api/apps')).json.apps).toMatchObject([{ scopes: ['recipes:suggest'] }])
    const code = await chef.code({ folders: 'mains' }, { client_id: old.client })
    const third = caller(url, bearer((await chef.exchange(code, { client_id: old.client })).json.access_token))
    for (const who of [first, second, third]) {
      expect((await who.get('/api/session')).json.principal).toMatchObject({
        scopes: ['recipes:suggest'],
        folders: ['mains'],
      })
      expect((await who.get('/api/suggestions')).json.suggestions).toMatchObject([{ mine: true }, { mine: true }])
    }
    for (const connection of old.connections) expect((await refresh(connection)).status).toBe(200)
  })

  test('all end at a restore, which gives the owner a link', async () => {
    const { url, stranger, link, first, second, max, script, refresh } = await restored({})
    for (const who of [first, second, max, script]) expect(await statusOf(who)).toBe(401)
    for (const connection of old.connections) expect((await refresh(connection)).status).toBe(400)
    const owner = caller(url, cookieFrom(await stranger.post('/api/session', { secret: link })))
    expect((await owner.get('/api/people')).json.people).toMatchObject([{ name: 'Owner' }, { name: 'Max' }])
    expect([(await owner.get('/api/tokens')).json.tokens, (await owner.get('/api/apps')).json.apps]).toEqual([[], []])
  })
})
