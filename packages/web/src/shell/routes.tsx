import { type WebPage, webPageAt } from '@stockpot/core'
import { Compass } from 'lucide-preact'
import type { VNode } from 'preact'
import { LinkButton } from '../design/Button.tsx'
import { Empty } from '../design/states.tsx'
import { FolderPage } from '../library/FolderPage.tsx'
import { RecipesPage } from '../library/RecipesPage.tsx'
import { holdsOnlyNotes } from '../notes/notes.ts'
import { lazyPage } from './lazyPage.tsx'

const TrashPage = lazyPage(async () => (await import('../library/TrashPage.tsx')).TrashPage)
const RecipePage = lazyPage(async () => (await import('../recipe/RecipePage.tsx')).RecipePage)
const InboxPage = lazyPage(async () => (await import('../review/InboxPage.tsx')).InboxPage)
const SettingsPage = lazyPage(async () => (await import('../settings/SettingsPage.tsx')).SettingsPage)
const DocumentPage = lazyPage(async () => (await import('../editor/DocumentPage.tsx')).DocumentPage)
const HistoryPage = lazyPage(async () => (await import('../history/HistoryPage.tsx')).HistoryPage)
const ImportPage = lazyPage(async () => (await import('../importing/ImportPage.tsx')).ImportPage)
const TakeBackPage = lazyPage(async () => (await import('../reverts/TakeBackPage.tsx')).TakeBackPage)
const NotesPage = lazyPage(async () => (await import('../notes/NotesPage.tsx')).NotesPage)
const PlanPage = lazyPage(async () => (await import('../plan/PlanPage.tsx')).PlanPage)
const ShoppingPage = lazyPage(async () => (await import('../shopping/ShoppingPage.tsx')).ShoppingPage)
const PantryPage = lazyPage(async () => (await import('../pantry/PantryPage.tsx')).PantryPage)
const ChatPage = lazyPage(async () => (await import('../chat/ChatPage.tsx')).ChatPage)

/** Signing in happens outside the shell. */
const routes: Record<Exclude<WebPage, 'signIn'>, (part: string, query: URLSearchParams) => VNode> = {
  recipes: () => (holdsOnlyNotes.value ? <NotesPage /> : <RecipesPage />),
  recipe: (id) => <RecipePage key={id} id={Number(id)} />,
  files: (_, query) => <FolderPage key={query.get('folder')} path={query.get('folder') ?? ''} />,
  import: () => <ImportPage />,
  inbox: () => <InboxPage />,
  plan: (id) => <PlanPage key={id} id={id ? Number(id) : undefined} />,
  pantry: () => <PantryPage />,
  shopping: () => <ShoppingPage />,
  trash: () => <TrashPage />,
  takeBack: (_, query) => <TakeBackPage key={`${query}`} query={query} />,
  settings: (tab) => <SettingsPage tab={tab} />,
  document: (id) => <DocumentPage key={id} id={Number(id)} />,
  history: (id) => <HistoryPage key={id} id={Number(id)} />,
  // No key: a new conversation gets its address while its first answer is still streaming.
  chat: (id) => <ChatPage conversationId={id || undefined} />,
}

function NotFound(): VNode {
  return (
    <Empty icon={Compass} title="There is no such page" actions={<LinkButton href="/">See the recipes</LinkButton>}>
      The address may be mistyped, or cut short.
    </Empty>
  )
}

export function pageAt({ pathname, searchParams }: URL): VNode {
  const page = webPageAt(pathname)
  return page && page.name !== 'signIn' ? routes[page.name](page.part, searchParams) : <NotFound />
}
