// What is measured, and on which servers beside Stockpot. `sized` scales a count for the run at hand.
import { busy, calls, served } from './agents.js'
import { capacity } from './capacity.js'
import { coldOpen, opened } from './documents.js'
import { hostReads } from './embedded.js'
import { feed } from './feed.js'
import { moves } from './moves.js'
import { withServer } from './servers.js'
import { typing } from './typing.js'
import { waits } from './waits.js'

const on = (measure, options) => (kind, sized) => withServer(kind, (server) => measure(server, sized), options)
const relays = { peers: ['stock'], optional: ['hocuspocus'] }

const pairs = { clients: 2, typists: 1 }
const small = (sized, seconds) => ({ rooms: sized(200), clients: 3, typists: 1, seconds, trailing: true })
const crowded = (sized, seconds) => {
  const clients = sized(200)
  return { rooms: 1, clients, typists: Math.min(20, clients - 1), cursors: true, seconds, trailing: true }
}
/** The rooms that the search for capacity starts at, a little under what two cores have carried. */
const firstRooms = { stockpot: 900, baseline: 900, stock: 500, hocuspocus: 250 }
const host = (rate) =>
  on((server, sized) => hostReads(server, { ...pairs, rooms: sized(40), rate, seconds: 3 }), { embedded: true })

/** What `npm run bench` runs when it is given no names. */
export const main = {
  small: { ...relays, peers: ['stock', 'baseline'], measure: on((server, sized) => typing(server, small(sized, 36))) },
  crowded: { ...relays, measure: on((server, sized) => typing(server, crowded(sized, 5))) },
  capacity: { ...relays, measure: on((server, sized) => capacity(server, sized(firstRooms[server.kind]))) },
  waits: {
    measure: on((server, sized) =>
      // A document cannot be larger than this.
      waits(server, { notes: sized(10_000), moved: sized(2000), bytes: Math.min(sized(5e6), 5e6) }),
    ),
  },
  host: { measure: host(50) },
  move: { measure: on((server, sized) => moves(server, sized(2000))) },
  feed: { measure: on((server, sized) => feed(server, sized(500), { ...pairs, rooms: 20, seconds: 4 })) },
  open: { ...relays, peers: ['stock', 'baseline'], measure: on((server, sized) => opened(server, sized(1000))) },
  folder: { peers: ['baseline'], measure: (kind, sized) => served(kind, sized(10_000)) },
}

const busyFor = (seconds, notes) =>
  on((server, sized) => busy(server, sized(notes), { ...small(sized, seconds), trailing: false }))

const cold = (env) => on((server, sized) => coldOpen(server, sized(100_000)), { env })

const rest = {
  idle: { ...relays, measure: on((server) => typing(server, { ...pairs, rooms: 1, seconds: 4 })) },
  cold: { peers: ['hocuspocus'], measure: cold() },
  few: { measure: on((server) => calls(server, 100)) },
  many: { measure: on((server, sized) => calls(server, sized(10_000))) },
  busy: { measure: busyFor(8, 10_000) },
}

const tenTimes = (workload, changes) => ({ ...workload, scale: 10, runs: 1, ...changes })

export const workloads = {
  ...main,
  ...rest,
  small10: tenTimes(main.small, { measure: on((server, sized) => typing(server, small(sized, 3))) }),
  // Hocuspocus does not finish this one.
  crowded10: tenTimes(main.crowded, {
    optional: [],
    measure: on((server, sized) => typing(server, crowded(sized, 1))),
  }),
  waits10: tenTimes(main.waits),
  host10: tenTimes(main.host, { measure: host(10) }),
  move10: tenTimes(main.move),
  feed10: tenTimes(main.feed),
  open10: tenTimes(main.open),
  folder10: tenTimes(main.folder),
  // A million keystrokes make more pieces than a document may hold by default.
  cold10: tenTimes(rest.cold, { measure: cold({ STOCKPOT_LIMIT_DOCUMENT_PIECES: '1000000' }) }),
  many10: tenTimes(rest.many),
  busy10: tenTimes(rest.busy, { measure: busyFor(3, 1000) }),
}
