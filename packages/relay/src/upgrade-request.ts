import type { Principal } from '@stockpot/core'
/** What a client asked for, as the server read it from the request. */
export interface UpgradeRequest {
  /** The rest of the URL's path, not yet decoded. */
  room: string
  /** The id and epoch of the store that the client's state came from, if it says. */
  store?: string
  epoch?: string
  /** Equal for sockets that came with one credential. */
  credential: string
  /** Who that credential is now. It is asked again while the socket is open; a refusal closes the socket. */
  authenticate(): Promise<Principal>
}
