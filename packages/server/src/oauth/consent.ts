// The OAuth route that a person's browser visits: it shows what an app asks for, and takes the answer.
import { AccessDeniedError, OAuthError } from '@modelcontextprotocol/sdk/server/auth/errors.js'
import { folderOf, hasScope, ignoring, type Principal, pathKey, type Rights, StockpotError } from '@stockpot/core'
import { hashOf } from '@stockpot/documents'
import type { Library, SignedIn } from '@stockpot/library'
import { type Context, Hono } from 'hono'
import type { Authenticator } from '../access/authenticator.ts'
import type { HostPolicy } from '../access/host-policy.ts'
import { RateLimiter } from '../access/rate-limiter.ts'
import { remoteAddressOf } from '../access/sign-in-limiter.ts'
import { failureOf } from '../failures.ts'
import type { Env } from '../request.ts'
import { type Authorization, type RequestingClient, readAsker, readAuthorization } from './authorization.ts'
import { Clients } from './clients.ts'
import { type Choice, consentPage, failurePage, pageHeaders } from './consent-page.ts'
import { DEFAULT_SCOPE } from './discovery.ts'
import { CODE_LIFE_MS, Grants } from './grants.ts'
import { describeError, optional, readForm } from './parameters.ts'
import { PastedLinks } from './pasted-links.ts'
import { returnsToLoopback, withParameters } from './redirects.ts'

const MOST_FOLDERS_SHOWN = 40

function answerUrl(c: Context<Env>, { redirectUri, state }: RequestingClient, answer: Record<string, string>): string {
  return withParameters(redirectUri, { ...answer, state, iss: c.var.baseUrl })
}

function choiceIn(form: URLSearchParams, { offered }: Authorization): Choice {
  const lines = form.getAll('folders').flatMap((text) => text.split('\n'))
  const fallback = offered.includes(DEFAULT_SCOPE) ? DEFAULT_SCOPE : 'recipes:read'
  return {
    scope: offered.find((scope) => scope === form.get('scope')) ?? fallback,
    folders: lines.map((line) => line.trim()).filter(Boolean),
  }
}

/** The strongest of the rights in force that may be chosen, so that pressing Allow changes nothing. */
function choiceFor(inForce: Rights | undefined, request: Authorization): Choice {
  if (!inForce) return choiceIn(new URLSearchParams(), request)
  const scope = request.offered.findLast((offered) => hasScope(inForce, offered)) ?? 'recipes:read'
  return { scope, folders: inForce.folders ?? [] }
}

/** Whether what a page preselects for a new app would give this one more than it has. */
function widensByDefault({ scope, folders }: Choice, inForce: Rights, person: Rights): boolean {
  const wider = (person.folders ?? ['']).some((folder) => inForce.folders && !inForce.folders.includes(folder))
  return (folders.length === 0 && wider) || (scope === DEFAULT_SCOPE && !hasScope(inForce, scope))
}

/** Only a page that was served to this browser can know it. */
function proofFor({ cookie }: SignedIn): string {
  return hashOf(`consent ${cookie}`)
}

/** The outermost folders that the person can see into. */
async function foldersOf(library: Library, person: Principal): Promise<string[]> {
  if (person.folders) return person.folders
  const tops = (await library.queries.glob(person, '*/**')).map((path) => folderOf(path).split('/', 1)[0] as string)
  return [...new Map(tops.filter(Boolean).map((name) => [pathKey(name), name])).values()].slice(0, MOST_FOLDERS_SHOWN)
}

export function consentRoutes(library: Library, hostPolicy: HostPolicy, authenticator: Authenticator): Hono<Env> {
  const clients = new Clients(library)
  const grants = new Grants(library)
  const pastedLinks = new PastedLinks(library, authenticator)
  const fetches = new RateLimiter(library.limits, 'failedSignInsPerMinute', 'Apps looked up for this address')

  const visitorOf = async (c: Context<Env>): Promise<SignedIn> => ({
    principal: await authenticator.authenticateCookie(c),
    cookie: authenticator.cookieOf(c.env.incoming) as string,
  })

  const show = async (
    c: Context<Env>,
    request: Authorization,
    choice?: Choice,
    failure?: string,
    known?: SignedIn,
  ): Promise<string> => {
    const visitor = known ?? (await visitorOf(c).catch(ignoring('unauthorized')))
    const { pathname, search } = new URL(c.req.url)
    const inForce = visitor ? await library.apps.rightsOf(visitor.principal, request.client.id) : undefined
    return consentPage({
      request,
      action: pathname + search,
      scopes: request.offered.filter((scope) => !visitor || hasScope(visitor.principal, scope)),
      choice: choice ?? choiceFor(inForce, request),
      inForce,
      failure,
      signedIn: visitor
        ? {
            name: visitor.principal.name,
            proof: proofFor(visitor),
            folders: await foldersOf(library, visitor.principal),
          }
        : undefined,
    })
  }

  const answererOf = async (c: Context<Env>, form: URLSearchParams): Promise<SignedIn> => {
    // A whole sign-in link may be pasted.
    const pasted = (form.get('token') ?? '').trim().replace(/^https?:\/\/[^#]*#/, '')
    if (pasted) return pastedLinks.signIn(c, pasted)
    const visitor = await visitorOf(c)
    if (form.get('proof') === proofFor(visitor)) return visitor
    throw new StockpotError('forbidden', 'That page was out of date. Look over this one, and answer again.')
  }

  const decide = async (c: Context<Env>, request: Authorization): Promise<Response> => {
    hostPolicy.checkOrigin(c.env.incoming)
    const form = await readForm(c)
    if (form.get('decision') === 'deny')
      return c.redirect(answerUrl(c, request, describeError(new AccessDeniedError('The person said no.'))), 303)
    const choice = choiceIn(form, request)
    let answerer: SignedIn | undefined
    try {
      answerer = await answererOf(c, form)
      const { id, name } = request.client
      const inForce = await library.apps.rightsOf(answerer.principal, id)
      // A page cannot show the rights in force before the person signs in, or once they have changed.
      const isUnseen = form.has('shown') && form.get('shown') !== JSON.stringify(inForce)
      if (inForce && isUnseen && widensByDefault(choice, inForce, answerer.principal)) {
        const question =
          'That would give this app more than you gave it before. Look over its access, and answer again.'
        return c.html(await show(c, request, undefined, question, answerer), 409, pageHeaders)
      }
      const grant = { name, scopes: [choice.scope], folders: choice.folders }
      const connection = await library.apps.connect(answerer.principal, id, grant, CODE_LIFE_MS)
      await clients.approve(request.client)
      return c.redirect(answerUrl(c, request, { code: await grants.issueCode(request, connection) }), 303)
    } catch (thrown) {
      const { status, error } = failureOf(c, thrown, library.logger)
      return c.html(await show(c, request, choice, error.message, answerer), status, pageHeaders)
    }
  }

  const routes = new Hono<Env>().onError((thrown, c) => {
    if (thrown instanceof OAuthError) return c.html(failurePage(thrown.message), 400, pageHeaders)
    const { status, error } = failureOf(c, thrown, library.logger)
    return c.html(failurePage(error.message), status, pageHeaders)
  })
  return routes.on(['GET', 'POST'], '/oauth/authorize', async (c) => {
    const query = new URL(c.req.url).searchParams
    const countFetch = (): void => fetches.count(remoteAddressOf(c.env.incoming))
    const asker = readAsker(await clients.findCurrent(optional(query, 'client_id'), countFetch), query)
    let request: Authorization
    try {
      request = readAuthorization(asker, query, c.var.baseUrl)
    } catch (error) {
      if (!(error instanceof OAuthError)) throw error
      const back = answerUrl(c, asker, describeError(error))
      // Anyone can register any address, so going there unasked would lend our name to their links.
      if (asker.client.approved || returnsToLoopback(asker.redirectUri)) return c.redirect(back, 303)
      return c.html(failurePage(error.message, back), 400, pageHeaders)
    }
    if (c.req.method === 'POST') return decide(c, request)
    return c.html(await show(c, request), 200, pageHeaders)
  })
}
