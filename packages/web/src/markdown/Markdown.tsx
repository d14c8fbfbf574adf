// Markdown becomes elements, never HTML text, and only the tags and attributes that `parse.ts` names.
import './markdown.css'
import type { Range } from '@stockpot/core'
import { type ComponentChild, h, type VNode } from 'preact'
import { useMemo } from 'preact/hooks'
import { places } from '../connection/files.ts'
import { isNoteAt } from '../notes/notes.ts'
import { Callout } from './Callout.tsx'
import { EmbeddedFile, EmbeddedNote } from './Embeds.tsx'
import { fileOf, tagHref } from './hrefs.ts'
import { NoteLink } from './NoteLink.tsx'
import { type Nesting, nestingIn, outermost, sectionKey } from './nesting.ts'
import { PropertyTable } from './PropertyTable.tsx'
import { parseMarkdown, parseNote } from './parse.ts'
import type { Embed, Note, Part } from './parts.ts'
import { Code, Diagram, Maths } from './renderers/Rendered.tsx'

export interface MarkdownProps {
  text: string
  /** The note that holds the text, from which its links are followed. */
  path?: string
  /** The part of the text to show. */
  range?: Range
  /** Lets task boxes be ticked, and says whether this one was. `at` is the offset of the character in the box. */
  onTick?(at: number, done: boolean): boolean
  nesting?: Nesting
}

/** Several texts may be on one page, so a footnote is looked for in its own and has no id. */
function jump({ currentTarget }: Event, selector: string): void {
  const root = (currentTarget as Element).closest('.markdown')
  const found = [...(root?.querySelectorAll<HTMLElement>(selector) ?? [])]
  found.find((element) => element.closest('.markdown') === root)?.focus()
}

function ParsedNote({ note, path = '', onTick, nesting = outermost(path) }: MarkdownProps & { note: Note }): VNode {
  const notes = note.embeds.filter(({ to }) => {
    const file = fileOf(to, path)
    return file?.kind === 'document' && isNoteAt(file.path)
  })
  const order = new Map(notes.map((embed, index) => [embed, index]))
  const embedded = (embed: Embed): VNode => {
    const [file, index] = [fileOf(embed.to, path), order.get(embed)]
    const key = sectionKey(file?.path ?? '', embed.to.anchor)
    const inner = index !== undefined && nestingIn(nesting, key, index, notes.length)
    if (!file || !inner) return <EmbeddedFile embed={embed} from={path} />
    const render = (text: string, range: Range): VNode => (
      <Markdown path={file.path} {...{ text, range }} nesting={inner} />
    )
    return <EmbeddedNote key={`${file.id} ${index}`} from={path} {...{ embed, file, render }} />
  }
  const render = (part: Part): ComponentChild => {
    if (typeof part === 'string') return part
    switch (part.kind) {
      case 'element':
        return h(part.tag, part.attributes ?? null, part.children.map(render))
      case 'link':
        return (
          <NoteLink to={part.to} from={path}>
            {part.children.map(render)}
          </NoteLink>
        )
      case 'embed':
        return embedded(part)
      case 'code':
        return part.language === 'mermaid' ? <Diagram code={part.code} /> : <Code {...part} />
      case 'maths':
        return <Maths {...part} />
      case 'callout':
        return (
          <Callout type={part.type} open={part.open} title={part.title.map(render)}>
            {part.children.map(render)}
          </Callout>
        )
      case 'tag':
        return (
          <a class="note-tag" href={tagHref(part.name)}>
            #{part.name}
          </a>
        )
      case 'task':
        return (
          <input
            type="checkbox"
            checked={part.sign !== ' '}
            data-sign={part.sign}
            disabled={!onTick}
            aria-label={part.label || 'Task'}
            onClick={(event) => onTick?.(part.at, event.currentTarget.checked) || event.preventDefault()}
          />
        )
      case 'footnote':
        return (
          <sup>
            <button
              type="button"
              class="footnote-link"
              data-refers={part.number}
              aria-label={`Footnote ${part.number}`}
              onClick={(event) => jump(event, `[data-footnote="${part.number}"]`)}
            >
              {part.number}
            </button>
          </sup>
        )
    }
  }
  const hasProperties = /^[ \t]*[^\s#]/m.test(note.properties)
  const empty = path && !hasProperties && note.body.length + note.footnotes.length === 0
  return (
    <div class="markdown">
      {hasProperties && <PropertyTable yaml={note.properties} render={render} />}
      {empty && <p class="soft">There is nothing to show here yet.</p>}
      {note.body.map(render)}
      {note.footnotes.length > 0 && (
        <ol class="footnotes" aria-label="Footnotes">
          {note.footnotes.map((parts, index) => (
            <li key={index} data-footnote={index + 1} tabIndex={-1}>
              {parts.map(render)}
              <button
                type="button"
                class="footnote-link"
                aria-label="Back to the text"
                onClick={(event) => jump(event, `[data-refers="${index + 1}"]`)}
              >
                ↑
              </button>
            </li>
          ))}
        </ol>
      )}
    </div>
  )
}

export function Markdown(props: MarkdownProps): VNode {
  const { text, path, range, onTick, nesting } = props
  const note = useMemo(
    () => (path ? parseNote(text, range) : parseMarkdown(text)),
    [text, path, range?.from, range?.to],
  )
  // Preact passes over a component whose element is the same, but still walks the same plain elements.
  return useMemo(() => <ParsedNote note={note} {...props} />, [note, onTick, nesting?.allowance, places.value])
}
