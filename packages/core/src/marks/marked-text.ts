// The one reading of a document's marks, for the server and the browser.
import type { ExportView, MarkKind, SuggestionState } from '../api.ts'
import { type Range, textOf } from '../splices.ts'
import type { CharacterId, Characters } from './characters.ts'
import { DELIMITER_LENGTH, type LooseMark, parseMarks } from './grammar.ts'
import { Projection } from './projection.ts'
import { type MarkRecord, type Placement, placeRecords, type Starts } from './records.ts'

/** A pending suggestion as it stands in the stored text. */
export interface Mark extends Range {
  id: string
  kind: MarkKind
  state: Exclude<SuggestionState, 'gone'>
  /** Whether Stockpot made it. Otherwise `author` and `note` are what the mark itself says. */
  recorded: boolean
  author: string | null
  note: string | null
  old: string
  new: string
  /** What every decision removes. */
  markup: Range[]
  /** What only accepting removes. */
  oldSide: Range[]
  /** What only rejecting removes. */
  newSide: Range[]
}

export interface MarkedText {
  path: string
  text: string
  /** In order of their start. */
  marks: Mark[]
}

/** A mark with no record is known by its first character, so its id holds while the text around it changes. */
function looseId(document: number, [client, clock]: CharacterId): string {
  return `m${document}-${client.toString(36)}-${clock.toString(36)}`
}

/** The document that holds a mark with no record, from the mark's id. */
export function documentOfLoose(id: string): number | undefined {
  const match = /^m(\d{1,15})-[0-9a-z]+-[0-9a-z]+$/.exec(id)
  return match ? Number(match[1]) : undefined
}

export function readMarks(
  document: { id: number; path: string },
  characters: Characters,
  records: readonly MarkRecord[],
): MarkedText {
  const { text } = characters
  const recorded = placeRecords(document.path, characters, records).flatMap(
    (placement, index) => recordedMark(text, records[index] as MarkRecord, placement) ?? [],
  )
  // Loose marks are read with the recorded ones rejected, so that no suggestion can change how they are read.
  const known = { text, marks: recorded }
  const loose = parseMarks(document.path, viewOf(known, 'authored')).map((mark) =>
    looseMark(text, mark, project(known, 'authored'), (at) => looseId(document.id, characters.idAt(at))),
  )
  return { path: document.path, text, marks: recorded.concat(loose).sort((a, b) => a.from - b.from) }
}

const projections = new WeakMap<object, Partial<Record<ExportView, Projection>>>()

/** A marked text never changes, so each of its views is worked out once. */
export function project(marked: Omit<MarkedText, 'path'>, view: ExportView): Projection {
  const { text, marks } = marked
  const known = projections.get(marked) ?? {}
  projections.set(marked, known)
  const hides = (mark: Mark): Range[] => {
    if (view === 'stored' || (view === 'authored' && !mark.recorded)) return []
    return mark.markup.concat(view === 'accepted' ? mark.oldSide : mark.newSide)
  }
  known[view] ??= new Projection(text, marks.flatMap(hides))
  return known[view]
}

export function viewOf(marked: Omit<MarkedText, 'path'>, view: ExportView): string {
  return marked.marks.length === 0 ? marked.text : project(marked, view).text
}

/** The base view as it would be with just these marks accepted. */
export function viewAccepting({ text, marks }: MarkedText, accepted: readonly Mark[]): string {
  const chosen = new Set(accepted)
  const hidden = marks.flatMap((mark) => mark.markup.concat(chosen.has(mark) ? mark.oldSide : mark.newSide))
  return new Projection(text, hidden).text
}

/** Where the delimiters of a recorded mark that is not broken start. */
export function startsOf(mark: Mark): Starts {
  return mark.markup.map(({ from }) => from) as Starts
}

function recordedMark(text: string, record: MarkRecord, placement: Placement): Mark | undefined {
  const mark = { id: record.id, kind: 'replacement', recorded: true, author: null, note: null } as const
  if ('remains' in placement) {
    const { remains } = placement
    if (remains.length === 0) return undefined
    const markup = remains.toSorted((a, b) => a - b).map((from) => ({ from, to: from + 1 }))
    const span = { from: Math.min(...remains), to: Math.max(...remains) + 1 }
    return { ...mark, ...span, state: 'broken', old: record.old, new: record.new, markup, oldSide: [], newSide: [] }
  }
  const [open, oldEnd, newStart, close] = placement.starts
  const oldSide = [{ from: open + DELIMITER_LENGTH, to: oldEnd }]
  const newSide = [{ from: newStart + DELIMITER_LENGTH, to: close }]
  const sides = { old: textOf(text, oldSide), new: textOf(text, newSide) }
  const intact = sides.old === record.old && sides.new === record.new && newStart === oldEnd + DELIMITER_LENGTH
  return {
    ...mark,
    ...sides,
    from: open,
    to: close + DELIMITER_LENGTH,
    state: intact && !record.crossed ? 'intact' : 'edited',
    markup: placement.starts.map((from) => ({ from, to: from + DELIMITER_LENGTH })),
    oldSide,
    newSide,
  }
}

function looseMark(text: string, mark: LooseMark, authored: Projection, idAt: (at: number) => string): Mark {
  const stored = (range: Range | undefined): Range[] => (range ? authored.toStored(range) : [])
  const markup: Range[] = []
  let done = mark.from
  for (const side of [mark.old, mark.new, { from: mark.to, to: mark.to }]) {
    // A highlight's two sides are one.
    if (!side || side.from < done) continue
    markup.push(...stored({ from: done, to: side.from }))
    done = side.to
  }
  const from = (markup[0] as Range).from
  const [oldSide, newSide] = [stored(mark.old), stored(mark.new)]
  return {
    id: idAt(from),
    kind: mark.kind,
    recorded: false,
    author: mark.author,
    note: mark.note,
    old: textOf(text, oldSide),
    new: textOf(text, newSide),
    from,
    to: (markup.at(-1) as Range).to,
    state: 'intact',
    markup,
    oldSide: mark.kind === 'highlight' ? [] : oldSide,
    newSide: mark.kind === 'highlight' ? [] : newSide,
  }
}
