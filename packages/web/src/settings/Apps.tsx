import type { PrincipalInfo } from '@stockpot/core'
import { Plug } from 'lucide-preact'
import type { VNode } from 'preact'
import { api } from '../connection/api.ts'
import { Button } from '../design/Button.tsx'
import { confirmThen } from '../design/Dialog.tsx'
import { Empty } from '../design/states.tsx'
import { Principals, SectionHead, usePrincipals } from './Principals.tsx'
import { Copyable, mcpUrl } from './secrets.tsx'

export function Apps(): VNode {
  const apps = usePrincipals('apps')
  const disconnect = ({ id, name }: PrincipalInfo): void =>
    confirmThen({
      title: `Disconnect ${name}?`,
      text: 'It is cut off at once, and has to ask again to come back.',
      action: 'Disconnect',
      danger: true,
      onSubmit: () => api.delete(`/api/apps/${id}`).then(apps.reload),
    })
  return (
    <>
      <SectionHead>An AI app that supports MCP connectors needs no token. It asks you here for access.</SectionHead>
      <Copyable label="Address to give the app" text={mcpUrl()} />
      <Principals
        answer={apps}
        empty={
          <Empty icon={Plug} title="No apps are connected">
            Add a custom connector in the app’s settings, with the address above.
          </Empty>
        }
        actions={(app) => (
          <Button compact aria-label={`Disconnect ${app.name}`} onClick={() => disconnect(app)}>
            Disconnect
          </Button>
        )}
      />
    </>
  )
}
