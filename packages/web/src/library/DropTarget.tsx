import './drop-target.css'
import { FileUp } from 'lucide-preact'
import type { VNode } from 'preact'
import { useEffect, useState } from 'preact/hooks'
import { may } from '../connection/session.ts'
import { Empty } from '../design/states.tsx'
import { toast, toastFailure } from '../design/toasts.tsx'
import { folderOnShow } from './create.tsx'
import { importFiles } from './importing.tsx'
import { dropped } from './picked.ts'
import { takesPicture } from './useDroppedPicture.ts'

/** What is dropped on a text being edited is the editor's to take. */
function bringsFiles({ dataTransfer, target }: DragEvent): boolean {
  return dataTransfer?.types.includes('Files') === true && !(target instanceof HTMLElement && target.isContentEditable)
}

/** Imports the files and folders that are dropped anywhere on the window. */
export function DropTarget(): VNode | null {
  const [over, setOver] = useState(false)
  useEffect(() => {
    const stop = new AbortController()
    // Chromium offers a picture dragged within the page as a file too.
    let fromPage = false
    const on = (
      type: 'dragstart' | 'dragend' | 'dragover' | 'dragleave' | 'drop',
      handle: (event: DragEvent) => unknown,
    ): void => addEventListener(type, handle, { signal: stop.signal })
    on('dragstart', () => (fromPage = true))
    on('dragend', () => (fromPage = false))
    on('dragleave', (event) => event.relatedTarget === null && setOver(false))
    on('dragover', (event) => {
      const ours = !fromPage && bringsFiles(event)
      if (ours) event.preventDefault()
      setOver(ours && may('recipes:write'))
    })
    on('drop', (event) => {
      setOver(false)
      if (fromPage || event.defaultPrevented || !event.dataTransfer || !bringsFiles(event)) return
      event.preventDefault()
      if (!may('recipes:write')) return toast('Your role cannot add files. Ask the owner to let you write.')
      const folder = folderOnShow()
      return dropped(event.dataTransfer).then((picked) => importFiles(picked, folder), toastFailure)
    })
    return () => stop.abort()
  }, [])
  if (!over) return null
  return (
    <div class="drop-target">
      <Empty icon={FileUp} title={`Drop to add to ${folderOnShow() || 'the library'}`}>
        {takesPicture.value && 'One picture becomes this recipe’s. '}
        Recipes, notes, pictures, whole folders, or an export from Paprika, Mealie or Tandoor.
      </Empty>
    </div>
  )
}
