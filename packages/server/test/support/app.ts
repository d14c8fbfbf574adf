import { createHash } from 'node:crypto'
import { caller, ownerToken } from './site.ts'

export const verifier = 'v'.repeat(43)
export const challenge = createHash('sha256').update(verifier).digest('base64url')

const form = (fields) => new URLSearchParams(Object.entries(fields).filter(([, value]) => value !== undefined))

/** An app that speaks OAuth by hand. It registers, unless it is given a `client_id`. */
export async function app(url, metadata = {}) {
  const web = caller(url)
  const asked = { client_name: 'Sous Chef', redirect_uris: ['http://127.0.0.1/callback'], ...metadata }
  const client = asked.client_id ? asked : (await web.post('/oauth/register', asked)).json
  const { client_id } = client
  const self = {
    client,
    /** The path of its consent page. */
    page: (changes = {}) =>
      `/oauth/authorize?${form({
        client_id,
        response_type: 'code',
        redirect_uri: asked.redirect_uris[0],
        code_challenge: challenge,
        code_challenge_method: 'S256',
        state: 'a b&c',
        ...changes,
      })}`,
    answer: (fields = {}, query = {}, headers = {}) =>
      web.post(self.page(query), form({ token: ownerToken, decision: 'allow', ...fields }), headers),
    code: async (fields = {}, query = {}) =>
      new URL((await self.answer(fields, query)).headers.location).searchParams.get('code'),
    token: (fields, headers = {}) => web.post('/oauth/token', form({ client_id, ...fields }), headers),
    exchange: (code, changes = {}, headers = {}) =>
      self.token({ grant_type: 'authorization_code', code, code_verifier: verifier, ...changes }, headers),
    connect: async (fields = {}, query = {}) => (await self.exchange(await self.code(fields, query))).json,
    refresh: (refresh_token, changes = {}) => self.token({ grant_type: 'refresh_token', refresh_token, ...changes }),
    revoke: (token) => web.post('/oauth/revoke', form({ client_id, token })),
  }
  return self
}
