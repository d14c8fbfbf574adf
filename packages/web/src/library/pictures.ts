// Pictures that a person drops, pastes or chooses.
import { pictureIn } from '@stockpot/cooklang'
import { StockpotError } from '@stockpot/core'

export function picturesIn(transfer: DataTransfer | null): File[] {
  return [...(transfer?.files ?? [])].filter(({ type }) => type.startsWith('image/'))
}

/** The extension that the file's bytes call for. Refuses what is no picture that browsers show. */
export async function checkedPicture(file: File): Promise<string> {
  const extension = pictureIn(new Uint8Array(await file.slice(0, 16).arrayBuffer()))?.extension
  if (extension && extension !== '.heic') return extension
  const cause = extension ? 'is in a format that most browsers cannot show' : 'is not a picture'
  throw new StockpotError('invalid', `“${file.name}” ${cause}. Choose a JPEG, PNG or WebP picture.`)
}
