// A card's only link to the world: the MCP host in whose chat it shows.
import { App } from '@modelcontextprotocol/ext-apps'
import { signal } from '@preact/signals'
import { CARD_TOOL, type CardData, type ErrorCode, StockpotError } from '@stockpot/core'
import { version } from '../../../../package.json'

export type ToolResult = Awaited<ReturnType<App['callServerTool']>>

const app = new App({ name: 'Stockpot', version })

/** The model's call that this card is for. */
export const toolInput = signal<Record<string, unknown>>({})
export const toolResult = signal<ToolResult | 'cancelled' | undefined>(undefined)
/** Where the web app is, once the server has said so. */
export const webUrl = signal<string | undefined>(undefined)
/** A link that the host would not open. */
export const refusedLink = signal<string | undefined>(undefined)

export async function connectToHost(): Promise<void> {
  const applyTheme = (): void => {
    document.documentElement.dataset.theme = app.getHostContext()?.theme ?? 'system'
  }
  app.addEventListener('toolinput', (input) => {
    toolInput.value = input.arguments ?? {}
  })
  app.addEventListener('toolresult', (result) => {
    toolResult.value = result
  })
  app.addEventListener('toolcancelled', () => {
    toolResult.value = 'cancelled'
  })
  app.addEventListener('hostcontextchanged', applyTheme)
  addEventListener('click', openThroughHost)
  await app.connect()
  applyTheme()
}

async function callCardTool(asked: object, signal: AbortSignal): Promise<ToolResult> {
  const result = await app.callServerTool({ name: CARD_TOOL, arguments: { ...asked } }, { signal })
  if (!result.isError) return result
  const { code = 'unavailable' } = Object(result.structuredContent) as { code?: ErrorCode }
  throw new StockpotError(code, textOf(result))
}

export async function loadData<T>(asked: object, signal: AbortSignal): Promise<T> {
  const data = (await callCardTool(asked, signal)).structuredContent as T & CardData
  webUrl.value = data.web_url
  return data
}

/** As a data: URL, the only kind that a host lets a card show. */
export async function loadPicture(recipe: number, signal: AbortSignal): Promise<string | undefined> {
  const image = (await callCardTool({ picture: recipe }, signal)).content.find((block) => block.type === 'image')
  return image && `data:${image.mimeType};base64,${image.data}`
}

export function textOf({ content }: ToolResult): string {
  return content.flatMap((block) => (block.type === 'text' ? block.text : [])).join('\n')
}

/** The web app's components link by path. Followed here, a link would replace the card. */
function openThroughHost(event: MouseEvent): void {
  const href = event.target instanceof Element && event.target.closest('a[href]')?.getAttribute('href')
  if (!href) return
  event.preventDefault()
  if (!URL.canParse(href, webUrl.value)) return
  const url = new URL(href, webUrl.value).href
  const note = (isRefused: boolean | undefined): void => {
    refusedLink.value = isRefused ? url : undefined
  }
  app.openLink({ url }).then(
    ({ isError }) => note(isError),
    () => note(true),
  )
}
