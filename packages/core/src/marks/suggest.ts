// The rules of an edit: from a text and a replacement to the splices that suggest it, or a refusal.
import { isRefusal, quote, StockpotError } from '../errors.ts'
import { applySplices, lineAt, overlaps, type Range, type Splice } from '../splices.ts'
import { firstDelimiter, parseMarks } from './grammar.ts'
import { type Mark, type MarkedText, project } from './marked-text.ts'
import { findOnce, fold, matchesOf, occurrences, splitsCharacter } from './passage.ts'
import type { MarkRecord } from './records.ts'

export interface Edit {
  old: string
  new: string
  /** Where `old` stands in the stored text, from a writer that knows. Then it need not be unique, and may be empty. */
  at?: Range
  /** The id of the writer's own suggestion that this gives a new side for. */
  revises?: string
}

/** Who is editing, as far as the rules care. */
export interface Editor {
  /** What the editor last suggested in this mark, if the mark is theirs. */
  own(mark: Mark): Pick<MarkRecord, 'old' | 'new' | 'request'> | undefined
  authorOf(mark: Mark): string | null
}

/** `at` is where the whole mark starts once the splices are applied. A repeat has a mark and no splices. */
export interface SuggestionPlan {
  at: number
  old: string
  new: string
  splices: Splice[]
  revises?: Mark
  request?: MarkRecord['request']
}

export function planSuggestion(marked: MarkedText, given: Edit, editor: Editor): SuggestionPlan {
  const edit = { ...given, old: withLf(given.old), new: withLf(given.new) }
  refuseEmpty(edit)
  if (edit.at || edit.revises) return planEdit(marked, edit, editor)
  const isRequested = (sides: MarkRecord['request']): boolean => sides?.old === edit.old && sides.new === edit.new
  const repeated = marked.marks.find((mark) => isRequested(editor.own(mark)?.request))
  if (repeated) return { at: repeated.from, old: repeated.old, new: repeated.new, splices: [], revises: repeated }
  const plan = planEdit(marked, edit, editor)
  return isRequested(plan) ? plan : { ...plan, request: { old: edit.old, new: edit.new } }
}

function planEdit(marked: MarkedText, edit: Edit, editor: Editor): SuggestionPlan {
  const again = edit.at ? undefined : ownWithOldSide(marked, edit, editor)
  if (again) return planRevision(marked, again, edit.new, editor)
  if (edit.revises) throw new StockpotError('conflict', `Someone has removed suggestion ${edit.revises} from the text.`)

  const passage = edit.at ? checkPassage(marked, edit.at, edit.old) : findPassage(marked, edit.old, editor)
  if (splitsCharacter(marked.text, passage.from) || splitsCharacter(marked.text, passage.to)) {
    throw new StockpotError('invalid', `${quote(edit.old)} starts or ends inside a character. Include the whole of it.`)
  }
  const touched = marked.marks.find((mark) => overlaps(mark, passage))
  if (touched) return planInside(marked, touched, passage, edit.new, editor)

  const old = marked.text.slice(passage.from, passage.to)
  refuseEmpty({ ...edit, old })
  refuseDelimiters(marked, passage, old, edit.new)
  // The old text stays where it is: deleting and retyping it would displace what someone is typing inside it.
  const splices = [
    { at: passage.from, insert: '{--' },
    { at: passage.to, insert: `--}{++${edit.new}++}` },
  ]
  return { at: passage.from, old, new: edit.new, splices }
}

export function withLf(text: string): string {
  return text.replace(/\r\n?/g, '\n')
}

function refuseEmpty(edit: Edit): void {
  if (edit.old === '' && !edit.at && !edit.revises) {
    const advice =
      'To add text, give the passage beside it, and repeat that passage in new_string with the addition. To add at the end, call propose with append; to fill an empty document, with content.'
    throw new StockpotError('invalid', `old_string is empty. ${advice}`)
  }
  if (edit.old === edit.new) {
    throw new StockpotError('invalid', 'The new text is the same as the old, so there is nothing to suggest.')
  }
  if (!edit.old.isWellFormed() || !edit.new.isWellFormed()) {
    throw new StockpotError('invalid', 'The edit holds half a character (a lone surrogate). Send whole characters.')
  }
}

/** A passage that runs across a suggestion is not in the stored text, since the marks interrupt it. */
function findPassage(marked: MarkedText, old: string, editor: Editor): Range {
  try {
    return findOnce(marked.path, marked.text, old)
  } catch (error) {
    if (!isRefusal(error, 'not_found') || marked.marks.length === 0) throw error
    for (const name of ['base', 'accepted'] as const) {
      const view = project(marked, name)
      const [match] = matchesOf(view.text, old)
      const pieces = match ? view.toStored(match) : []
      const span = { from: pieces[0]?.from ?? 0, to: pieces.at(-1)?.to ?? 0 }
      const crossed = marked.marks.find((mark) => overlaps(mark, span))
      if (crossed) refuseOverlap(marked, crossed, editor)
    }
    throw error
  }
}

function checkPassage({ path, text }: MarkedText, at: Range, old: string): Range {
  if (at.from >= 0 && at.from <= at.to && at.to <= text.length && withLf(text.slice(at.from, at.to)) === old) return at
  if (old !== '') return findOnce(path, text, old)
  throw new StockpotError('conflict', `${path} has changed at that place. Choose the place again.`)
}

function ownWithOldSide({ marks, text }: MarkedText, edit: Edit, editor: Editor): Mark | undefined {
  if (edit.revises) return marks.find((mark) => mark.id === edit.revises && editor.own(mark))
  const matching = (same: (old: string) => boolean): Mark[] =>
    marks.filter((mark) => {
      const own = editor.own(mark)
      return own !== undefined && (same(own.old) || same(mark.old))
    })
  const exact = matching((old) => old === edit.old)
  const near = exact.length > 0 ? [] : matching((old) => fold(old) === fold(edit.old))
  // Text elsewhere that matches exactly is meant before a suggestion that only nearly does.
  const isElsewhere = (at: number): boolean => !near.some(({ from, to }) => from <= at && at < to)
  if (near.length > 0 && occurrences(text, edit.old).some(isElsewhere)) return undefined
  const found = [...exact, ...near]
  return found.find((mark) => editor.own(mark)?.new === edit.new) ?? (found.length === 1 ? found[0] : undefined)
}

function planInside(marked: MarkedText, mark: Mark, passage: Range, text: string, editor: Editor): SuggestionPlan {
  const [side] = mark.newSide
  if (editor.own(mark) && side && side.from <= passage.from && passage.to <= side.to) {
    const splice = { at: passage.from - side.from, remove: passage.to - passage.from, insert: text }
    refuseTypedIn(mark)
    return planRevision(marked, mark, applySplices(mark.new, [splice]), editor)
  }
  return refuseOverlap(marked, mark, editor)
}

function refuseOverlap(marked: MarkedText, mark: Mark, editor: Editor): never {
  const side = mark.old === '' ? `a part of its new side, ${quote(mark.new)}` : `its whole old side, ${quote(mark.old)}`
  const hasTwin = mark.old !== '' && marked.marks.some((one) => one !== mark && one.old === mark.old && editor.own(one))
  const way = hasTwin
    ? `Several of yours replace ${quote(mark.old)}. To revise them, call propose again with content or with all: true`
    : `To revise it, give ${side}, as old_string`
  const advice = editor.own(mark)
    ? `It is your own. ${way}; or withdraw it first.`
    : 'Edit only text outside its marks, or wait until a person has decided it.'
  const author = editor.authorOf(mark) ?? 'an unnamed author'
  const place = `${marked.path}, line ${lineAt(marked.text, mark.from)}`
  throw new StockpotError('conflict', `That passage overlaps suggestion ${mark.id} by ${author} (${place}). ${advice}`)
}

function planRevision(marked: MarkedText, mark: Mark, replacement: string, editor: Editor): SuggestionPlan {
  const plan = { at: mark.from, old: mark.old, new: replacement, revises: mark }
  if (editor.own(mark)?.new === replacement) return { ...plan, splices: [] }
  refuseTypedIn(mark)
  if (replacement === mark.old) {
    throw new StockpotError('invalid', `That would leave suggestion ${mark.id} changing nothing. Withdraw it instead.`)
  }
  refuseDelimiters(marked, mark, mark.old, replacement)
  const side = mark.newSide[0] as Range
  return { ...plan, splices: [{ at: side.from, remove: side.to - side.from, insert: replacement }] }
}

export function refuseTypedIn(mark: Mark): void {
  if (mark.state === 'intact') return
  throw new StockpotError(
    'conflict',
    `Someone has typed in suggestion ${mark.id}, or moved a file that it links to, so it can no longer be revised or withdrawn. A person will decide it.`,
  )
}

/** Refuses a replacement after which either view would be misread. */
export function refuseDelimiters(marked: MarkedText, passage: Range, old: string, replacement: string): void {
  const refuse = (cause: string): never => {
    const advice = 'Give plain text only: Stockpot adds the marks itself.'
    throw new StockpotError('invalid', `The edit ${cause}. ${advice}`)
  }
  const held = firstDelimiter(old) ?? firstDelimiter(replacement)
  if (held) refuse(`holds the CriticMarkup delimiter ${held}`)

  // The neighbours may be suggestions too, and each may go either way.
  const authored = project(marked, 'authored')
  const views = [authored, project(marked, 'accepted')]
  const edges = views.map((view) => ({ view, from: view.toView(passage.from), to: view.toView(passage.to) }))
  for (const left of edges) {
    for (const right of edges) {
      const before = left.view.text.slice(Math.max(0, left.from - 2), left.from)
      const formed = firstDelimiter(before + replacement + right.view.text.slice(right.to, right.to + 2))
      if (formed) refuse(`would form the CriticMarkup delimiter ${formed} with the text beside it`)
    }
  }

  const at = authored.toView(passage.from)
  const after = applySplices(authored.text, [{ at, remove: old.length, insert: replacement }])
  const growth = replacement.length - old.length
  const starts = marked.marks.flatMap(({ recorded, from }) => (recorded ? [] : authored.toView(from)))
  const expected = starts.map((from) => (from < at ? from : from + growth))
  const found = parseMarks(marked.path, after)
  if (found.length !== expected.length || found.some(({ from }, index) => from !== expected[index])) {
    refuse('would change which other text counts as a CriticMarkup mark, for example by opening or closing code')
  }
}
