// Database URLs as psql takes them, against real servers.
import { execFileSync } from 'node:child_process'
import { appendFileSync, chownSync, copyFileSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { describeOnPostgres, newDatabase } from '../../../test/support/postgres.ts'
import { freePort, PASSWORD, query, startPostgres } from '../../../test/support/postgres-server.js'
import { temporaryFolder } from '../../library/test/support/temporary-folder.ts'
import { openStore } from '../src/open.ts'
import { addressesOf } from '../src/postgres/address.ts'
import { endpointsOf } from '../src/postgres/endpoints.ts'
import { opened } from './support/stores.ts'

const namesOf = (url) => endpointsOf(addressesOf(url).pooled, {}).map(({ name }) => name)

test('hosts may be listed in either of the ways that libpq has', () => {
  expect(namesOf('postgres://a:p,w@one:1,two,[::1]:3/pot?sslmode=disable')).toEqual([
    'one:1/pot',
    'two/pot',
    '[::1]:3/pot',
  ])
  expect(namesOf('postgres:///?host=one,two&port=7&dbname=pot&sslmode=require')).toEqual(['one:7/pot', 'two:7/pot'])
})

test.each([
  ['sslmode=yes', /sslmode="yes".*verify-full/],
  ['sslmode=verify-ca&sslrootcert=system', /no sslrootcert file/],
  ['sslrootcert=/no/such.pem', /sslrootcert that cannot be read/],
  ['target_session_attrs=standby', /must write/],
  ['host=a,b,c&port=1,2', /3 hosts and 2 ports/],
  ['service=pot', /service, which Stockpot does not support/],
])('%s is refused with its cause', (parameters, message) => {
  expect(() => namesOf(`postgres://cook@db/pot?${parameters}`)).toThrow(message)
})

async function ownServer() {
  const server = await startPostgres()
  onTestFinished(() => server.remove())
  const url = await server.createDatabase()
  const [{ data_directory: data }] = await query(url, 'SHOW data_directory')
  return { ...server, url, data }
}

/** Resolves to whether a node that has started on this URL, and listens too, talks over TLS. */
async function isEncrypted(databaseUrl) {
  const store = await opened({ databaseUrl })
  await store.bus.subscribe('test', () => {})
  const [{ ssl }] = await store.driver.all('SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()')
  await store.close()
  return ssl
}

function certificate(name) {
  const [cert, key] = ['crt', 'key'].map((extension) => join(temporaryFolder(), `server.${extension}`))
  const request = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2 -subj /CN=${name}`
  execFileSync('openssl', [...request.split(' '), '-out', cert, '-keyout', key], { stdio: 'ignore' })
  return { cert, key }
}

describeOnPostgres('a database URL', () => {
  test('does without TLS where its sslmode lets it, and else says that the server has none', async () => {
    const { databaseUrl } = await newDatabase()
    for (const mode of ['disable', 'allow', 'prefer'])
      expect(await isEncrypted(`${databaseUrl}?sslmode=${mode}`)).toBe(false)
    await expect(isEncrypted(`${databaseUrl}?sslmode=require`)).rejects.toThrow(/^TLS .* does not support SSL/)
    await expect(isEncrypted(databaseUrl.replace(`:${PASSWORD}`, ''))).rejects.toThrow('asks for a password')
  })

  test('checks a certificate as far as its sslmode says', async () => {
    const { url, data, stop, start } = await ownServer()
    const { cert, key } = certificate('localhost')
    for (const [from, name] of [
      [cert, 'server.crt'],
      [key, 'server.key'],
    ]) {
      copyFileSync(from, join(data, name))
      chownSync(join(data, name), statSync(data).uid, statSync(data).gid)
    }
    appendFileSync(join(data, 'postgresql.conf'), 'ssl = on\n')
    const rules = join(data, 'pg_hba.conf')
    writeFileSync(rules, readFileSync(rules, 'utf8').replace(/^host /gm, 'hostssl '))
    await stop()
    await start()

    const named = url.replace('127.0.0.1', 'localhost')
    const working = ['', 'sslmode=allow', 'sslmode=prefer', 'sslmode=require&channel_binding=require']
    for (const parameters of [...working, `sslmode=verify-ca&sslrootcert=${cert}`])
      expect(await isEncrypted(`${url}?${parameters}`), parameters).toBe(true)
    expect(await isEncrypted(`${named}?sslmode=verify-full&sslrootcert=${cert}`)).toBe(true)
    for (const [refused, cause] of [
      [`${url}?sslmode=disable`, /pg_hba\.conf/],
      [`${named}?sslmode=verify-full`, /^TLS .* self.signed/],
      [`${url}?sslmode=verify-full&sslrootcert=${cert}`, /^TLS .* does not match/],
      [`${url}?sslmode=require&sslrootcert=${certificate('other').cert}`, /^TLS .* self.signed/],
      [url.replace(PASSWORD, 'wrong'), /password authentication failed/],
    ])
      await expect(isEncrypted(refused)).rejects.toThrow(cause)
  })

  test('with several hosts leads to the primary, and follows a failover', async () => {
    const [first, second] = [await ownServer(), await ownServer()]
    for (const { url } of [first, second]) await (await opened({ databaseUrl: url })).close()
    await first.stop()
    writeFileSync(join(first.data, 'standby.signal'), '')
    await first.start()
    const hosts = [await freePort(), first.port, second.port].map((port) => `127.0.0.1:${port}`)
    const databaseUrl = first.url.replace(hosts[1], hosts.join())

    const store = await opened({ databaseUrl: `${databaseUrl}?target_session_attrs=read-write` })
    await store.bus.subscribe('test', () => {})
    const port = async () =>
      (await store.driver.transaction((sql) => sql.all('SELECT inet_server_port() AS port')))[0].port
    expect(await port()).toBe(second.port)
    await second.stop('immediate')
    await expect(openStore({ databaseUrl })).rejects.toThrow(/ECONNREFUSED.*is a standby.*ECONNREFUSED/)
    await query(first.url, 'SELECT pg_promote()')
    await expect.poll(() => store.driver.checkHealth().then(port)).toBe(first.port)
  })
})
