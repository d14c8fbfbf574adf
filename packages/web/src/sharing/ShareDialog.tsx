import '../settings/settings.css'
import type { ShareInfo } from '@stockpot/core'
import { Link } from 'lucide-preact'
import type { VNode } from 'preact'
import { useState } from 'preact/hooks'
import { api } from '../connection/api.ts'
import { useAnswer } from '../connection/useAnswer.ts'
import { Button } from '../design/Button.tsx'
import { Dialog, openDialog } from '../design/Dialog.tsx'
import { QrCode } from '../design/QrCode.tsx'
import { Failed, Loading } from '../design/states.tsx'
import { Copyable, forOthers, LocalAddressNotice } from '../settings/secrets.tsx'

interface Shared {
  id: number
  title: string
}

const isAtHome = (url: string): boolean =>
  /^(?:192\.168|10|172\.(?:1[6-9]|2\d|3[01]))\.[\d.]+$|\.local$/.test(new URL(url).hostname)

function Links({ recipe }: { recipe: Shared }): VNode {
  const { value, error, reload } = useAnswer(
    (signal) => api.list<ShareInfo>('/api/shares', 'shares', { recipe_id: recipe.id }, signal),
    [],
  )
  const [failure, setFailure] = useState<unknown>()
  if (failure) return <Failed error={failure} retry={() => setFailure(undefined)} />
  if (!value) return error ? <Failed error={error} retry={reload} /> : <Loading />
  const change = (method: 'post' | 'delete'): unknown =>
    api[method](`/api/recipes/${recipe.id}/share`).then(reload, setFailure)
  const own = value.find((share) => share.url)?.url
  const url = own && forOthers(own)
  const others = [...new Set(value.filter((share) => !share.url).map(({ granted_by }) => granted_by))]
  return (
    <div class="stack">
      <p>
        Anyone with the link can read this recipe and see its pictures, with no account. They see no suggestions, no
        comments and nothing else of the library.
      </p>
      {url && <QrCode text={url} label="The link as a QR code" />}
      {url && <Copyable label="Share link" text={url} />}
      {url && <LocalAddressNotice url={url} />}
      {url && isAtHome(url) && <p class="soft small">This address works only for people on your home network.</p>}
      {others.length > 0 && <p class="soft small">Also shared by {others.join(', ')}.</p>}
      <div class="row dialog-actions">
        {value.length > 0 && (
          <Button key="stop" once onClick={() => change('delete')}>
            Stop sharing
          </Button>
        )}
        {!url && (
          <Button key="make" look="primary" icon={Link} once onClick={() => change('post')}>
            Make a link
          </Button>
        )}
      </div>
    </div>
  )
}

export function showSharing(recipe: Shared): void {
  openDialog((close) => (
    <Dialog title={`Share “${recipe.title}”`} onClose={close}>
      <Links recipe={recipe} />
    </Dialog>
  ))
}
