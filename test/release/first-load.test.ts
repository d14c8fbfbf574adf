import { readFileSync } from 'node:fs'
import { gzipSync } from 'node:zlib'
import { expect, test } from 'vitest'

/** What the first release's page named, gzipped. A screen that would pass it belongs behind `lazyPage`. */
const MOST_BYTES = 66_000

const built = (path) => readFileSync(new URL(`../../dist/web${path}`, import.meta.url))

test('the code and styles that every page starts with stay small', () => {
  const paths = String(built('/index.html')).match(/\/assets\/[^"]+\.(js|css)/g)
  expect(paths.length).toBeGreaterThan(1)
  expect(paths.reduce((sum, path) => sum + gzipSync(built(path)).length, 0)).toBeLessThan(MOST_BYTES)
})
