import './library.css'
import { nameOf, pathKey } from '@stockpot/core'
import { Folder as FolderIcon, FolderOpen } from 'lucide-preact'
import { Fragment, type VNode } from 'preact'
import { useState } from 'preact/hooks'
import { filesLoaded, useFile } from '../connection/files.ts'
import { may } from '../connection/session.ts'
import { LinkButton } from '../design/Button.tsx'
import { Menu } from '../design/Menu.tsx'
import { More } from '../design/More.tsx'
import { Page } from '../design/Page.tsx'
import { Empty, Loading } from '../design/states.tsx'
import { count, timeAgo } from '../design/wording.ts'
import { folderHref, hrefOf } from '../shell/router.ts'
import { fileActions, folderActions } from './actions.tsx'
import { NewMenu } from './create.tsx'
import { FileIcon, Pending } from './FileIcon.tsx'
import { tree } from './folders.ts'
import { ancestorsOf, displayName, type FileLocation, type Folder } from './tree.ts'

const PAGE = 100

function FolderRow({ folder: { path, size } }: { folder: Folder }): VNode {
  return (
    <li>
      <FolderIcon />
      <a class="listing-text" href={folderHref(path)}>
        <strong class="clipped">{nameOf(path)}</strong>
        <span class="soft small">{count(size, 'file')}</span>
      </a>
      <Menu label={`Actions for ${nameOf(path)}`} items={folderActions(path)} />
    </li>
  )
}

function FileRow({ place }: { place: FileLocation }): VNode {
  const file = useFile(place.id)
  return (
    <li>
      <FileIcon file={place} />
      <a class="listing-text" href={hrefOf(place)} target={place.kind === 'attachment' ? '_blank' : undefined}>
        <strong class="clipped">{displayName(place.path)}</strong>
        {file && (
          <span class="soft small">
            {file.proposed ? 'Suggested' : 'Changed'} {timeAgo(file.updated_at)}
          </span>
        )}
      </a>
      <Pending count={file?.pending} />
      <Menu label={`Actions for ${nameOf(place.path)}`} items={fileActions(place)} />
    </li>
  )
}

function Breadcrumbs({ path }: { path: string }): VNode {
  return (
    <nav class="breadcrumbs" aria-label="Folders above">
      {['', ...ancestorsOf(path)].map((folder) => (
        <Fragment key={folder}>
          <a class="clipped" href={folderHref(folder)}>
            {nameOf(folder) || 'All files'}
          </a>
          <span aria-hidden="true">/</span>
        </Fragment>
      ))}
    </nav>
  )
}

export function FolderPage({ path }: { path: string }): VNode {
  const [most, setMost] = useState(PAGE)
  const folder = tree.value.get(pathKey(path))
  const entries = folder ? [...folder.folders, ...folder.files] : []
  const actions = (
    <>
      <NewMenu />
      {folder && <Menu label="Actions for this folder" items={folderActions(folder.path)} />}
    </>
  )
  return (
    <Page narrow title={nameOf(path) || 'All files'} above={path && <Breadcrumbs path={path} />} actions={actions}>
      {!filesLoaded.value && <Loading />}
      {filesLoaded.value && entries.length === 0 && (
        <Empty
          icon={FolderOpen}
          title="Nothing here"
          actions={path && <LinkButton href="/files">See all files</LinkButton>}
        >
          {may('recipes:write')
            ? 'Drop files on this page, or start one with New.'
            : 'Files show here as soon as someone adds them.'}
        </Empty>
      )}
      {entries.length > 0 && (
        <ul class="listing card">
          {entries
            .slice(0, most)
            .map((entry) =>
              'id' in entry ? <FileRow key={entry.id} place={entry} /> : <FolderRow key={entry.path} folder={entry} />,
            )}
        </ul>
      )}
      {entries.length > most && <More shown={most} onMore={() => setMost(most + PAGE)} />}
    </Page>
  )
}
