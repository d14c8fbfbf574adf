import { type FileEntry, folderOf, nameOf, pathKey, type RecipeSummary, recipeStemOf, stemOf } from '@stockpot/core'
import { api } from '../connection/api.ts'
import { toast, toastFailure } from '../design/toasts.tsx'
import { choose } from '../library/picked.ts'
import { checkedPicture } from '../library/pictures.ts'
import { fileOfPicture } from './usePicture.ts'

type Pictured = Pick<RecipeSummary, 'id' | 'path' | 'image'>

const TOPIC = 'picture'

export async function choosePicture(): Promise<File | undefined> {
  return (await choose({ accept: 'image/jpeg,image/png,image/webp' }))[0]?.read()
}

/** The picture that is this recipe's alone. One that its text names elsewhere may be another's too. */
export function ownPicture({ path, image }: Pictured): FileEntry | undefined {
  const file = image === null ? undefined : fileOfPicture(image)
  if (!file || folderOf(file.path) !== folderOf(path)) return undefined
  const stem = stemOf(file.path)
  return pathKey(stem) === pathKey(nameOf(recipeStemOf(path))) || /^picture-[0-9a-f]{10}$/.test(stem) ? file : undefined
}

const trash = ({ id }: FileEntry): Promise<unknown> => api.delete(`/api/attachments/${id}`)
const restore = ({ id }: FileEntry): Promise<unknown> => api.post(`/api/trash/${id}/restore`)

export async function setPicture(recipe: Pictured, file: File): Promise<void> {
  await checkedPicture(file)
  const former = ownPicture(recipe)
  toast('Sending the picture…', undefined, TOPIC)
  const added = await api.put<FileEntry>(`/api/recipes/${recipe.id}/picture`, file)
  const undo = (): Promise<unknown> =>
    trash(added)
      .then(() => former && restore(former))
      .catch(toastFailure)
  toast(
    former ? 'Picture changed. The old one is in the trash.' : 'Picture added.',
    { label: 'Undo', run: undo },
    TOPIC,
  )
}

export async function removePicture(picture: FileEntry): Promise<void> {
  await trash(picture)
  toast('The picture is in the trash.', { label: 'Undo', run: () => restore(picture).catch(toastFailure) }, TOPIC)
}
