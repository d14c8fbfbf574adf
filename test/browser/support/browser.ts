// Real Chromium on the built app (run `npm run build` first):
//
//   browserTest('the inbox starts empty', async () => {
//     const page = await visit(`${server.url}/inbox`, { token: server.token })
//     await page.getByText('Nothing to review').waitFor()
//     await expectAccessible(page)
//   })
//
// Each visit is a browser of its own, closed when the test ends. The test then fails if a page threw, broke the
// content security policy, opened an alert or asked another origin for anything.
import axe from 'axe-core'
import { type Browser, type BrowserContext, chromium, type Page } from 'playwright-core'
import { afterAll, expect, onTestFinished, test, vi } from 'vitest'
import { findChromium, HOW_TO_GET_CHROMIUM } from './chromium.ts'
import { FIREFOX, launchFirefox } from './firefox.ts'

export const PHONE = { width: 390, height: 844 }
export const DESKTOP = { width: 1280, height: 800 }

const executablePath = FIREFOX ?? findChromium()
if (!executablePath && process.env.CI) throw new Error(`${HOW_TO_GET_CHROMIUM} CI never skips the browser tests.`)
if (!executablePath) process.stderr.write(`Skipping browser tests. ${HOW_TO_GET_CHROMIUM}\n`)

// A story with several browsers and axe-core takes a minute on a busy machine. This bound only ends a hang.
vi.setConfig({ testTimeout: 300_000 })

export const browserTest = test.skipIf(!executablePath)

let browser: Promise<Browser> | undefined
afterAll(async () => (await browser)?.close())

interface Visitor {
  /** A token, or a sign-in link's secret. Without one the browser is signed out. */
  token?: string
  viewport?: { width: number; height: number }
  /** Lets the service worker run, which a reload while offline needs. It hides requests from `page.route`. */
  serviceWorker?: boolean
  /** One more origin that the page may ask. */
  otherOrigin?: string
}

function watch(context: BrowserContext, origins: (string | undefined)[]) {
  const faults: string[] = []
  context.on('weberror', (error) => {
    const { message, stack } = error.error()
    // Firefox reports each failed request to another origin so, also one that the page has caught.
    if (!`${message} ${stack}`.includes('Cross-Origin Request Blocked')) faults.push(`Page error: ${stack}`)
  })
  context.on('console', (message) => {
    if (/Content.Security.Policy/i.test(message.text())) faults.push(message.text())
  })
  context.on('request', (request) => {
    const url = new URL(request.url())
    if (url.protocol.startsWith('http') && !origins.includes(url.origin)) faults.push(`Request to ${url}`)
  })
  context.on('dialog', (dialog) => {
    if (dialog.type() === 'alert') faults.push(`Alert: ${dialog.message()}`)
    dialog.accept().catch(() => {})
  })
  return faults
}

/** Runs in the page. A toast goes after a few seconds, which a busy machine can spend between two steps of a test. */
function noteToasts() {
  window.toasts = new Set()
  const note = () => {
    for (const toast of document.querySelectorAll('.toast p')) window.toasts.add(toast.textContent)
  }
  new MutationObserver(note).observe(document, { childList: true, subtree: true })
}

/** The page has shown a toast with this text since it was loaded, whether or not it still does. */
export function expectToast(page: Page, text: string) {
  return expect.poll(() => page.evaluate(() => [...window.toasts].join('\n'))).toContain(text)
}

/**
 * From now until the page is loaded again, its timeouts of four seconds or more never run out. So a toast stays with
 * its offer to undo, and a slow answer is not taken for being offline, however long the machine takes between steps.
 */
export function holdLongTimeouts(page: Page) {
  return page.evaluate(() => {
    const { setTimeout } = window
    window.setTimeout = (run, delay, ...rest) => setTimeout(run, delay >= 4000 ? 2 ** 31 - 1 : delay, ...rest)
  })
}

/** Resolves once the edits and documents that the page has begun to store are stored, so that a reload finds them. */
export function copiesStored(page: Page, name = 'documents') {
  return page.evaluate(async (name) => {
    const result = (request) =>
      new Promise((resolve, reject) => {
        request.onsuccess = () => resolve(request.result)
        request.onerror = () => reject(request.error)
      })
    const database = await result(indexedDB.open(name))
    // A transaction waits for the writes that were begun before it.
    await result(database.transaction('rows').objectStore('rows').count())
    database.close()
  }, name)
}

export async function visit(
  url: string,
  { token, viewport = DESKTOP, serviceWorker, otherOrigin }: Visitor = {},
): Promise<Page> {
  browser ??= FIREFOX ? launchFirefox() : chromium.launch({ executablePath })
  const { origin } = new URL(url)
  const context = await (await browser).newContext({
    baseURL: origin,
    viewport,
    locale: 'en-GB',
    reducedMotion: 'reduce',
    serviceWorkers: serviceWorker ? 'allow' : 'block',
  })
  context.setDefaultTimeout(45_000)
  await context.addInitScript(noteToasts)
  // In Chromium, Playwright gives every page the focus at once, as people at different computers have it.
  if (FIREFOX) await context.addInitScript('document.hasFocus = () => true')
  const faults = watch(context, [origin, otherOrigin])
  onTestFinished(async () => {
    await context.close()
    expect(faults).toEqual([])
  })
  if (token) {
    const response = await context.request.post('/api/session', { data: { secret: token }, headers: { origin } })
    expect(response.status(), await response.text()).toBe(200)
  }
  const page = await context.newPage()
  await page.goto(url)
  return page
}

/** The page as it is now has no serious or critical axe-core violation, in either theme, and does not scroll sideways. */
export async function expectAccessible(page: Page) {
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(axe.source)
  for (const colorScheme of ['dark', 'light'] as const) {
    await page.emulateMedia({ colorScheme })
    const { violations } = await page.evaluate<axe.AxeResults>(`axe.run({ resultTypes: ['violations'] })`)
    const serious = violations
      .filter(({ impact }) => impact === 'serious' || impact === 'critical')
      .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}\n${node.failureSummary}`))
    expect(serious, `${page.url()} in the ${colorScheme} theme`).toEqual([])
  }
  const overflow = await page.evaluate(() =>
    [...document.querySelectorAll('html, main')].map((area) => area.scrollWidth - area.clientWidth),
  )
  expect(Math.max(...overflow), `${page.url()} scrolls sideways`).toBe(0)
}
