import type { Page } from '@stockpot/core'
import { quote, StockpotError } from '@stockpot/core'

const LONGEST_PAGE = 1000
/** A page ends with the item that takes it past this. */
const PAGE_BYTES = 4 * 1024 * 1024
/** For what is nearly always wanted whole, and was given in one request: a change set, or one document's records. */
export const WHOLE_PAGE_BYTES = 16 * 1024 * 1024

export interface PageQuery {
  limit?: number
  cursor?: string
}

export function pageSize({ limit = LONGEST_PAGE }: PageQuery): number {
  if (Number.isInteger(limit) && limit >= 1) return Math.min(limit, LONGEST_PAGE)
  throw new StockpotError('invalid', `The limit ${limit} is not a whole number from 1 to ${LONGEST_PAGE}.`)
}

/** The place that a cursor stands for, or the empty string at the start. */
export function placeOf({ cursor }: PageQuery): string {
  if (!cursor) return ''
  const place = Buffer.from(cursor, 'base64url').toString()
  if (place.startsWith('>')) return place.slice(1)
  throw new StockpotError(
    'invalid',
    `${quote(cursor)} is not a cursor. Pass the next_cursor of the page before, or none.`,
  )
}

/** The place, where places are row numbers. */
export function numberAt(query: PageQuery): number | undefined {
  const number = Number(placeOf(query))
  return Number.isSafeInteger(number) && number > 0 ? number : undefined
}

function cursorAt(place: string): string {
  return Buffer.from(`>${place}`).toString('base64url')
}

function bytesOf(item: unknown): number {
  return Buffer.byteLength(JSON.stringify(item))
}

/** Gathers one page from a source that is too large to hold. */
export class PageBuilder<T> {
  private readonly items: T[] = []
  private bytes = 0
  private place = ''
  private hasMore = false

  constructor(
    private readonly size: number,
    private readonly mostBytes = PAGE_BYTES,
  ) {}

  /** How many more items may fit. */
  get room(): number {
    return this.bytes > this.mostBytes ? 0 : this.size - this.items.length
  }

  get page(): Page & { items: T[] } {
    return { items: this.items, ...(this.hasMore && { next_cursor: cursorAt(this.place) }) }
  }

  /** False if the page was full already. The source can then stop. */
  add(item: T, placeAfter: string): boolean {
    this.hasMore = this.room === 0
    if (this.hasMore) return false
    this.items.push(item)
    this.bytes += bytesOf(item)
    this.place = placeAfter
    return true
  }
}

/** Cuts items to one page, by their number and their size. Give it more than a page, if there is more. */
export function pageOf<T>(items: T[], query: PageQuery, placeAfter: (item: T) => string): Page & { items: T[] } {
  const builder = new PageBuilder<T>(pageSize(query))
  items.every((item) => builder.add(item, placeAfter(item)))
  return builder.page
}
