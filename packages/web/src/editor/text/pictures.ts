// A picture that is pasted or dropped into a note is stored beside it, and embedded where it was put.
import { type Extension, StateEffect, StateField } from '@codemirror/state'
import { Decoration, type DecorationSet, EditorView } from '@codemirror/view'
import { fileRoute, folderOf, frontMatterEnd, joinPath, stemOf } from '@stockpot/core'
import { api } from '../../connection/api.ts'
import { fileAt } from '../../connection/files.ts'
import { may } from '../../connection/session.ts'
import { toast, toastFailure } from '../../design/toasts.tsx'
import { checkedPicture, picturesIn } from '../../library/pictures.ts'
import { TextWidget } from '../live-preview/widgets.ts'

const begun = StateEffect.define<{ at: number; placeholder: Decoration }>()
const ended = StateEffect.define<Decoration>()

/** Where each upload's embed will go. The text may change meanwhile, and holds nothing until the picture is stored. */
const uploads = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(before, { changes, effects }) {
    let after = before.map(changes)
    for (const effect of effects) {
      if (effect.is(begun)) after = after.update({ add: [effect.value.placeholder.range(effect.value.at)] })
      if (effect.is(ended)) after = after.update({ filter: (_from, _to, placeholder) => placeholder !== effect.value })
    }
    return after
  },
  provide: (field) => EditorView.decorations.from(field),
})

/** Browsers call every picture from the clipboard "image". The signs that a wikilink or a file's name cannot hold go. */
function stemFor({ name }: File): string {
  const stem = stemOf(name)
    .replace(/[#^|[\]{}\\/:*?"<>%\p{Cc}]/gu, ' ')
    .replace(/^[\s.]+/, '')
  const short = [...stem].slice(0, 60).join('').trim()
  return short && short !== 'image' ? short : `Pasted image ${new Date().toISOString().replace(/\D/g, '').slice(0, 14)}`
}

/** Resolves to the name that it got. The server keeps what a name already holds, so no picture replaces another. */
async function store(file: File, folder: string): Promise<string> {
  const extension = file.type === 'image/svg+xml' ? '.svg' : await checkedPicture(file)
  const stem = stemFor(file)
  for (let number = 1; ; number++) {
    const name = `${stem}${number > 1 ? ` ${number}` : ''}${extension}`
    // A wikilink would lead to the one at the root.
    if (folder && fileAt(name)) continue
    const { outcome } = await api.put<{ outcome: string }>(fileRoute(joinPath(folder, name)), file)
    if (outcome !== 'kept') return name
  }
}

async function add(view: EditorView, files: File[], at: number, folder: string): Promise<void> {
  const placeholder = Decoration.widget({ widget: new TextWidget('Adding the picture…'), side: -1 })
  view.dispatch({ effects: begun.of({ at, placeholder }) })
  const names: string[] = []
  for (const file of files) await store(file, folder).then((name) => names.push(name), toastFailure)
  if (!view.dom.isConnected) {
    if (names.length > 0) toast(`The note was closed, so “${names.join('”, “')}” is stored beside it but not linked.`)
    return
  }
  const { selection, doc } = view.state
  let from = selection.main.head
  view.state.field(uploads).between(0, doc.length, (start, _end, found) => {
    if (found === placeholder) from = start
  })
  view.dispatch({ effects: ended.of(placeholder) })
  const embeds = names.map((name) => `![[${name}]]`).join('\n')
  // Among the properties, an embed would break them.
  const bodyStart = frontMatterEnd(doc.toString())
  const insert = embeds && bodyStart > 0 && from <= bodyStart ? `\n${embeds}` : embeds
  from = Math.max(from, bodyStart)
  const caret = selection.main.head === from && { selection: { anchor: from + insert.length } }
  if (insert) view.dispatch({ changes: { from, insert }, ...caret, userEvent: 'input.paste' })
}

/** `path` gives the note's path as it is now. */
export function pictureUploads(path: () => string): Extension {
  const take = (view: EditorView, transfer: DataTransfer | null, at: number): boolean => {
    const pictures = picturesIn(transfer)
    if (pictures.length === 0 || pictures.length !== transfer?.files.length) return false
    if (may('recipes:write')) void add(view, pictures, at, folderOf(path()))
    else toast('Your role cannot add files.')
    return true
  }
  return [
    uploads,
    EditorView.domEventHandlers({
      paste({ clipboardData }, view) {
        // Office programs put a picture of the copied text beside the text.
        const isText = clipboardData?.types.includes('text/html') && clipboardData.getData('text/plain').trim()
        return !isText && take(view, clipboardData, view.state.selection.main.to)
      },
      drop: ({ dataTransfer, clientX: x, clientY: y }, view) =>
        take(view, dataTransfer, view.posAtCoords({ x, y }, false)),
    }),
  ]
}
