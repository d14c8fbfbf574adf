// What an import fetches: a page, and a recipe's picture.
import { type ConvertedRecipe, type ImportProblem, type Picture, pictureIn, type WebPage } from '@stockpot/cooklang'
import { isRefusal, type Limits, StockpotError } from '@stockpot/core'
import type { Fetcher } from '../fetching/fetcher.ts'

const PAGE_TYPES = 'text/html,application/xhtml+xml,application/ld+json;q=0.9,*/*;q=0.1'
const PICTURE_TYPES = 'image/jpeg,image/png,image/webp,image/*;q=0.5'

export async function fetchPage(fetcher: Fetcher, link: string, signal?: AbortSignal): Promise<WebPage> {
  const { url, status, headers, bytes } = await fetcher
    .fetch(link.trim(), { headers: { accept: PAGE_TYPES }, signal })
    .catch((error) => {
      // Clients take `unavailable` to mean that Stockpot itself is down.
      throw isRefusal(error, 'unavailable') ? new StockpotError('invalid', error.message) : error
    })
  if (status >= 300) {
    const advice = [404, 410].includes(status)
      ? 'has no such page. Check the address'
      : 'did not give the page. Open it in a browser, and paste its text or import the saved page'
    throw new StockpotError('invalid', `${new URL(url).host} ${advice}. (It answered ${status}.)`)
  }
  return { url: withoutTracking(url), contentType: headers['content-type'], bytes }
}

/** So that one page, shared twice, is one recipe. */
function withoutTracking(link: string): string {
  const url = new URL(link)
  url.hash = ''
  for (const key of [...url.searchParams.keys()]) if (/^(utm_\w+|fbclid|gclid)$/.test(key)) url.searchParams.delete(key)
  return url.href
}

/** The first picture that the recipe's links give, else the one that came with it. A failure is a problem, never an error. */
export async function fetchPicture(
  fetcher: Fetcher,
  limits: Limits,
  { title, image, imageLinks = [] }: Omit<ConvertedRecipe, 'text'>,
  signal?: AbortSignal,
): Promise<{ picture?: Picture; problems: ImportProblem[] }> {
  let cause = ''
  for (const link of imageLinks) {
    try {
      signal?.throwIfAborted()
      const options = { headers: { accept: PICTURE_TYPES }, mostBytes: limits.attachmentBytes, signal }
      const { status, bytes } = await fetcher.fetch(link, options)
      const picture = status === 200 ? pictureIn(bytes) : undefined
      if (picture) return { picture, problems: [] }
      cause ||= `${new URL(link).host} gave no picture.`
    } catch (error) {
      if (!isRefusal(error) && !signal?.aborted) throw error
      cause ||= isRefusal(error) ? error.message : "The import's time for pictures ran out."
    }
  }
  const message = `Its picture could not be fetched${image ? ', so it has only a thumbnail' : ''}. ${cause}`
  return { picture: image, problems: cause ? [{ name: title, message, warning: true }] : [] }
}
