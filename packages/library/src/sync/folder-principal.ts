import { basename } from 'node:path'
import type { Principal } from '@stockpot/core'
import { hashOf } from '@stockpot/documents'
import type { Store } from '@stockpot/store'
import { OWNER } from '../access/credentials.ts'

/** Who a served folder's changes are credited to, since any program may have made them. It has no secret. */
export async function folderPrincipal({ principals }: Store, root: string): Promise<Principal> {
  const folder: Principal = {
    id: `folder_${hashOf(root).slice(0, 18)}`,
    name: `${[...basename(root).replace(/\p{Cc}/gu, ' ')].slice(0, 40).join('')} (folder)`.trim(),
    kind: 'folder',
    scopes: ['recipes:write'],
    folders: null,
  }
  // Every start asks, and one on a full disk must not need to write.
  if ((await principals.byId(folder.id))?.revokedAt !== null) {
    await principals.put({ ...folder, parent: null, createdAt: Date.now(), revokedAt: null })
  }
  return folder
}

/** Whose records of known folders and answered saves a principal uses. A served folder is the owner's. */
export function senderOf({ id, kind }: Principal): string {
  return kind === 'folder' ? OWNER : id
}
