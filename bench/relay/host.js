// A program that embeds Stockpot. Its own route times five file reads, one after another, again and again.
import assert from 'node:assert/strict'
import { readFile } from 'node:fs/promises'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { pathToFileURL } from 'node:url'
import { median } from './statistics.js'

const [build, port, data] = process.argv.slice(2)
const { createStockpot } = await import(pathToFileURL(join(build, 'dist/index.js')))
const file = new URL(import.meta.url)
const { length } = await readFile(file)

const server = createServer(async (request, response) => {
  const end = performance.now() + 1000 * Number(request.url.split('seconds=')[1])
  const times = []
  for (; performance.now() < end; await sleep(10)) {
    const start = performance.now()
    for (let count = 0; count < 5; count++) assert.equal((await readFile(file)).length, length)
    times.push(performance.now() - start)
  }
  response.end(JSON.stringify({ ms: median(times) }))
})
const stockpot = await createStockpot({ data })
stockpot.attach(server)
server.listen(Number(port), '127.0.0.1', () => console.log('listening'))
