// Measures a keystroke in the web app and in a bare CodeMirror, and the size of the first load:
//   npm run build && node bench/editor/typing.js [--quick] [--beside CHECKOUT]
// --quick types only in the small note. --beside also weighs the first load of another built checkout.
// STOCKPOT_CHROMIUM names the browser, if it is not /usr/bin/chromium.
import { spawn } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { mkdtempSync, rmSync } from 'node:fs'
import { createServer } from 'node:http'
import { createRequire } from 'node:module'
import { cpus, loadavg, tmpdir } from 'node:os'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { setTimeout as sleep } from 'node:timers/promises'
import { fileURLToPath } from 'node:url'
import { parseArgs } from 'node:util'
import { build } from 'rolldown'

const { chromium } = createRequire(new URL('../../test/', import.meta.url))('playwright-core')

const TYPED = 'then let it rest, and taste it again. '.repeat(6).slice(0, 200)
const KEY_INTERVAL_MS = 100
/** Of the bare editor's CPU time for a key. */
const MOST_TIMES = 2
const token = randomUUID()
const root = fileURLToPath(new URL('../..', import.meta.url))
const { values: flags } = parseArgs({ options: { quick: { type: 'boolean' }, beside: { type: 'string' } } })

/** A section of exactly 2,000 bytes, with one passage that occurs nowhere else. */
function section(number) {
  const paragraph =
    'Stir the **onions** over a low heat until they are soft, as in [[Basics]], then add `200 g` of stock.\n\n'
  const text = `## Batch ${number}\n\nSeason batch ${number} with salt.\n\n- One\n- Two\n\n${paragraph.repeat(20)}`
  return `${text.slice(0, 1998)}\n\n`
}

async function serve(checkout) {
  const data = mkdtempSync(join(tmpdir(), 'stockpot-bench-'))
  const bin = join(checkout, 'bin/stockpot.js')
  const child = spawn(process.execPath, [bin, 'serve', '--port', '0', '--data', data], {
    env: { PATH: process.env.PATH, STOCKPOT_OWNER_TOKEN: token },
    stdio: ['ignore', 'pipe', 'ignore'],
  })
  const stop = async () => {
    child.kill()
    await once(child, 'close')
    rmSync(data, { recursive: true })
  }
  for await (const line of createInterface(child.stdout)) {
    const url = /listening on (\S+)/.exec(line)?.[1]
    if (url) return { url, stop }
  }
  throw new Error('The server did not start. Run npm run build first.')
}

async function serveBare() {
  const { output } = await build({
    input: join(root, 'bench/editor/bare.js'),
    resolve: { modules: ['node_modules', join(root, 'packages/editor/node_modules')] },
    output: { minify: true },
    write: false,
  })
  const server = createServer((request, response) => {
    const isScript = request.url === '/bare.js'
    response.setHeader('content-type', `${isScript ? 'text/javascript' : 'text/html'}; charset=utf-8`)
    response.end(
      isScript
        ? output[0].code
        : '<!doctype html><body style="margin: 0"><script type="module" src="/bare.js"></script>',
    )
  })
  await once(server.listen(0, '127.0.0.1').unref(), 'listening')
  return `http://127.0.0.1:${server.address().port}`
}

async function call(url, path, body) {
  const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' }
  const response = await fetch(url + path, { headers, ...(body && { method: 'POST', body: JSON.stringify(body) }) })
  if (!response.ok) throw new Error(`${path}: ${await response.text()}`)
  return response.json()
}

async function createNote(url, sections) {
  const text = Array.from({ length: sections }, (_, index) => section(index)).join('')
  const path = `${sections}.md`
  const { id } = await call(url, '/api/documents', { path, text })
  const changes = Array.from({ length: sections }, (_, index) => ({
    file_path: path,
    old_string: `batch ${index} with salt`,
    new_string: `batch ${index} with miso`,
  }))
  await call(url, '/api/change-sets', { title: 'Miso', changes })
  return id
}

/** Runs in the page. A message posted in an animation frame arrives once that frame has been laid out and painted. */
function timeKeys() {
  window.delays = []
  addEventListener(
    'keydown',
    ({ timeStamp }) => {
      const painted = () => {
        const { port1, port2 } = new MessageChannel()
        port1.onmessage = () => window.delays.push(performance.now() - timeStamp)
        port2.postMessage(null)
      }
      window.onbeforeinput = () => requestAnimationFrame(painted)
    },
    true,
  )
}

async function signedIn(url, options) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, ...options })
  await page.request.post(`${url}/api/session`, { data: { secret: token }, headers: { origin: url } })
  return page
}

async function openOurs(url, { id, keys }) {
  const page = await signedIn(url)
  await page.goto(`${url}/d/${id}`)
  await page.getByText('Saved', { exact: true }).waitFor()
  for (const key of keys) await page.getByRole('textbox', { name: 'Text', exact: true }).press(key)
  return page
}

async function openBare(url, { id, after }) {
  const page = await signedIn(url)
  await page.goto(
    `${bare}/?${new URLSearchParams({ url: `${url.replace('http', 'ws')}/ws`, room: `~${id}`, token, after })}`,
  )
  await page.locator('.cm-focused').waitFor()
  return page
}

async function measure(url, open, place) {
  const page = await open(url, place)
  await sleep(2000)
  const lengthNow = async () => (await call(url, `/api/documents/${place.id}`)).text.length
  const before = await lengthNow()
  await page.evaluate(timeKeys)
  const devtools = await page.context().newCDPSession(page)
  await devtools.send('Performance.enable', { timeDomain: 'threadTicks' })
  // Keys come on the clock, whether or not the page has dealt with the last.
  await Promise.all([...TYPED].map((key, index) => sleep(index * KEY_INTERVAL_MS).then(() => page.keyboard.press(key))))
  // What a page puts off until the typing stops counts too.
  await sleep(2000)
  const { metrics } = await devtools.send('Performance.getMetrics')
  const cpu = (metrics.find(({ name }) => name === 'TaskDuration').value * 1000) / TYPED.length
  await page.waitForFunction((count) => window.delays.length === count, TYPED.length)
  if ((await lengthNow()) !== before + TYPED.length) throw new Error('The server does not have every keystroke.')
  const delays = (await page.evaluate(() => window.delays)).sort((a, b) => a - b)
  await page.context().close()
  const at = (share) => Math.round(delays[Math.ceil(share * delays.length) - 1])
  return { cpu, delay: `${at(0.5)} / ${at(0.95)}` }
}

/** The compressed kilobytes of code and styles that a new browser fetches to show the first page, and to show a note. */
async function firstLoad(url) {
  const { id } = await call(url, '/api/documents', { path: 'First.md', text: section(0) })
  const weigh = async (path) => {
    const page = await signedIn(url, { serviceWorkers: 'block' })
    await page.goto(url + path)
    await page
      .locator(path === '/' ? 'main h1' : '.cm-content')
      .first()
      .waitFor()
    await sleep(2000)
    const sizes = await page.evaluate(() =>
      performance
        .getEntriesByType('resource')
        .map(({ name, encodedBodySize }) => (/\.(js|css)$/.test(name) ? encodedBodySize : 0)),
    )
    await page.context().close()
    return Math.round(sizes.reduce((sum, size) => sum + size) / 100) / 10
  }
  return { 'first page kB': await weigh('/'), 'a note kB': await weigh(`/d/${id}`) }
}

async function withServer(checkout, work) {
  const { url, stop } = await serve(checkout)
  return work(url).finally(stop)
}

async function typing(url) {
  const places = { '2 KB, 1 suggestion': { id: await createNote(url, 1), keys: ['Control+End'], after: '' } }
  if (!flags.quick) {
    const id = await createNote(url, 500)
    Object.assign(places, {
      '1 MB, at the start': { id, keys: ['Control+Home', 'ArrowDown'], after: '## Batch 0\n' },
      '1 MB, inside a suggestion': { id, keys: ['Alt+ArrowUp', 'ArrowRight', 'ArrowRight'], after: '{--' },
      '1 MB, at the end': { id, keys: ['Control+End'], after: '' },
    })
  }
  const rows = {}
  for (const [name, place] of Object.entries(places)) {
    const [ours, theirs] = [await measure(url, openOurs, place), await measure(url, openBare, place)]
    rows[name] = {
      'CPU ms a key': Number(ours.cpu.toFixed(1)),
      'bare CPU': Number(theirs.cpu.toFixed(1)),
      times: Number((ours.cpu / theirs.cpu).toFixed(2)),
      'delay ms, median / p95': ours.delay,
      'bare delay': theirs.delay,
    }
    if (ours.cpu > MOST_TIMES * theirs.cpu) process.exitCode = 1
  }
  return rows
}

const bare = await serveBare()
const browser = await chromium.launch({ executablePath: process.env.STOCKPOT_CHROMIUM ?? '/usr/bin/chromium' })
try {
  console.table(await withServer(root, typing))
  console.table({
    'this checkout': await withServer(root, firstLoad),
    ...(flags.beside && { [flags.beside]: await withServer(flags.beside, firstLoad) }),
  })
  console.log(`Chromium ${browser.version()}, ${cpus().length} × ${cpus()[0].model}, load ${loadavg()[0].toFixed(1)}`)
  if (process.exitCode) console.error(`A key costs more than ${MOST_TIMES} times what it does in the bare editor.`)
} finally {
  await browser.close()
}
