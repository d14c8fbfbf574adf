// Completes the names of files after `[[`, after `](`, and in a recipe after `@./`, and headings after `[[Note#`.
import {
  autocompletion,
  type Completion,
  CompletionContext,
  type CompletionResult,
  type CompletionSource,
} from '@codemirror/autocomplete'
import { EditorState, type Extension } from '@codemirror/state'
import { computed } from '@preact/signals'
import {
  extensionOf,
  folderOf,
  foldersUpFrom,
  impliedExtensions,
  isInside,
  nameOf,
  recipeStemOf,
  writeMarkdownTarget,
  writeRecipeTarget,
  writeWikiTarget,
} from '@stockpot/core'
import { isRecipeAt, places } from '../../connection/files.ts'
import { folded, matchNames } from '../../library/matching.ts'
import { headingsOf } from '../../markdown/sections.ts'
import { linkedFile } from '../../markdown/targets.ts'
import { noteText } from '../../markdown/useNoteText.ts'
import { isNoteAt } from '../../notes/notes.ts'

const MOST_OPTIONS = 30
const OPEN_LINK = /(?:\[\[[^\]]*|\]\([^)]*|@\.[^@{}]*)$/
const closers = { wiki: ']]', markdown: ')', recipe: '{}' }

const candidates = computed(() => places.value.map(({ path, kind }) => ({ path, kind, key: folded(path) })))

/** The shortest way to write a link from one file that leads to another, if this kind of link can spell it. */
function spell(kind: keyof typeof closers, from: string, to: string): string | undefined {
  const extension = extensionOf(to)
  const bare =
    kind === 'recipe'
      ? recipeStemOf(to)
      : kind !== 'markdown' && impliedExtensions.includes(extension)
        ? to.slice(0, -extension.length)
        : to
  const folders = foldersUpFrom(folderOf(from))
  const climbs = folders.findIndex((folder) => isInside(to, folder))
  const below = (path: string): string =>
    path
      .split('/')
      .slice(folders[climbs] ? folders[climbs].split('/').length : 0)
      .join('/')
  const targets = {
    wiki: [nameOf(bare), bare, to],
    markdown: ['../'.repeat(climbs) + below(to)],
    recipe: [`./${below(bare)}`, '../'.repeat(climbs) + below(bare)],
  }[kind]
  const target = targets.find((target) => linkedFile({ kind, target }, from)?.path === to)
  if (target === undefined) return undefined
  const link = { kind, target, from: 0, to: 0 }
  if (kind === 'recipe') return writeRecipeTarget(target, { ...link, enclosure: 'braces' })
  return kind === 'wiki' ? writeWikiTarget(target, link) : writeMarkdownTarget(target, link, '')
}

function complete(context: CompletionContext, path: string): CompletionResult | null {
  const wiki = context.matchBefore(/\[\[[^[\]|#]*/)
  const markdown = context.matchBefore(/\]\([^()\s:#]*/)
  const recipe = isRecipeAt(path) ? context.matchBefore(/@\.\.?\/[^@#~{}]*/) : null
  const opened = wiki ?? markdown ?? recipe
  if (!opened || context.state.readOnly) return null
  const kind = wiki ? 'wiki' : markdown ? 'markdown' : 'recipe'
  const from = opened.from + (kind === 'recipe' ? 1 : 2)
  const query = context.state.sliceDoc(from, context.pos).replace(/^[./]+/, '')
  const closed = context.state.sliceDoc(context.pos, context.pos + 1) === closers[kind][0]
  const files = candidates.peek().filter((file) => file.path !== path && (kind !== 'recipe' || isRecipeAt(file.path)))
  // A link mostly means a document, and an embed a picture. A recipe and its picture have the same name.
  const wanted = context.state.sliceDoc(opened.from - 1, opened.from) === '!' ? 'attachment' : 'document'
  const options = matchNames(files, query, MOST_OPTIONS, (file) => file.kind === wanted).flatMap(
    (file): Completion | [] => {
      const target = spell(kind, path, file.path)
      const apply = target + (closed ? '' : closers[kind])
      return target ? { label: nameOf(file.path), detail: folderOf(file.path), apply } : []
    },
  )
  return { from, options, filter: false }
}

function completeHeading(context: CompletionContext, path: string): Promise<CompletionResult> | null {
  const opened = context.matchBefore(/\[\[[^[\]|#]*#[^[\]|#^]*/)
  if (!opened || context.state.readOnly) return null
  const hash = opened.text.indexOf('#')
  const file = linkedFile({ kind: 'wiki', target: opened.text.slice(2, hash).trim() }, path)
  if (!file || !isNoteAt(file.path)) return null
  const closer = context.state.sliceDoc(context.pos, context.pos + 1) === ']' ? '' : closers.wiki
  const text = file.path === path ? Promise.resolve(context.state.doc.toString()) : noteText(file.id, file.revision)
  return text
    .then(headingsOf, () => [])
    .then((headings) => ({
      from: opened.from + hash + 1,
      options: headings.map((label, index) => ({
        label,
        apply: label + closer,
        sortText: `${index}`.padStart(6, '0'),
      })),
      validFor: /^[^[\]|#^]*$/,
    }))
}

export function linkCompletion(path: () => string): Extension {
  const autocomplete: CompletionSource = (context) => complete(context, path()) ?? completeHeading(context, path())
  // Where there is a source, each key costs the view a second update, even if the source has nothing to offer.
  const inLinks = EditorState.languageData.of((state, at) =>
    new CompletionContext(state, at, false).matchBefore(OPEN_LINK) ? [{ autocomplete }] : [],
  )
  return [autocompletion({ icons: false }), inLinks]
}
