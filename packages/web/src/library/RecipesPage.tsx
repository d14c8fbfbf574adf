import './library.css'
import { computed } from '@preact/signals'
import type { RecipeList, SearchHit } from '@stockpot/core'
import { folderOf, foldersUpFrom, isImagePath, isMenuPath, nameOf, pathKey } from '@stockpot/core'
import { CookingPot, FileUp, Link, Plus, SearchX, X } from 'lucide-preact'
import type { VNode } from 'preact'
import { useEffect, useState } from 'preact/hooks'
import { api, online, type Query, withQuery } from '../connection/api.ts'
import { filesLoaded, isRecipeAt, places, useChangesTo } from '../connection/files.ts'
import { may } from '../connection/session.ts'
import { useAnswer } from '../connection/useAnswer.ts'
import { Button, LinkButton } from '../design/Button.tsx'
import { More } from '../design/More.tsx'
import { Page } from '../design/Page.tsx'
import { SearchBox } from '../design/SearchBox.tsx'
import { Empty, Failed, Loading } from '../design/states.tsx'
import { useSettled } from '../design/useSettled.ts'
import { capitalized } from '../design/wording.ts'
import { importHref, usePasteToImport } from '../importing/pasted.ts'
import { withOfflineCache } from '../offline/cache.ts'
import { lazyPage } from '../shell/lazyPage.tsx'
import { address, hrefOf, navigate } from '../shell/router.ts'
import { folderOnShow, NewMenu, newRecipe } from './create.tsx'
import { FileIcon } from './FileIcon.tsx'
import { chooseAndImport } from './importing.tsx'
import { RecipeCard } from './RecipeCard.tsx'
import { Snippet, searchText } from './search.tsx'

const TodayCard = lazyPage(async () => (await import('../plan/TodayCard.tsx')).TodayCard, null)
const hasPlans = computed(() => places.value.some(({ path }) => isMenuPath(path)))

const PAGE = 120
const MOST_CATEGORIES = 14

/** The file's folder and those above it, but the root only for a file that lies there. */
function foldersHolding(path: string): string[] {
  return folderOf(path) ? foldersUpFrom(folderOf(path)).slice(0, -1) : ['']
}

const categories = computed(() => {
  const folders = places.value.filter(({ path }) => isRecipeAt(path)).flatMap(({ path }) => foldersHolding(path))
  const names = [...new Map(folders.map((folder) => [pathKey(folder), folder])).values()]
  const sorted = names.filter(Boolean).sort((a, b) => nameOf(a).localeCompare(nameOf(b), undefined, { numeric: true }))
  return names.includes('') ? [...sorted, 'uncategorized'] : sorted
})

async function loadRecipes(filter: Query, pages: number, signal: AbortSignal): Promise<RecipeList> {
  const ask = (cursor?: string): Promise<RecipeList> =>
    api.get('/api/recipes', { ...filter, limit: PAGE, cursor }, signal)
  let list = await ask()
  for (let page = 1; page < pages && list.next_cursor; page++) {
    const next = await ask(list.next_cursor)
    list = { ...next, recipes: [...list.recipes, ...next.recipes] }
  }
  return list
}

function Categories({ chosen, onChoose }: { chosen: string; onChoose(category: string): void }): VNode {
  const [all, setAll] = useState(false)
  const isChosen = (name: string): boolean => pathKey(name) === pathKey(chosen)
  const byName = Map.groupBy(categories.value, (category) => pathKey(nameOf(category)))
  const labelOf = (category: string): string =>
    byName.get(pathKey(nameOf(category)))?.length === 1 ? nameOf(category) : category.replaceAll('/', ' / ')
  const shown = categories.value.filter((name, index) => all || index < MOST_CATEGORIES || isChosen(name))
  return (
    <>
      {['', ...shown].map((name) => (
        <button key={name} type="button" class="chip" aria-pressed={isChosen(name)} onClick={() => onChoose(name)}>
          <span class="clipped">{capitalized(labelOf(name)) || 'All'}</span>
        </button>
      ))}
      {shown.length < categories.value.length && (
        <button type="button" class="chip" onClick={() => setAll(true)}>
          {categories.value.length - shown.length} more…
        </button>
      )}
    </>
  )
}

function Hits({ hits }: { hits: SearchHit[] }): VNode {
  return (
    <section class="stack hits">
      <h2>Found in the text</h2>
      <ul class="listing card">
        {hits.map((hit) => (
          <li key={hit.id}>
            <FileIcon file={hit} />
            <a class="listing-text" href={hrefOf(hit)}>
              <strong class="clipped">{hit.title}</strong>
              <span class="soft small">
                <Snippet hit={hit} />
              </span>
            </a>
          </li>
        ))}
      </ul>
    </section>
  )
}

function NoRecipes(): VNode {
  const writer = may('recipes:write')
  const actions = (
    <>
      {writer && (
        <Button look="primary" icon={Plus} onClick={newRecipe}>
          Write a recipe
        </Button>
      )}
      {writer && (
        <LinkButton icon={Link} href={importHref(folderOnShow())}>
          From a link or text
        </LinkButton>
      )}
      {writer && (
        <Button icon={FileUp} onClick={() => chooseAndImport('files', folderOnShow())}>
          Import
        </Button>
      )}
      {places.value.length > 0 && <LinkButton href="/files">See the other files</LinkButton>}
    </>
  )
  return (
    <Empty icon={CookingPot} title="Nothing on the stove yet" actions={actions}>
      {writer
        ? 'Write your first recipe, or drop in Cooklang files or an export from Paprika, Mealie or Tandoor.'
        : 'Recipes show here as soon as someone adds them.'}
    </Empty>
  )
}

export function RecipesPage(): VNode {
  usePasteToImport(folderOnShow)
  const { q = '', category = '', tag = '' } = Object.fromEntries(address.value.searchParams)
  const [typed, setTyped] = useState(q)
  const query = useSettled(typed.trim())
  const refine = (change: Query): void =>
    navigate(withQuery('/', { q: query, category, tag, ...change }), { replace: true })
  useEffect(() => {
    if (query !== q) refine({})
  }, [query])
  useEffect(() => setTyped((typed) => (typed.trim() === q || typed.trim() !== query ? typed : q)), [q])

  const [pages, setPages] = useState(1)
  useEffect(() => setPages(1), [query, category, tag])
  const changes = useChangesTo(({ path }) => isRecipeAt(path) || isImagePath(path))
  const { value, error, reload } = useAnswer(
    async (signal) => {
      const load = (): Promise<RecipeList> => loadRecipes({ query, category, tag }, pages, signal)
      const atRoot = category === 'uncategorized'
      const [list, hits] = await Promise.all([
        query || tag ? load() : withOfflineCache(`recipes ${category}`, load),
        tag ? [] : searchText(query, atRoot ? 100 : 30, signal, atRoot ? undefined : category),
      ])
      const carded = new Set(list.recipes.map(({ id }) => id))
      return {
        ...list,
        hits: hits.filter(({ id, path }) => !carded.has(id) && (!atRoot || folderOf(path) === '')),
        filtered: !!(query || category || tag),
      }
    },
    [query, category, tag, pages],
    [changes, online.value],
  )

  const clear = (): void => {
    setTyped('')
    navigate('/', { replace: true })
  }
  const results = (): VNode => {
    if (error) return <Failed error={error} retry={reload} />
    if (!value) return <Loading />
    const { recipes, hits, next_cursor, filtered } = value
    if (recipes.length + hits.length === 0) {
      // The list of files may yet show that this is a library of notes.
      if (!filtered) return filesLoaded.value || !online.value ? <NoRecipes /> : <Loading />
      return (
        <Empty icon={SearchX} title="Nothing matches" actions={<Button onClick={clear}>Show all recipes</Button>}>
          Try fewer words, an ingredient, or another category.
        </Empty>
      )
    }
    return (
      <>
        <ul class="recipe-cards" aria-label="Recipes">
          {recipes.map((recipe) => (
            <RecipeCard key={recipe.id} recipe={recipe} />
          ))}
        </ul>
        {next_cursor && <More shown={recipes.length} onMore={() => setPages(Math.ceil(recipes.length / PAGE) + 1)} />}
        {hits.length > 0 && <Hits hits={hits} />}
      </>
    )
  }
  return (
    <Page title="Recipes" actions={<NewMenu />}>
      {hasPlans.value && <TodayCard />}
      {places.value.length > 0 && (
        <search class="stack library-filters screen-only">
          <SearchBox label="Search recipes and notes" value={typed} onValue={setTyped} />
          {(categories.value.length > 1 || category || tag) && (
            <div class="chips">
              {tag && (
                <button type="button" class="chip" aria-pressed="true" onClick={() => refine({ tag: '' })}>
                  <span class="clipped">Tagged {tag}</span> <X />
                </button>
              )}
              <Categories chosen={category} onChoose={(category) => refine({ category })} />
            </div>
          )}
        </search>
      )}
      {results()}
    </Page>
  )
}
