import { styleText } from 'node:util'

export type Style = Parameters<typeof styleText>[0]
export type Paint = (style: Style, text: string) => string

/** Other people's text, with whatever a terminal would obey, or that would reorder the line, spelled out instead. */
export function plain(text: string): string {
  return text.replace(/(?![\n\t])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, (character) => {
    return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`
  })
}

/** As `plain`, for a name that must not pass for several lines. */
export function oneLine(text: string): string {
  return plain(text).replace(/[\n\t]/g, ' ')
}

export function showsColour(stream: NodeJS.WriteStream = process.stdout, env = process.env): boolean {
  if (env.FORCE_COLOR !== undefined) return !['0', 'false'].includes(env.FORCE_COLOR)
  return stream.isTTY === true && !env.NO_COLOR && env.TERM !== 'dumb'
}

export function painter(colour = showsColour()): Paint {
  return (style, text) => (colour && text !== '' ? styleText(style, text, { validateStream: false }) : text)
}

/** Rows in columns, each as wide as its longest cell. */
export function table(rows: string[][]): string {
  const cells = rows.map((row) => row.map(oneLine))
  const widths = (cells[0] ?? []).map((_, column) => {
    return cells.reduce((widest, row) => Math.max(widest, row[column]?.length ?? 0), 0)
  })
  const line = (row: string[]): string => row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join('  ')
  return cells.map((row) => line(row).trimEnd()).join('\n')
}

/** JSON escapes only some of the characters that a terminal obeys, and `plain` spells the rest as JSON does. */
export function printJson(value: unknown): void {
  console.log(plain(JSON.stringify(value, null, 2)))
}
