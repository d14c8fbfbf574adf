import type { IncomingMessage, Server, ServerResponse } from 'node:http'
import type { Duplex } from 'node:stream'
import type { Client } from '@modelcontextprotocol/sdk/client/index.js'

/** From weakest to strongest. Each allows all that the ones before it allow. */
export type Scope = 'recipes:read' | 'recipes:suggest' | 'recipes:write' | 'admin'

/** A pino logger fits. */
export type Logger = Record<'info' | 'warn' | 'error', (fields: object, message: string) => void>

export type StockpotOptions = (
  | {
      /** The folder of the embedded SQLite store. It is made if it is missing. */
      data: string
      databaseUrl?: undefined
    }
  | {
      /** A PostgreSQL database, as `postgres://…`. */
      databaseUrl: string
      data?: undefined
    }
) & {
  /** The owner's token. By default `STOCKPOT_OWNER_TOKEN`; with neither, the store keeps the one that it has. */
  ownerToken?: string
  /** Where others reach the server, such as `https://recipes.example.com`, when it is behind a proxy. */
  publicUrl?: string
  /** Origins, such as `https://wiki.example.com`, whose pages may call the API and MCP with a bearer token. */
  allowOrigins?: readonly string[]
  /** By default, logs go to stderr. */
  logger?: Logger
}

export interface SessionOptions {
  /** The author of its suggestions. Sessions of one name own the same suggestions. */
  name: string
  scopes: readonly Scope[]
  /** The only folders that exist for it. By default, all. */
  folders?: readonly string[]
}

export interface Stockpot {
  /** Serves the API, MCP, websockets and the web app on this server. Other requests still go to its own handlers. */
  attach(httpServer: Server): void
  /** In place of `attach`: answers a request that is Stockpot's and returns true, or leaves it and returns false. */
  handleRequest(request: IncomingMessage, response: ServerResponse): boolean
  /** The same for a server's `upgrade` event: takes the websockets under `/ws/`. */
  handleUpgrade(request: IncomingMessage, socket: Duplex, head: Buffer): boolean
  /** A connected MCP client in this process, with its own record of what it has read. */
  session(options: SessionOptions): Promise<Client>
  /** Stores what has arrived, ends sessions and sockets, and lets go of the store. Attached servers stay open. */
  close(): Promise<void>
}

/** Opens a store, or makes a new one. */
export declare function createStockpot(options: StockpotOptions): Promise<Stockpot>
