// This browser's copy of what the list is worked out from, and the exchange with the server that keeps it current.
import { batch, computed, effect, signal } from '@preact/signals'
import { type Dish, type Dishes, type ShoppingSources, shoppingFiles } from '@stockpot/cooklang'
import { isMenuPath, isRefusal, LinkResolver, messageOf, nameOf, stemOf } from '@stockpot/core'
import { get, set } from 'idb-keyval'
import { api, online } from '../connection/api.ts'
import { audienceOf } from '../connection/feed.ts'
import { fileAt, files, isRecipeAt, places } from '../connection/files.ts'
import { session } from '../connection/session.ts'
import { toastFailure } from '../design/toasts.tsx'
import { displayName } from '../library/tree.ts'
import { dropQueued, keepQueued, ownQueue, type Queued, queue, sharesList } from './queue.ts'

const MOST_AT_ONCE = 200
const MOST_KEPT = 1200
const TIMEOUT_MS = 20_000
const RETRY_MS = 5000
const ownNames = Object.values(shoppingFiles).map(nameOf)

/** Null where this browser has never had them, and cannot reach the server. */
export const sources = signal<ShoppingSources | null>()
/** Why the server refuses the list or its changes. */
export const refusal = signal<string>()

/** The recipes and plans that this tab has needed, oldest first. */
const wanted = signal<readonly number[]>([])
/** The revision at which this tab last fetched each of them. */
const fetched = new Map<number, number | undefined>()
const audience = computed(() => session.value && audienceOf(session.value))
const resolver = computed(() => new LinkResolver(places.value.map(({ path }) => path)))
const known = computed(() => new Map(sources.value?.dishes.map((dish) => [dish.id, dish])))

export function want(ids: readonly number[]): void {
  const fresh = [...new Set(ids)].filter((id) => !wanted.peek().includes(id))
  if (fresh.length > 0 && wanted.peek().length < MOST_KEPT) wanted.value = [...wanted.peek(), ...fresh]
}

/** The change feed says which there are and where. One that has not been fetched yet has only its name. */
export function dishById(id: number | undefined): Dish | undefined {
  const file = id === undefined ? undefined : files.peek().get(id)
  if (!file || file.proposed || !(isRecipeAt(file.path) || isMenuPath(file.path))) return undefined
  const title = isMenuPath(file.path) ? stemOf(file.path) : displayName(file.path)
  const dish = { title, ...known.value.get(file.id), id: file.id, path: file.path }
  return isMenuPath(file.path) ? { ...dish, title, menu: menuOnItsWay(file.id) ?? dish.menu } : dish
}

/** A plan that was changed with no connection is newer here than in the server's last answer. */
function menuOnItsWay(id: number): string | undefined {
  if (!sharesList()) return undefined
  return queue
    .peek()
    .flatMap(({ change }) => ('menu' in change && change.id === id && change.menu) || [])
    .at(-1)
}

export function dishAt(fromPath: string, target: string): Dish | undefined {
  const path = resolver.value.resolve({ kind: 'recipe', target }, fromPath)
  return dishById(path === undefined ? undefined : fileAt(path)?.id)
}

function noted(dish: Dish | undefined): Dish | undefined {
  if (dish) want([dish.id])
  return dish
}

export const dishes: Dishes = {
  byId: async (id) => noted(dishById(id)),
  follow: async (fromPath, target) => noted(dishAt(fromPath, target)),
}

let exchange: 'idle' | 'running' | 'again' = 'idle'
let retry: ReturnType<typeof setTimeout> | undefined

const keyOfCopy = (): string => `${audience.peek()} shopping sources`

/**
 * This tab sends the changes up to this one. It leaves those that another tab makes afterwards to that tab, or a tick
 * might be sent a second time, after the untick that followed it.
 */
const lastToSend = signal(0)

export function takeOverQueue(): void {
  lastToSend.value = queue.peek().at(-1)?.at ?? 0
}

function toSend(): Queued[] {
  return sharesList() ? ownQueue().filter(({ sent, at }) => !sent && at <= lastToSend.value) : []
}

// The tab that made them may have been closed.
online.subscribe(takeOverQueue)
addEventListener('focus', takeOverQueue)
document.addEventListener('visibilitychange', () => document.hidden || takeOverQueue())

async function sendChanges(): Promise<void> {
  const unsent = toSend()
  for (let at = 0; at < unsent.length && sharesList(); at += MOST_AT_ONCE) {
    const part = unsent.slice(at, at + MOST_AT_ONCE)
    const body = { changes: part.map(({ change }) => change) }
    const { skipped } = await api.post<{ skipped: string[] }>(
      '/api/shopping/changes',
      body,
      AbortSignal.timeout(TIMEOUT_MS),
    )
    const ids = new Set(part.map(({ id }) => id))
    keepQueued(ownQueue().flatMap((each) => (ids.has(each.id) ? { ...each, sent: true } : [])))
    for (const message of skipped) toastFailure(new Error(message))
  }
}

async function fetchSources(): Promise<void> {
  const key = keyOfCopy()
  const included = ownQueue().filter(({ sent }) => sent)
  const revisions = new Map(wanted.peek().map((id) => [id, files.peek().get(id)?.revision]))
  const stale = wanted.peek().filter((id) => fetched.get(id) !== revisions.get(id))
  const body = { ids: stale.slice(-MOST_AT_ONCE) }
  const answer = await api.post<ShoppingSources>('/api/shopping/sources', body, AbortSignal.timeout(TIMEOUT_MS))
  const fresh = new Set(answer.dishes.map(({ id }) => id))
  const older = (sources.peek()?.dishes ?? []).filter(({ id }) => !fresh.has(id) && files.peek().has(id))
  const next = { ...answer, dishes: [...answer.dishes, ...older].slice(0, MOST_KEPT) }
  // Without storage the list still works, only not after a reload while offline.
  await set(key, next).catch(() => {})
  if (key !== keyOfCopy()) return
  for (const id of body.ids) fetched.set(id, revisions.get(id))
  if (stale.length > body.ids.length) exchange = 'again'
  batch(() => {
    sources.value = next
    dropQueued(included)
  })
}

/** One at a time, so that changes arrive in order and no answer replaces a newer one. */
async function sync(): Promise<void> {
  const isRunning = exchange !== 'idle'
  exchange = isRunning ? 'again' : 'running'
  if (isRunning) return
  clearTimeout(retry)
  let refused: string | undefined
  for (const step of [sendChanges, fetchSources]) {
    await step().catch((error) => {
      if (isRefusal(error) && error.code !== 'unavailable') refused = messageOf(error)
      clearTimeout(retry)
      retry = setTimeout(() => session.peek() && sync(), RETRY_MS)
    })
  }
  refusal.value = refused
  const again = (exchange as string) === 'again'
  exchange = 'idle'
  if (again) await sync()
}

/** False until the copy from an earlier visit has been looked for. */
const recalled = signal(false)

effect(() => {
  const current = audience.value
  fetched.clear()
  batch(() => {
    recalled.value = false
    sources.value = undefined
  })
  if (!current) return
  void get<ShoppingSources>(keyOfCopy())
    .catch(() => undefined)
    .then((copy) => {
      if (audience.peek() !== current) return
      sources.value = copy
      recalled.value = true
    })
})

effect(() => {
  if (recalled.value && sources.value === undefined && (!online.value || refusal.value)) sources.value = null
})

/** Changes whenever the server may have something new to give, or to be given. */
const stamp = computed(() => {
  const ids = new Set(wanted.value)
  const used = [...files.value.values()].filter(({ id, path }) => ids.has(id) || ownNames.includes(nameOf(path)))
  const last = toSend().at(-1)?.id
  return recalled.value && JSON.stringify([online.value, last, used.map(({ id, revision }) => [id, revision])])
})

stamp.subscribe((current) => current && queueMicrotask(sync))
