// The most editors, in rooms of three with one typing, whose edits arrive within 100 ms at the 99th percentile.
import { closeRooms, openRooms, prepare, warmUp } from './typing.js'

const shape = { clients: 3, typists: 1 }
const STEP = 1.15
const STEP_SECONDS = 3

/** Starts at `first` rooms, and adds some until a step fails. If the first fails, it closes some until one passes. */
export async function capacity(server, first) {
  const rooms = await openRooms(server, 0, first, shape)
  await warmUp(rooms)
  const steps = []
  const step = async () => {
    const { p99, keptPace, saturated } = await prepare(rooms, STEP_SECONDS)(server)
    steps.push({ editors: rooms.length * shape.clients, p99, passed: p99 < 100 && keptPace, saturated })
    return steps.at(-1).passed
  }
  if (await step()) {
    do rooms.push(...(await openRooms(server, rooms.length, Math.ceil(rooms.length * STEP), shape)))
    while (await step())
  } else {
    do await closeRooms(server, rooms.splice(Math.floor(rooms.length / STEP)))
    while (rooms.length > 0 && !(await step()))
  }
  await closeRooms(server, rooms)
  const { saturated } = steps.findLast(({ passed }) => !passed)
  return { editors: steps.findLast(({ passed }) => passed)?.editors ?? 0, saturated, details: steps }
}
