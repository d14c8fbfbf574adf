import { expect, test } from 'vitest'
import { describeBothStores } from '../../store/test/support/stores.ts'
import { app } from './support/app.ts'
import { bearer, caller, site } from './support/site.ts'

describeBothStores('names', (newLocation) => {
  async function household() {
    const home = await site({}, { data: undefined, ...(await newLocation()) })
    const invite = (name) => home.owner.post('/api/people', { name, scopes: ['admin'] })
    const { id, url } = (await invite('Max')).json
    const max = caller(home.url, await home.signIn(url.split('#')[1]))
    const token = async (name) => (await max.post('/api/tokens', { name, scopes: ['recipes:read'] })).json.token
    const nameOf = async (secret) => (await caller(home.url, bearer(secret)).get('/api/session')).json.principal.name
    return { ...home, invite, id, max, token, nameOf }
  }

  test("only the owner renames the owner, and no person takes another's name", async () => {
    const { owner, max, id, invite, member } = await household()
    for (const who of [max, await member('admin')])
      expect((await who.patch('/api/people/owner', { name: 'Bob' })).status).toBe(403)
    expect((await owner.patch('/api/people/owner', { name: 'Zoë Weiß' })).status).toBe(200)
    for (const name of ['owner', 'O w\u200bner', 'Ｏｗｎｅｒ', 'ZOE\u0308  WEISS']) {
      expect((await invite(name)).status, name).toBe(409)
      expect((await max.patch(`/api/people/${id}`, { name })).status, name).toBe(409)
    }
    expect((await invite('\u202erenwO')).status).toBe(400)
    expect((await owner.patch('/api/people/owner', { name: 'max' })).status).toBe(409)
    expect((await owner.patch('/api/people/owner', { name: 'Owner' })).status).toBe(200)
    expect((await max.patch(`/api/people/${id}`, { name: 'MAX' })).status).toBe(200)
    expect((await Promise.all([invite('Ada'), invite('ada')])).map(({ status }) => status).sort()).toEqual([201, 409])
    await owner.delete(`/api/people/${id}`)
    expect((await invite('Max')).status).toBe(201)
  })

  test("tokens and apps may share a name, and are told apart from a person's, whichever came first", async () => {
    const { url, invite, token, nameOf } = await household()
    expect(await nameOf(await token('OWNER'))).toBe('OWNER (token)')
    expect(await nameOf((await (await app(url, { client_name: 'Max' })).connect()).access_token)).toBe('Max (app)')
    const both = [await token('Ada'), await token('Ada')]
    expect(await Promise.all(both.map(nameOf))).toEqual(['Ada', 'Ada'])
    await invite('Ada')
    expect(await Promise.all(both.map(nameOf))).toEqual(['Ada (token)', 'Ada (token)'])
  })
})
