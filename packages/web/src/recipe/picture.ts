import { extensionOf, fileRoute, recipeStemOf, StockpotError } from '@stockpot/core'
import { api } from '../connection/api.ts'
import { fileAt } from '../connection/files.ts'
import { toast } from '../design/toasts.tsx'
import { choose } from '../library/picked.ts'

const EXTENSIONS = ['.jpg', '.jpeg', '.png', '.webp']

/** In Cooklang a recipe's picture is the one beside it with the same name. A former one goes to the trash. */
export async function choosePicture(recipePath: string): Promise<void> {
  const [picked] = await choose({ accept: 'image/jpeg,image/png,image/webp' })
  if (!picked) return
  const extension = extensionOf(picked.path)
  if (!EXTENSIONS.includes(extension)) throw new StockpotError('invalid', 'Choose a JPEG, PNG or WebP picture.')
  const file = await picked.read()
  const stem = recipeStemOf(recipePath)
  const former = EXTENSIONS.flatMap((other) => fileAt(stem + other) ?? [])
  for (const { id } of former) await api.delete(`/api/attachments/${id}`)
  try {
    await api.put(fileRoute(stem + extension), file)
  } catch (error) {
    await Promise.allSettled(former.map(({ id }) => api.post(`/api/trash/${id}/restore`)))
    throw error
  }
  toast(former.length > 0 ? 'Picture changed. The old one is in the trash.' : 'Picture added.')
}
