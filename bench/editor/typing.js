// Measures a keystroke in the web app and in a bare CodeMirror, and the size of the first load:
//   npm run build && node bench/editor/typing.js [--only WORDS] [--beside CHECKOUT] [--write]
// --only keeps the rows whose name has those words. --beside also weighs the first load of the last release, in a built
// checkout. --write puts the figures into docs/editor.md.
// STOCKPOT_CHROMIUM names the browser, if it is not /usr/bin/chromium.
import { spawn } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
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

const TYPED = 'then let it rest, and taste it again. '.repeat(4).slice(0, 120)
/** Eighty words a minute. */
const KEY_INTERVAL_MS = 150
/** Of the bare editor's CPU time for a key. */
const MOST_TIMES = 2
const token = randomUUID()
const root = fileURLToPath(new URL('../..', import.meta.url))
const { values: flags } = parseArgs({
  options: { only: { type: 'string', default: '' }, beside: { type: 'string' }, write: { type: 'boolean' } },
})

/** A section of exactly 2,000 bytes, with one passage that occurs nowhere else. */
function section(number) {
  const paragraph =
    'Stir the **onions** over a low heat until they are soft, as in [[Basics]], then add `200 g` of stock.\n\n'
  const text = `## Batch ${number}\n\nSeason batch ${number} with salt.\n\n- One\n- Two\n\n${paragraph.repeat(20)}`
  return `${text.slice(0, 1998)}\n\n`
}

const STEP = 'Fry @onions{2} in @oil{1%tbsp} in a #pan{} for ~{5%minutes}, then add @stock{200%ml}.\n\n'
const RECIPE = `---\ntitle: Soup\nservings: 4\n---\nSeason batch 0 with salt.\n\n${STEP.repeat(10)}`
const note = (sections) => Array.from({ length: sections }, (_, index) => section(index)).join('')

/** `keys` take the web app's caret to its place. The bare editor's starts after the last `after`, or at the end. */
const AT_THE_END = { keys: ['Control+End'], after: '' }
const CASES = {
  'A 2 KB note': { text: note(1), ...AT_THE_END },
  'A 2 KB note, suggesting': { text: note(1), ...AT_THE_END, suggesting: true },
  'A recipe of ten steps': { text: RECIPE, extension: '.cook', ...AT_THE_END },
  'A 100 KB note': { text: note(50), ...AT_THE_END },
  'A 1 MB note, inside a suggestion': {
    text: note(500),
    keys: ['Alt+ArrowUp', 'ArrowRight', 'ArrowRight'],
    after: '{--',
  },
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
    // The editor's come first, or the relay benchmark's Yjs would be bundled as a second copy.
    resolve: { modules: [join(root, 'packages/editor/node_modules'), 'node_modules'] },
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

/** With a suggestion in each section. */
async function createDocument(url, { text, extension = '.md' }) {
  const path = randomUUID() + extension
  const { id } = await call(url, '/api/documents', { path, text })
  const changes = text.match(/batch \d+ with salt/g).map((passage) => ({
    file_path: path,
    old_string: passage,
    new_string: passage.replace('salt', 'miso'),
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

async function openOurs(url, id, { keys, suggesting }) {
  const page = await signedIn(url)
  await page.goto(`${url}/d/${id}`)
  await page.getByText('Saved', { exact: true }).waitFor()
  if (suggesting) await page.getByRole('switch', { name: 'Suggesting' }).press('Enter')
  for (const key of keys) await page.getByRole('textbox', { name: 'Text', exact: true }).press(key)
  return page
}

async function openBare(url, id, { after }) {
  const page = await signedIn(url)
  await page.goto(
    `${bare}/?${new URLSearchParams({ url: `${url.replace('http', 'ws')}/ws`, room: `~${id}`, token, after })}`,
  )
  await page.locator('.cm-focused').waitFor()
  return page
}

/** Gives the page, and the way to end the measurement. */
async function start(url, open, place) {
  const id = await createDocument(url, place)
  const page = await open(url, id, place)
  await sleep(2000)
  await page.evaluate(timeKeys)
  const devtools = await page.context().newCDPSession(page)
  await devtools.send('Performance.enable', { timeDomain: 'threadTicks' })
  const busy = async () =>
    (await devtools.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'TaskDuration').value
  let before
  return {
    async type(wait) {
      before = await busy()
      await sleep(wait)
      // A page that lags must not save frames by getting several keys at once.
      for (const key of TYPED) await Promise.all([page.keyboard.press(key), sleep(KEY_INTERVAL_MS)])
    },
    async finish() {
      const cpu = (((await busy()) - before) * 1000) / TYPED.length
      await page.waitForFunction((count) => window.delays.length === count, TYPED.length)
      const delays = (await page.evaluate(() => window.delays)).sort((a, b) => a - b)
      if (!(await call(url, `/api/documents/${id}?view=stored`)).text.includes(TYPED))
        throw new Error('The server does not have every keystroke.')
      await page.context().close()
      const at = (share) => Math.round(delays[Math.ceil(share * delays.length) - 1])
      return { cpu, delay: `${at(0.5)} / ${at(0.95)} ms` }
    },
  }
}

/** The two editors take keys in turn, each in its own document, so that the machine is as busy for both. */
async function measure(url, place) {
  const editors = [await start(url, openOurs, place), await start(url, openBare, place)]
  await Promise.all(editors.map(({ type }, index) => type((index * KEY_INTERVAL_MS) / 2)))
  // What a page puts off until the typing stops counts too.
  await sleep(2500)
  return Promise.all(editors.map(({ finish }) => finish()))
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
    return `${Math.round(sizes.reduce((sum, size) => sum + size) / 1000)} kB`
  }
  return [await weigh('/'), await weigh(`/d/${id}`)]
}

async function withServer(checkout, work) {
  const { url, stop } = await serve(checkout)
  return work(url).finally(stop)
}

async function typing(url) {
  const rows = []
  for (const [name, place] of Object.entries(CASES).filter(([name]) => name.includes(flags.only))) {
    const [ours, theirs] = await measure(url, place)
    const [cpu, bareCpu] = [ours, theirs].map(({ cpu }) => `${cpu.toFixed(1)} ms`)
    rows.push([name, cpu, bareCpu, (ours.cpu / theirs.cpu).toFixed(2), ours.delay, theirs.delay])
    if (ours.cpu > MOST_TIMES * theirs.cpu) process.exitCode = 1
  }
  return rows
}

function table(head, rows) {
  return [
    `| ${head.join(' | ')} |`,
    `|${'---|'.repeat(head.length)}`,
    ...rows.map((row) => `| ${row.join(' | ')} |`),
  ].join('\n')
}

const bare = await serveBare()
const browser = await chromium.launch({ executablePath: process.env.STOCKPOT_CHROMIUM ?? '/usr/bin/chromium' })
try {
  const keys = await withServer(root, typing)
  const machine = `${cpus().length} cores (${cpus()[0].model.trim()}) at a load of ${loadavg()[0].toFixed(1)}`
  const loads = [['This version', ...(await withServer(root, firstLoad))]]
  if (flags.beside) loads.push(['The last release', ...(await withServer(flags.beside, firstLoad))])
  const figures = [
    table(['document', 'CPU a key', 'bare', 'times', 'delay, median / p95', 'bare'], keys),
    table(['code and styles, gzipped', 'the first page', 'a note'], loads),
    `One run, with Chromium ${Number.parseInt(browser.version(), 10)} and no GPU, on ${machine}.`,
  ].join('\n\n')
  console.log(figures)
  const page = join(root, 'docs/editor.md')
  if (flags.write)
    writeFileSync(
      page,
      readFileSync(page, 'utf8').replace(/(?<=<!-- figures -->).*(?=<!-- end -->)/s, () => `\n${figures}\n`),
    )
  if (process.exitCode) console.error(`A key costs more than ${MOST_TIMES} times what it does in the bare editor.`)
} finally {
  await browser.close()
}
