// What typing does to the file reads of a program that embeds Stockpot.
import { request } from './api.js'
import { closeRooms, openRooms, prepare, warmUp } from './typing.js'

/** Milliseconds for five reads in `host.js`, with nobody typing and with a typist in each room. */
export async function hostReads(server, { seconds, rate, ...shape }) {
  const reads = async (duration) => (await request(server, 'GET', `/reads?seconds=${duration}`)).ms
  const rooms = await openRooms(server, 0, shape.rooms, shape)
  await Promise.all([reads(1), warmUp(rooms)])
  const none = await reads(seconds / 2)
  const type = prepare(rooms, seconds, rate)
  const [typed, { saturated }] = await Promise.all([reads(seconds), type(server)])
  await closeRooms(server, rooms)
  return { none, typed, saturated }
}
