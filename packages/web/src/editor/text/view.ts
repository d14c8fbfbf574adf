import { standardKeymap } from '@codemirror/commands'
import { search, searchKeymap } from '@codemirror/search'
import type { Extension } from '@codemirror/state'
import { EditorView, keymap, placeholder, tooltips } from '@codemirror/view'
import { folderOf } from '@stockpot/core'
import type { LiveDocument } from '@stockpot/editor'
import { may } from '../../connection/session.ts'
import { toast, toastFailure } from '../../design/toasts.tsx'
import { importFiles } from '../../library/importing.tsx'
import { dropped } from '../../library/picked.ts'
import { livePreview } from '../live-preview/extension.ts'
import { withAdoptedStyles } from './adopted-styles.ts'
import { linkCompletion } from './completion.ts'
import { formatting } from './formatting.ts'
import { highlighting, type Syntax, syntaxOf } from './highlighting.ts'
import { links } from './links.ts'
import { pictureUploads } from './pictures.ts'
import { sectionLinks } from './section-links.ts'

const HINTS: Record<Syntax, string> = {
  cooklang: 'Write one step to a paragraph.',
  markdown: 'Start writing. Type [[ to link to another file.',
  plain: 'Start writing.',
}

function dropping(live: LiveDocument): Extension {
  return EditorView.domEventHandlers({
    drop({ dataTransfer }) {
      if (!dataTransfer?.files.length) return false
      if (may('recipes:write'))
        dropped(dataTransfer).then((picked) => importFiles(picked, folderOf(live.path)), toastFailure)
      else toast('Your role cannot add files.')
      return true
    },
  })
}

export function createView(live: LiveDocument, text: string, more: Extension): EditorView {
  const extensions = [
    EditorView.lineWrapping,
    EditorView.contentAttributes.of({ 'aria-label': 'Text', tabindex: '0', autocapitalize: 'sentences' }),
    placeholder(may('recipes:suggest') ? HINTS[syntaxOf(live.path)] : 'This document is empty.'),
    syntaxOf(live.path) === 'markdown'
      ? [pictureUploads(() => live.path), livePreview(() => live.path), sectionLinks, formatting]
      : [],
    // The sheet cuts off what reaches past it.
    tooltips({ tooltipSpace: ({ dom }) => dom.getBoundingClientRect() }),
    dropping(live),
    linkCompletion(() => live.path),
    more,
    highlighting(syntaxOf(live.path), text.length),
    links(() => live.path),
    search({ top: true }),
    // Commands that move text about, such as swapping two characters or lines, would carry delimiters with them.
    keymap.of([...searchKeymap, ...standardKeymap.filter(({ mac }) => mac !== 'Ctrl-t')]),
  ]
  return withAdoptedStyles(() => new EditorView({ doc: text, extensions }))
}
