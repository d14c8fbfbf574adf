// Holds the app's own files, and nothing of the library. The build puts `self.build` in front of this text.
const CACHE = `stockpot-${self.build.name}`
const SERVER_ROUTES = /^\/(api|share|oauth|mcp|healthz|\.well-known)(\/|$)/
/** On a connection that is up but goes nowhere, the app opens from the cache after this long. */
const TIMEOUT_MS = 4000

// A new build waits until the tabs of the old one are closed, because they may still ask for the old files.
self.addEventListener('install', (event) => {
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(self.build.files.map(requestFor))))
})

self.addEventListener('activate', (event) => event.waitUntil(takeOver()))

self.addEventListener('fetch', (event) => {
  const { request } = event
  const { origin, pathname } = new URL(request.url)
  if (request.method !== 'GET' || origin !== location.origin || SERVER_ROUTES.test(pathname)) return
  if (pathname.startsWith('/assets/')) event.respondWith(asset(request))
  else if (request.mode === 'navigate') event.respondWith(page(request))
})

function requestFor(path) {
  return new Request(path, path === '/' ? { cache: 'reload', headers: { accept: 'text/html' } } : {})
}

async function takeOver() {
  const stale = (await caches.keys()).filter((name) => name.startsWith('stockpot-') && name !== CACHE)
  await Promise.all(stale.map((name) => caches.delete(name)))
  await self.clients.claim()
}

async function asset(request) {
  const kept = await caches.match(request, { ignoreVary: true })
  if (kept) return kept
  const response = await fetch(request)
  const copy = response.ok && response.clone()
  // With the storage full, the answer still counts.
  if (copy)
    caches
      .open(CACHE)
      .then((cache) => cache.put(request, copy))
      .catch(() => {})
  return response
}

async function page(request) {
  const fresh = fetch(request)
  const slow = new Promise((resolve) => setTimeout(resolve, TIMEOUT_MS))
  const response = await Promise.race([fresh, slow]).catch(() => undefined)
  if (response && response.status < 500) return response
  return (await caches.match('/', { cacheName: CACHE, ignoreVary: true })) ?? fresh
}
