import { api } from '../connection/api.ts'
import { toast } from '../design/toasts.tsx'
import { choose } from '../library/picked.ts'
import { checkedPicture } from '../library/pictures.ts'

export async function choosePicture(): Promise<File | undefined> {
  return (await choose({ accept: 'image/jpeg,image/png,image/webp' }))[0]?.read()
}

export async function setPicture(recipe: { id: number; image: string | null }, file: File): Promise<void> {
  await checkedPicture(file)
  await api.put(`/api/recipes/${recipe.id}/picture`, file)
  toast(recipe.image ? 'Picture changed. The old one is in the trash.' : 'Picture added.')
}
