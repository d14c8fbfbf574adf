import type { SuggestionInfo } from '@stockpot/core'
import { isRefusal, normalizePath, Projection, pathKey, StockpotError, shapesNotice } from '@stockpot/core'
import type { Shown } from '@stockpot/library'
import { z } from 'zod'
import { filePath } from '../fields.ts'
import { type LineRange, numberedLines } from '../numbered-lines.ts'
import { firstOf, fit, PAGE_ROOM, sizeOf } from '../paging.ts'
import { byWhom, placeOf } from '../suggestion-lines.ts'
import { openThreadLines, typedCommentLines, withoutComments } from '../thread-lines.ts'
import { type Call, type TextAnswer, textTool } from '../tool.ts'

const MOST_NAMED = 50
const MOST_PATHS = 100
/** For a receipt and the words around it. */
const RECEIPT_ROOM = 60
/** For naming the documents that did not fit. */
const REST_ROOM = 3000

/** One document's share of an answer. Nothing counts as read until it is known to be in the answer. */
interface DocumentPage {
  text: string
  notes: string[]
  shown: Shown
}

export const read = textTool({
  name: 'read',
  title: 'Read documents',
  description: `Reads a recipe or a note, or up to ${MOST_PATHS} of them with file_paths. Each line is printed as its number, a tab and the text; the number and the tab are not part of the document. Pending suggestions show as {--old--}{++new++}. A second block names them and the open threads, says how to get what did not fit, and ends with a receipt for each document. Read a document before you change it.`,
  scope: 'recipes:read',
  input: {
    file_path: filePath.optional(),
    file_paths: z
      .array(z.string())
      .max(MOST_PATHS)
      .optional()
      .describe('Several paths, in place of file_path. Each document follows a line "==> path <==".'),
    offset: z.int().min(0).default(1).describe('The first line to show, counted from 1.'),
    limit: z.int().min(1).default(2000).describe('The most lines to show of a document.'),
    column: z
      .int()
      .min(1)
      .default(1)
      .describe('Where to start in the first line, to go on in a line longer than a page.'),
    receipt: z.string().optional().describe('That of the page before, so that the pages of a long document add up.'),
  },
  async run({ file_path, file_paths = [], receipt, offset, ...rest }, call) {
    const range = { ...rest, offset: Math.max(offset, 1) }
    if (file_paths.length > 0 === Boolean(file_path))
      throw new StockpotError('invalid', 'Give file_path for one document, or file_paths for several, but not both.')
    if (!file_path) return readSeveral(call, [...new Set(file_paths)], range)
    const { text, notes, shown } = await pageOf(call, file_path, range, PAGE_ROOM)
    const [given] = await call.library.reads.count(call.reader, [{ ...shown, receipt }])
    return { text, notes: [...notes, `receipt: ${given}`] }
  },
})

/** Whole documents while they fit. Only the first is ever cut for room, so that every call gets further. */
async function readSeveral(call: Call, paths: readonly string[], range: LineRange): Promise<TextAnswer> {
  const { reads } = call.library
  const pages = new Map<number, DocumentPage>()
  const failures: StockpotError[] = []
  let room = PAGE_ROOM - REST_ROOM
  let done = 0
  for (const path of paths) {
    const page = await reads
      .existingPathMeant(call.principal, path)
      .then((meant) => pageOf(call, meant, range, PAGE_ROOM - REST_ROOM - 2 * sizeOf(meant)))
      .catch((error) => {
        if (!isRefusal(error) || error.code === 'unavailable') throw error
        return error
      })
    room -= isRefusal(page) ? sizeOf(page.message) : sizeOf(printed(page, '')) + RECEIPT_ROOM
    if (room < 0 && done > 0) break
    if (isRefusal(page)) failures.push(page)
    else pages.set(page.shown.file.id, page)
    done++
  }
  const messages = failures.map(({ message }) => message)
  const rest = restLine(paths.slice(done))
  if (pages.size === 0) throw new StockpotError(failures[0]?.code ?? 'invalid', [...messages, ...rest].join('\n'))
  const receipts = await reads.count(
    call.reader,
    [...pages.values()].map(({ shown }) => shown),
  )
  const all = [...pages.values()].map((page, index) => printed(page, receipts[index] ?? ''))
  return {
    text: all.map(({ text }) => text).join('\n\n'),
    notes: [...messages, ...rest, ...all.map(({ notes }) => notes)],
  }
}

function printed({ text, notes, shown: { file } }: DocumentPage, receipt: string): { text: string; notes: string } {
  return { text: `==> ${file.path} <==\n${text}`, notes: [`${file.path} receipt: ${receipt}`, ...notes].join('\n  ') }
}

function restLine(paths: readonly string[]): string[] {
  if (paths.length === 0) return []
  const { lines, cut } = fit(
    paths.map((path) => JSON.stringify(path)),
    REST_ROOM,
  )
  const named = cut ? [] : lines
  const others =
    named.length < paths.length ? `, and then with the last ${paths.length - named.length} of your paths` : ''
  return [
    `The page is full, so ${paths.length} of them are not read. Call again with file_paths: [${named.join(',')}]${others}.`,
  ]
}

async function pageOf(call: Call, asked: string, range: LineRange, room: number): Promise<DocumentPage> {
  const { file, text, base = text, hidden, suggestions } = await call.library.reads.describe(call.principal, asked)
  const { path } = file
  const former = normalizePath(asked)
  const notes = [
    file.otherShapes
      ? `${path} ${shapesNotice(file.otherShapes)} No tool can show or change that content, so tell the person.`
      : text === '' && `${path} is empty.`,
    pathKey(former) !== pathKey(path) && `${former} has moved to ${path}. Use that path from now on.`,
    file.proposed && 'This whole file is a suggestion that nobody has accepted yet.',
    ...pendingLines(withoutComments(suggestions)),
    ...typedCommentLines(suggestions),
    ...openThreadLines(await call.library.threads.openIn(call.principal, file.id)),
  ].filter((note) => typeof note === 'string')
  const { text: lines, span, more } = numberedLines(path, text, range, room - sizeOf(notes) - RECEIPT_ROOM)
  const view = new Projection(text, hidden)
  return {
    text: lines,
    notes: more ? [`${more.place} For more, read with ${more.next}.`, ...notes] : notes,
    shown: { file, base, part: { from: view.toView(span.from), to: view.toView(span.to) } },
  }
}

function pendingLines(suggestions: readonly SuggestionInfo[]): string[] {
  if (suggestions.length === 0) return []
  const lines = suggestions.map((one) => `- ${one.id} ${byWhom(one)}${placeOf(one)}`)
  return [`Pending suggestions (${lines.length}):`, ...firstOf(lines, MOST_NAMED, 'Call suggestions for all of them.')]
}
