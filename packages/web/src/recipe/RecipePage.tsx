import { isImagePath, isRefusal } from '@stockpot/core'
import {
  ChefHat,
  FileText,
  History,
  ImageOff,
  ImagePlus,
  Inbox,
  Pencil,
  Printer,
  SearchX,
  Share2,
  ShoppingBasket,
} from 'lucide-preact'
import type { VNode } from 'preact'
import { useCallback, useRef } from 'preact/hooks'
import { api, online } from '../connection/api.ts'
import { useChangesTo, useFile } from '../connection/files.ts'
import { may } from '../connection/session.ts'
import { useAnswer } from '../connection/useAnswer.ts'
import { Button, LinkButton } from '../design/Button.tsx'
import { Menu } from '../design/Menu.tsx'
import { useTitle } from '../design/Page.tsx'
import { Empty, Failed, Notice } from '../design/states.tsx'
import { toastFailure } from '../design/toasts.tsx'
import { count } from '../design/wording.ts'
import { fileActions } from '../library/actions.tsx'
import { displayName } from '../library/tree.ts'
import { useDroppedPicture } from '../library/useDroppedPicture.ts'
import { withOfflineCache } from '../offline/cache.ts'
import { lazyPage } from '../shell/lazyPage.tsx'
import { address, navigate } from '../shell/router.ts'
import { RecipeThreads } from '../threads/DocumentThreads.tsx'
import { CookingMode } from './CookingMode.tsx'
import { choosePicture, ownPicture, removePicture, setPicture } from './picture.ts'
import { progressOf, recordProgress } from './progress.ts'
import { RecipeSkeleton, RecipeView } from './RecipeView.tsx'
import { Servings } from './Servings.tsx'
import type { ShownRecipe } from './shown.ts'
import { UnitSwitch, units } from './UnitSwitch.tsx'
import { useAskedAmount } from './useAskedAmount.ts'

const ShopButton = lazyPage(
  async () => (await import('../shopping/ShopButton.tsx')).ShopButton,
  <Button icon={ShoppingBasket} disabled>
    Shop
  </Button>,
)

function chooseServings(id: number, servings: number): void {
  recordProgress(id, { servings })
  import('../shopping/list.ts').then(({ followServings }) => followServings(id, servings), toastFailure)
}

const isCookable = ({ steps, errors }: ShownRecipe): boolean => steps.length > 0 && errors.length === 0

function Actions({ recipe }: { recipe: ShownRecipe }): VNode {
  const { id, image } = recipe
  // The feed has a new name sooner than the recipe, and a move from the old one would undo the rename.
  const { path } = useFile(id) ?? recipe
  const picture = ownPicture(recipe)
  const editLabel = may('recipes:write') ? 'Edit' : may('recipes:suggest') ? 'Suggest' : 'Text'
  return (
    <>
      {isCookable(recipe) && (
        <LinkButton look="primary" icon={ChefHat} href={`/r/${id}?cooking`}>
          Cook
        </LinkButton>
      )}
      {isCookable(recipe) && <ShopButton id={id} />}
      <LinkButton icon={may('recipes:suggest') ? Pencil : FileText} href={`/d/${id}`}>
        {editLabel}
      </LinkButton>
      <Menu
        label="More"
        items={[
          { label: 'Print', icon: Printer, run: () => print() },
          { label: 'History', icon: History, run: () => navigate(`/d/${id}/history`) },
          may('recipes:write') && {
            label: image ? 'Change the picture…' : 'Add a picture…',
            icon: ImagePlus,
            run: () =>
              choosePicture()
                .then((file) => file && setPicture(recipe, file))
                .catch(toastFailure),
          },
          may('recipes:write') &&
            picture !== undefined && {
              label: 'Remove the picture',
              icon: ImageOff,
              run: () => removePicture(picture).catch(toastFailure),
            },
          may('recipes:write') && {
            label: 'Share…',
            icon: Share2,
            run: () =>
              import('../sharing/ShareDialog.tsx').then(({ showSharing }) => showSharing(recipe)).catch(toastFailure),
          },
          ...fileActions({ id, path }),
        ]}
      />
    </>
  )
}

export function RecipePage({ id }: { id: number }): VNode {
  const file = useFile(id)
  const { servings } = progressOf(id)
  const pictures = useChangesTo(({ path }) => isImagePath(path))
  const {
    value: recipe,
    error,
    reload,
  } = useAnswer(
    (signal) =>
      withOfflineCache(`recipe ${id}`, () =>
        api.get<ShownRecipe>(`/api/recipes/${id}`, { servings, units: units.value ?? undefined }, signal),
      ),
    [id, servings, units.value],
    [file?.revision, file?.path, pictures, online.value],
  )
  useTitle(recipe?.title)
  useAskedAmount(id, recipe)
  const takePicture = useCallback(
    (picture: File) => setPicture({ id, path: recipe?.path ?? '', image: recipe?.image ?? null }, picture),
    [recipe?.path, recipe?.image],
  )
  useDroppedPicture(recipe && may('recipes:write') ? takePicture : undefined)
  // Someone may half type an ingredient, or delete the recipe. A cook goes on with the last text that could be cooked.
  const cookable = useRef<ShownRecipe>(undefined)
  const cooking = address.value.searchParams.has('cooking')
  if (recipe && (isCookable(recipe) || !cooking)) cookable.current = isCookable(recipe) ? recipe : undefined
  return (
    <>
      <Content id={id} {...{ recipe, error, reload }} />
      {cooking && cookable.current && (
        <CookingMode recipe={cookable.current} onClose={() => navigate(`/r/${id}`, { replace: true })} />
      )}
    </>
  )
}

function Content({
  id,
  recipe,
  error,
  reload,
}: {
  id: number
  recipe?: ShownRecipe
  error: unknown
  reload(): void
}): VNode {
  const file = useFile(id)
  const { servings } = progressOf(id)
  if (isRefusal(error, 'not_found') && !file?.proposed) {
    const [href, label] = file
      ? [`/d/${id}`, 'Open it']
      : may('recipes:write')
        ? ['/trash', 'Look in the trash']
        : ['/', 'See the recipes']
    return (
      <Empty icon={SearchX} title="This recipe is not here" actions={<LinkButton href={href}>{label}</LinkButton>}>
        {file
          ? 'This is another kind of file.'
          : 'It may have been deleted, or moved to a folder that is not shared with you.'}
      </Empty>
    )
  }
  if (file?.proposed) {
    return (
      <Empty
        icon={Inbox}
        title={displayName(file.path)}
        actions={
          <LinkButton look="primary" href={`/d/${id}`}>
            Read it
          </LinkButton>
        }
      >
        This recipe is only suggested so far. It joins the library when someone accepts it.
      </Empty>
    )
  }
  if (!recipe) return <div class="page">{error ? <Failed error={error} retry={reload} /> : <RecipeSkeleton />}</div>

  // The server does the scaling. Offline, the view names the servings that its amounts are really for.
  const scaling = online.value && recipe.ingredients.length > 0 && (
    <>
      <Servings
        base={recipe.base_servings}
        value={servings}
        shown={recipe.servings ?? 1}
        onValue={(servings) => chooseServings(id, servings)}
      />
      <UnitSwitch />
    </>
  )
  return (
    <div class="page recipe-page">
      {!!file?.pending && (
        <div class="recipe-pending screen-only">
          <Notice>
            {count(file.pending, 'suggestion')} waiting, not shown here.{' '}
            <a href={`/d/${id}`}>{may('recipes:write') ? 'Review' : 'Have a look'}</a>
          </Notice>
        </div>
      )}
      <RecipeView recipe={recipe} actions={<Actions recipe={recipe} />} servings={scaling || undefined} />
      <RecipeThreads id={id} />
    </div>
  )
}
