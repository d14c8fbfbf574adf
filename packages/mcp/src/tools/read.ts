import type { SuggestionInfo } from '@stockpot/core'
import { normalizePath, pathKey, StockpotError } from '@stockpot/core'
import { z } from 'zod'
import { filePath } from '../fields.ts'
import { firstOf, fit } from '../paging.ts'
import { byWhom } from '../suggestion-lines.ts'
import { type TextAnswer, textTool } from '../tool.ts'

const MOST_NAMED = 50

interface Range {
  offset: number
  limit: number
  column: number
}

export const read = textTool({
  name: 'read',
  title: 'Read a document',
  description: `Reads a recipe or a note. Each line is printed as its number, a tab and the text; the number and the tab are not part of the document. Pending suggestions show as {--old--}{++new++}. A second block names them, says how to get the next page of a long document, and ends with a receipt. Read a document before you change it.`,
  scope: 'recipes:read',
  input: {
    file_path: filePath,
    offset: z.int().min(0).default(1).describe('The first line to show, counted from 1.'),
    limit: z.int().min(1).default(2000).describe('The most lines to show.'),
    column: z
      .int()
      .min(1)
      .default(1)
      .describe('Where to start in the first line, to go on in a line longer than a page.'),
  },
  async run({ file_path, offset, ...range }, call) {
    const { path, text, proposed, suggestions, receipt } = await call.library.reads.read(call.reader, file_path)
    const asked = normalizePath(file_path)
    const page = numbered(path, text, { ...range, offset: Math.max(offset, 1) })
    return {
      text: page.text,
      notes: [
        ...(page.notes ?? []),
        pathKey(asked) !== pathKey(path) && `${asked} has moved to ${path}. Use that path from now on.`,
        proposed && 'This whole file is a suggestion that nobody has accepted yet.',
        ...pendingLines(suggestions),
        `receipt: ${receipt}`,
      ],
    }
  },
})

function numbered(path: string, text: string, { offset, limit, column }: Range): TextAnswer {
  if (text === '') return { text, notes: [`${path} is empty.`] }
  const all = text.split('\n')
  if (text.endsWith('\n')) all.pop()
  const first = all[offset - 1]
  if (first === undefined) {
    throw new StockpotError('invalid', `${path} ends at line ${all.length}, before the offset ${offset}. Give less.`)
  }
  if (column > Math.max(first.length, 1)) {
    throw new StockpotError(
      'invalid',
      `Line ${offset} of ${path} ends at column ${first.length}. Give a smaller column.`,
    )
  }
  const skipped = (first.codePointAt(column - 2) ?? 0) > 0xffff ? column - 2 : column - 1
  const label = (number: number): string => `${String(number).padStart(6)}\t`
  function* wanted(): Generator<string> {
    for (let number = offset; number < offset + limit && number <= all.length; number++) {
      yield label(number) + (all[number - 1] as string).slice(number === offset ? skipped : 0)
    }
  }
  const { lines, cut } = fit(wanted())
  const shown = lines.join('\n')
  if (cut) {
    const end = skipped + shown.length - label(offset).length
    const place = `Line ${offset} is longer than a page: these are its columns ${skipped + 1}-${end} of ${first.length}.`
    return { text: shown, notes: [`${place} For more, read with offset: ${offset}, column: ${end + 1}.`] }
  }
  const last = offset + lines.length - 1
  const more = `Lines ${offset}-${last} of ${all.length}. For more, read with offset: ${last + 1}.`
  return { text: shown, notes: [last < all.length && more] }
}

function pendingLines(suggestions: readonly SuggestionInfo[]): string[] {
  if (suggestions.length === 0) return []
  const lines = suggestions.map((one) => `- ${one.id} ${byWhom(one)}${one.line ? `, line ${one.line}` : ''}`)
  return [`Pending suggestions (${lines.length}):`, ...firstOf(lines, MOST_NAMED, 'Call suggestions for all of them.')]
}
