import type { FileEntry, Range } from '@stockpot/core'
import { fileRoute, isImagePath, messageOf } from '@stockpot/core'
import { FileQuestion, FileText, ImageOff } from 'lucide-preact'
import type { VNode } from 'preact'
import { useMemo } from 'preact/hooks'
import { outsideUrl } from './addresses.ts'
import { fileOf } from './hrefs.ts'
import { NoteLink } from './NoteLink.tsx'
import { nameOfDestination } from './nodes.ts'
import type { Embed } from './parts.ts'
import { findSection } from './sections.ts'
import { useNoteText } from './useNoteText.ts'

const LONGEST_EMBEDDED = 20_000

/** A picture of the library, or else a link. One from elsewhere would tell its host who is reading. */
export function EmbeddedFile({ embed: { to, label, width, height }, from }: { embed: Embed; from: string }): VNode {
  const file = fileOf(to, from)
  if (file && isImagePath(file.path))
    return <img src={fileRoute(file.path)} alt={label || to.target} width={width} height={height} loading="lazy" />
  const missing = !file && !outsideUrl(to.target)
  const Icon = file ? FileText : missing && !isImagePath(to.target) ? FileQuestion : ImageOff
  return (
    <>
      <NoteLink to={to} from={from}>
        <Icon />
        {label || nameOfDestination(to)}
      </NoteLink>
      {missing && <span class="small soft"> is not in the library</span>}
    </>
  )
}

interface EmbeddedNoteProps {
  embed: Embed
  from: string
  file: FileEntry
  render(text: string, range: Range): VNode
}

/** The reader fetches the note with their own rights, so an embed shows nothing that they could not open. */
export function EmbeddedNote({ embed: { to, label }, from, file: { id }, render }: EmbeddedNoteProps): VNode {
  const { text, error } = useNoteText(id)
  const section = useMemo(
    () => (text === undefined ? undefined : to.anchor ? findSection(text, to.anchor) : { from: 0, to: text.length }),
    [text, to.anchor],
  )
  const content = (): VNode => {
    if (text === undefined) return <p class="small soft">{error ? messageOf(error) : 'Loading…'}</p>
    if (!section) return <p class="small soft">That note has no such {to.anchor[0] === '^' ? 'block' : 'heading'}.</p>
    const end = Math.min(section.to, section.from + LONGEST_EMBEDDED)
    return (
      <>
        {render(text, { from: section.from, to: end })}
        {end < section.to && <p class="small soft">The note goes on. Open it for the rest.</p>}
      </>
    )
  }
  return (
    <div class="embedded-note">
      <div class="small">
        <NoteLink to={to} from={from}>
          {label || nameOfDestination(to)}
        </NoteLink>
      </div>
      {content()}
    </div>
  )
}
