import { expect, test } from 'vitest'
import { migrateCredentials } from '../../store/src/formats/format-2/credentials.ts'
import { caller, site } from './support/site.ts'

test("the upgrade ends unused links and the owner's browsers, and keeps tokens and other people's browsers", async () => {
  const { library, url, owner, stranger, signIn, member } = await site()
  const secretOf = async (path, body) => (await owner.post(path, body)).json.url.split('#')[1]
  const invite = (name) => secretOf('/api/people', { name, scopes: ['admin'] })
  const kept = [owner, await member('admin'), caller(url, await signIn(await invite('Max')))]
  const browser = caller(url, await signIn())
  const links = [await invite('Ada'), await secretOf('/api/sign-in-links', {})]
  await library.store.driver.migration(async (sql) => {
    await sql.run('ALTER TABLE secrets DROP COLUMN body')
    await migrateCredentials(sql)
  })

  expect((await browser.get('/api/session')).status).toBe(401)
  for (const secret of links) expect((await stranger.post('/api/session', { secret })).status).toBe(401)
  for (const who of [...kept, caller(url, await signIn())]) expect((await who.get('/api/session')).status).toBe(200)
})
